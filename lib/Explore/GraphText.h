// Runs and configurations as users read them.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

/// `pin(1) cancel`: the stimuli of a run, as `simulate --inputs` takes them.
std::string inputsText(const Model &model, const Run &run);

/// Whether a configuration is made of several instances, and so is too long to show at each step.
inline bool hasLongConfigurations(const Model &model) { return !model.bodies.empty(); }

/// `AskPin, tries=1`
std::string configText(const TransitionSystem &system, Config config);

} // namespace ambit
