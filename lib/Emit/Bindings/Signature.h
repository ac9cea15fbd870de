// What an implementation of a model takes and shows: the part of a model that adapters bind.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// It depends on the model alone, so one adapter serves every suite of that model.
struct Signature {
  explicit Signature(const Model &model);

  std::vector<EventId> inputs;
  std::vector<EventId> outputs;
  /// Of an LTS.
  std::vector<EventId> conditions;
  std::vector<VariableId> sensors;
  /// Each with the name that a suite gives it.
  std::vector<std::pair<std::string, VariableId>> variables;
  /// Sorted. The first is always the nameless one.
  std::vector<std::string> ports;
  /// The named types of events and sensors, each after those that it uses.
  std::vector<TypeId> messageTypes;
  /// The same, followed by those that only variables have.
  std::vector<TypeId> allTypes;
  /// Those among `allTypes`.
  std::vector<TypeId> opaqueTypes;
  bool hasTime = false;
  /// A step is more than one call of an input: it may have several inputs, or none.
  bool hasSteps = false;
  /// Only through `not_yet` can a step without an input matter, so an adapter may lack `step`.
  bool isStepOptional = false;
  bool isSynchronous = false;

  /// Whether the implementation must be told to react, once it has this many inputs.
  bool endsWithStep(size_t inputCount) const {
    return hasSteps && (isSynchronous || inputCount == 0);
  }
};

std::vector<std::string> typeNamesOf(const Model &model, const std::vector<TypeId> &types);

} // namespace ambit
