// Named transformations that keep a model's behaviour.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

namespace ambit {

struct Pass {
  std::string_view name;
  void (*run)(Model &);
};

llvm::ArrayRef<Pass> allPasses();

/// Runs the pass, and then the verifier.
bool runPass(Diagnostics &diags, const Pass &pass, Model &model);

/// Replaces constant expressions by literals, and drops branches that are never taken. What would
/// fail at run time is left to fail there.
void foldConstants(Model &model);

/// Removes the states that no chain of transitions leads to, whatever the data, and transitions
/// whose guard is `false`. A state that remaining code asks about stays.
void removeUnreachableStates(Model &model);

/// Removes the types, constants, variables, routines and internal events that behaviour does not
/// depend on. Inputs, outputs and sensors are the model's interface, and stay.
void removeUnusedDeclarations(Model &model);

} // namespace ambit
