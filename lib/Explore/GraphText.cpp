#include "Explore/GraphText.h"

#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// A buffer would bury the rest of a configuration, and a system has several.
constexpr size_t MaxShownScalars = 10;

} // namespace

std::string inputsText(const Model &model, const Run &run) {
  std::vector<std::string> steps;
  for (size_t step = 1; step < run.size(); ++step)
    steps.push_back(stimulusText(model, run.facts(step)));
  return llvm::join(steps, " ");
}

std::string configText(const TransitionSystem &system, Config config) {
  std::vector<std::string> parts = system.inspector().stateNames(config);
  for (const VariableValue &variable : system.inspector().variables(config)) {
    llvm::ArrayRef<int64_t> scalars = variable.scalars;
    if (scalars.size() <= MaxShownScalars)
      parts.push_back(variable.name + "=" +
                      valueText(system.model(), variable.type, scalars, Radix::Declared));
    else if (!hasLongConfigurations(system.model()))
      parts.push_back(variable.name + "=...");
  }
  llvm::append_range(parts, system.modules().queueTexts(config));
  return llvm::join(parts, ", ");
}

} // namespace ambit
