// Reads the variables of a configuration as plain numbers.
#pragma once

#include "Semantics/Layout.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class ScalarReader {
public:
  struct Scalar {
    /// Counts through the instances of a system.
    uint32_t instance;
    VariableId variable;
    /// Its position in the variable, and how many scalars that has.
    uint32_t index, count;
    Interval range;
    int64_t value;
  };

  /// Those of small variables come first in each instance. The result lasts until the next call.
  llvm::ArrayRef<Scalar> read(TransitionSystem &system, Config config);

private:
  struct Field {
    Scalar scalar;
    Slot slot;
  };
  const std::vector<Field> &fieldsOf(const Machine &machine, BodyId body);

  std::map<BodyId, std::vector<Field>> fields;
  std::vector<Scalar> scalars;
};

/// The state variables that code can read when a machine is shown with this body, or with none.
std::vector<VariableId> stateVariablesOf(const Model &model, BodyId body);

} // namespace ambit
