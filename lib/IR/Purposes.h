// What the names in a test purpose stand for.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// The names of the events and states, sorted.
std::vector<std::string> purposeLabels(const Model &model);

/// The states whose paths end in `label`. None if an event has that name.
std::vector<StateId> statesLabelled(const Model &model, llvm::StringRef label);

} // namespace ambit
