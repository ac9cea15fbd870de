// The states and variables that a tester may be shown, by the names that a suite gives them.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// The basic states.
std::vector<std::string> observableStates(const Model &model);

/// In a system, each variable is there once for each instance under test.
std::vector<std::pair<std::string, VariableId>> observableVariables(const Model &model);

/// Of the module instance that a fact or a queue names. The system's own body has an empty one.
const std::string &instanceName(const Model &model, uint32_t path);

} // namespace ambit
