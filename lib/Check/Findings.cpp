#include "Check/Findings.h"

#include "Check/Checker.h"
#include "Explore/GraphText.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

namespace ambit {
namespace {

constexpr size_t MaxWitnessStepsShown = 12;

} // namespace

std::vector<Finding> runTimeErrors(const Graph &graph, llvm::ArrayRef<Run> others) {
  const LabelTable &labels = graph.system().labels();
  std::vector<Finding> findings;
  std::set<std::pair<FileId, uint32_t>> sites;
  auto add = [&](const Fault &fault) -> Finding * {
    if (fault.kind != FaultKind::Error ||
        !sites.emplace(fault.location.file, fault.location.offset).second)
      return nullptr;
    return &findings.emplace_back(Finding{&diag::RunTimeError, fault.location, fault.message});
  };
  for (Graph::FaultyStep step : graph.faults())
    if (Finding *finding = add(*labels.fault(step.label)))
      if (Path path = graph.pathTo(step); !path.empty())
        finding->witness = witnessOf(graph, path);
  for (const Run &run : others)
    if (Finding *finding = add(*labels.fault(run.facts(run.length()))))
      finding->witness = {run, false};
  return findings;
}

void report(Diagnostics &diags, const TransitionSystem &system, const Finding &finding) {
  Diagnostic &diagnostic = diags.report(*finding.kind, finding.location, "{}", finding.message);
  if (finding.related)
    diagnostic.notes.push_back(*finding.related);
  if (!finding.witness)
    return;
  const Run &run = finding.witness->run;
  size_t steps = run.length();
  if (steps == 0) {
    diagnostic.note({}, "this happens at the start");
    return;
  }
  std::string size = fmt::format(
      "a {}witness has {}", finding.witness->isShortest ? "shortest " : "", counted(steps, "step"));
  auto hasTarget = [&](size_t step) { return !system.labels().fault(run.facts(step)); };
  if (hasLongConfigurations(system.model())) {
    diagnostic.note({}, "{}: {}", size, inputsText(system.model(), run));
    if (hasTarget(steps) && finding.kind != &diag::Deadlock)
      diagnostic.note({}, "it ends in {}", configText(system, run.end()));
    return;
  }
  size_t skipped = steps - std::min(steps, MaxWitnessStepsShown);
  diagnostic.note({}, "{}{}", size, skipped ? ", and ends:" : ":");
  for (size_t step = skipped + 1; step <= steps; ++step)
    diagnostic.note({}, "  {}. {}{}", step,
                    stepText(system.model(), run.facts(step), Radix::Declared),
                    hasTarget(step) ? " -> " + configText(system, run.target(step)) : "");
  if (std::optional<size_t> loop = finding.witness->loop)
    diagnostic.note({}, "the loop begins at step {}, and is repeated for ever", *loop);
}

void reportLimits(Diagnostics &diags, const Graph &graph, llvm::ArrayRef<std::string> further) {
  std::vector<std::string> reasons = graph.limitations();
  for (const std::string &reason : further)
    if (!llvm::is_contained(reasons, reason))
      reasons.push_back(reason);
  // The graph lacks a step that took too long for its share of the work.
  std::set<std::tuple<FaultKind, FileId, uint32_t>> sites;
  for (const Fault &fault : graph.system().labels().allFaults())
    if ((fault.kind == FaultKind::Limit ||
         (fault.kind == FaultKind::Bound && graph.cutOff() != 0)) &&
        sites.emplace(fault.kind, fault.location.file, fault.location.offset).second) {
      diags.report(diag::LimitReached, fault.location, "{}", fault.message);
      std::erase(reasons, fault.message);
    }
  for (const std::string &reason : reasons)
    diags.report(diag::LimitReached, graph.model().location, "{}", reason);
}

void forEachArc(const Graph &graph,
                llvm::function_ref<void(const Arc &, llvm::function_ref<Witness()>)> visit) {
  for (const Arc &start : graph.starts())
    visit(start, [&] { return witnessOf(graph, {start}); });
  for (NodeId node : graph.nodes())
    for (ArcId arc : graph.arcsFrom(node))
      visit(graph[arc], [&] {
        Path path = graph.shortestPath(node);
        path.push_back(graph[arc]);
        return witnessOf(graph, path);
      });
}

} // namespace ambit
