#include "Check/Findings.h"

#include "Explore/GraphText.h"
#include "Semantics/StepText.h"
#include "Support/Text.h"

namespace ambit {
namespace {

constexpr size_t MaxWitnessStepsShown = 12;

} // namespace

std::vector<Finding> runTimeErrors(const Graph &graph) {
  std::vector<Finding> findings;
  for (Graph::FaultyStep step : graph.faults())
    if (const Fault &fault = *graph.system().labels().fault(step.label);
        fault.kind == FaultKind::Error)
      findings.push_back({&diag::RunTimeError, fault.location, fault.message, graph.pathTo(step)});
  return findings;
}

void report(Diagnostics &diags, const Graph &graph, const Finding &finding) {
  Diagnostic &diagnostic = diags.report(*finding.kind, finding.location, "{}", finding.message);
  if (finding.related)
    diagnostic.notes.push_back(*finding.related);
  if (finding.witness.empty())
    return;
  size_t steps = finding.witness.size() - 1;
  if (steps == 0) {
    diagnostic.note({}, "this happens at the start");
    return;
  }
  // A system's configurations are too long to show one for each step.
  if (graph.model().harness) {
    const Arc &last = finding.witness.back();
    diagnostic.note({}, "a shortest witness has {}: {}", counted(steps, "step"),
                    inputsText(graph, finding.witness));
    if (last.target && finding.kind != &diag::Deadlock)
      diagnostic.note({}, "it ends in {}", configText(graph.system(), graph.config(last.target)));
    return;
  }
  size_t skipped = steps - std::min(steps, MaxWitnessStepsShown);
  diagnostic.note({}, "a shortest witness has {}{}", counted(steps, "step"),
                  skipped ? ", and ends:" : ":");
  for (size_t step = skipped + 1; step <= steps; ++step) {
    const Arc &arc = finding.witness[step];
    std::string result =
        arc.target ? " -> " + configText(graph.system(), graph.config(arc.target)) : "";
    diagnostic.note({}, "  {}. {}{}", step, stepText(graph.model(), graph.facts(arc)), result);
  }
}

void reportLimits(Diagnostics &diags, const Graph &graph) {
  std::vector<std::string> reasons = graph.limitations();
  for (Graph::FaultyStep step : graph.faults())
    if (const Fault &fault = *graph.system().labels().fault(step.label);
        fault.kind != FaultKind::Error) {
      diags.report(diag::LimitReached, fault.location, "{}", fault.message);
      std::erase(reasons, fault.message);
    }
  for (const std::string &reason : reasons)
    diags.report(diag::LimitReached, graph.model().location, "{}", reason);
}

void forEachArc(const Graph &graph,
                llvm::function_ref<void(const Arc &, llvm::function_ref<Path()>)> visit) {
  for (const Arc &start : graph.starts())
    visit(start, [&] { return Path{start}; });
  for (NodeId node : graph.nodes())
    for (ArcId arc : graph.arcsFrom(node))
      visit(graph[arc], [&] {
        Path path = graph.shortestPath(node);
        path.push_back(graph[arc]);
        return path;
      });
}

} // namespace ambit
