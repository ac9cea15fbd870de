#include "Observe/Stimulus.h"

#include "IR/Harness.h"

namespace ambit {

bool allowsSimultaneousInputs(const Model &model) { return takesInputSets(model); }

bool allowsRepeatedInputs(const Model &model) { return model.harness != nullptr; }

bool allowsPassiveSteps(const Model &model) { return model.notation == Notation::Lts; }

bool dictatesValues(const Model &model) { return model.harness != nullptr; }

bool showsRefusals(const Model &model) { return model.harness && !model.harness->whole; }

} // namespace ambit
