#include "Explore/GraphText.h"

#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// A buffer would bury the rest of a configuration, and a system has several.
constexpr size_t MaxShownScalars = 10;

} // namespace

std::string inputsText(const Graph &graph, const Path &path) {
  std::vector<std::string> steps;
  for (const Arc &arc : llvm::drop_begin(path))
    steps.push_back(stimulusText(graph.model(), graph.facts(arc)));
  return llvm::join(steps, " ");
}

std::string configText(const TransitionSystem &system, Config config) {
  std::vector<std::string> parts = system.stateNames(config);
  for (const VariableValue &variable : system.variables(config)) {
    llvm::ArrayRef<int64_t> scalars = variable.scalars;
    if (scalars.size() <= MaxShownScalars)
      parts.push_back(variable.name + "=" + valueText(system.model(), variable.type, scalars));
    else if (!system.model().harness)
      parts.push_back(variable.name + "=...");
  }
  llvm::append_range(parts, system.queueTexts(config));
  return llvm::join(parts, ", ");
}

} // namespace ambit
