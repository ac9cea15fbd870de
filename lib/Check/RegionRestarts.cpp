#include "Check/RegionRestarts.h"

#include "IR/Printer.h"

namespace ambit {
namespace {

/// Whether `local` would keep the transition within a region that it now leaves.
bool leavesRegionInVain(const Model &model, const Transition &transition) {
  const State &source = model[transition.source];
  // The root of a system is parallel too, but its bodies are no regions.
  bool isRegion = source.parent && source.parent != RootState &&
                  model[source.parent].kind == StateKind::Parallel;
  return isRegion && source.kind == StateKind::Normal && !transition.isLocal &&
         !transition.targets.empty() && llvm::all_of(transition.targets, [&](StateId target) {
           return isInside(model, target, transition.source);
         });
}

/// Whether to leave the state and enter it again makes a difference.
bool noticesRestart(const Model &model, StateId id) {
  const State &state = model[id];
  return !state.entry.empty() || !state.exit.empty() ||
         (state.kind == StateKind::Normal && state.children.size() > 1) ||
         llvm::any_of(state.children,
                      [&](StateId child) { return noticesRestart(model, child); }) ||
         llvm::any_of(model.transitions,
                      [&](const Transition &each) { return each.source == id && each.delay; });
}

} // namespace

std::vector<Finding> regionRestarts(const Model &model) {
  std::vector<Finding> findings;
  std::optional<Printer> printer;
  for (TransitionId id : model.transitions.ids()) {
    const Transition &transition = model[id];
    if (!leavesRegionInVain(model, transition))
      continue;
    if (!printer)
      printer.emplace(model);
    StateId parallel = model[transition.source].parent;
    std::vector<std::string> others;
    for (StateId region : model[parallel].children)
      if (region != transition.source && noticesRestart(model, region))
        others.push_back(printer->text(region));
    if (others.empty())
      continue;
    findings.push_back(
        {.kind = &diag::RegionRestart,
         .location = transition.location,
         .message = fmt::format("transition {} leaves its region, and so restarts the other {} {}; "
                                "make it 'local' to stay in {}",
                                printer->describe(id), others.size() == 1 ? "region" : "regions",
                                fmt::join(others, ", "), printer->text(transition.source)),
         .related =
             Diagnostic::Note{model[parallel].location,
                              "if the restart is meant, move the transition to this state"}});
  }
  return findings;
}

} // namespace ambit
