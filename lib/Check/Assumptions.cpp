#include "Check/Assumptions.h"

#include "Explore/GraphText.h"
#include "Semantics/Symbolic/Trace.h"
#include "Support/Warnings.h"

namespace ambit {

std::optional<Diagnostic::Note> blockingAssumption(TransitionSystem &system, Config config) {
  if (system.model().assumptions.empty())
    return std::nullopt;
  Invitation invitation(system.words());
  system.invite(config, invitation);
  Terms terms;
  Trace trace(terms);
  Valuation plainest;
  for (EventId input : invitation.heeded) {
    Steps outcomes(system.words());
    trace.begin(plainest);
    system.step(config, Fact{FactKind::Input, input.index}, outcomes, &trace);
    if (!outcomes.empty() && system.labels().breaksAssumption(outcomes.label(0)))
      return {
          {system.labels().fault(outcomes.label(0))->location,
           fmt::format("this assumption keeps '{}' from being sent", system.model()[input].name)}};
  }
  return std::nullopt;
}

std::vector<Finding> assumptionsLeavingNoInput(const Graph &graph) {
  std::vector<Finding> findings;
  TransitionSystem &system = graph.system();
  for (NodeId node : graph.terminals())
    if (std::optional<Diagnostic::Note> cause = blockingAssumption(system, graph.config(node));
        cause && llvm::none_of(findings, [&](const Finding &each) {
          return each.location.offset == cause->location.offset;
        }))
      findings.push_back({&diag::NoInputLeft, cause->location,
                          fmt::format("{}, which leaves no input in {}", cause->message,
                                      configText(system, graph.config(node))),
                          witnessOf(graph, graph.shortestPath(node))});
  return findings;
}

} // namespace ambit
