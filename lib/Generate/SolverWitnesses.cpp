#include "Generate/SolverWitnesses.h"

#include "Semantics/Symbolic/CaseSplitter.h"

namespace ambit {
namespace {

constexpr size_t MaxNodesPerState = 20'000;
constexpr size_t MaxPathsPerTransition = 24;
constexpr size_t MaxCasesPerPath = 256;
constexpr double GraceSeconds = 1;

/// The events and the wait of each step of a path, without values.
using Skeleton = std::vector<FactList>;

/// Paths that fire different transitions on the way to the transition's source, and then try it.
std::vector<Skeleton> approachesTo(Graph &graph, TransitionId id) {
  const Model &model = graph.model();
  const Transition &transition = model[id];
  std::vector<Skeleton> approaches;
  std::set<FactList> seen;
  size_t looked = 0;
  for (NodeId node : graph.nodes()) {
    if (approaches.size() >= MaxPathsPerTransition || looked == MaxNodesPerState)
      break;
    if (llvm::none_of(graph.system().activeStates(graph.config(node)), [&](StateId state) {
          return state == transition.source || isInside(model, state, transition.source);
        }))
      continue;
    ++looked;
    Skeleton skeleton;
    FactList whole;
    Path path = graph.shortestPath(node);
    for (const Arc &arc : llvm::drop_begin(path)) {
      FactList shape = shapeOf(graph.facts(arc));
      llvm::append_range(whole, shape);
      skeleton.emplace_back(stimulusOf(shape));
    }
    if (!seen.insert(whole).second)
      continue;
    FactList last;
    if (transition.delay)
      last.push_back(
          {FactKind::Wait, 0, graph.system().nextDeadline(graph.config(node)).value_or(0)});
    else if (!transition.trigger.empty())
      for (const EventPattern &pattern : transition.trigger.front())
        if (model[pattern.event].kind == EventKind::Input)
          last.push_back({FactKind::Input, pattern.event.index});
    if (!last.empty())
      skeleton.push_back(last);
    approaches.push_back(std::move(skeleton));
  }
  return approaches;
}

/// Takes the first outcome of each step, and stops before a fault.
Run follow(Graph &graph, const Skeleton &skeleton, Trace &trace) {
  TransitionSystem &system = graph.system();
  Run run = graph.runOf({graph.starts().front()});
  Steps steps(system.words());
  trace.spansSteps = true;
  for (const FactList &stimulus : skeleton) {
    steps.clear();
    system.step(run.end(), stimulus, steps, &trace);
    if (steps.empty() || system.labels().fault(steps.label(0)))
      break;
    run.add(system.labels()[steps.label(0)], steps.target(0));
    trace.continueRun();
  }
  return run;
}

} // namespace

std::vector<Run> findSolverWitnesses(Objective &objective, Objective::Part &part) {
  Graph &graph = objective.graph();
  std::vector<Run> found;
  if (!graph.system().gaps().contains(Gap::WideValues) || objective.options().purpose)
    return found;
  std::set<Gap> gaps;
  // The graph may have used up the time, and a little more often finds the witnesses that it lacks.
  Limits limits = graph.budget().limits();
  limits.seconds = std::max(graph.budget().secondsLeft(), std::min(limits.seconds, GraceSeconds));
  Budget budget(limits);
  CaseSplitter splitter(graph.model(), &budget, gaps);
  std::set<TransitionId> tried;
  for (uint32_t index = 0; index < part.feasible.size() && !budget.exhausted(); ++index) {
    TransitionId focus = part.requirements->asMonitor()->focus(index);
    if (part.feasible[index] || part.infeasible[index] || !focus || !tried.insert(focus).second)
      continue;
    for (const Skeleton &skeleton : approachesTo(graph, focus)) {
      if (skeleton.size() > objective.options().maxLength.value_or(SIZE_MAX))
        continue;
      auto tryCase = [&](Trace &trace) {
        Run run = follow(graph, skeleton, trace);
        bool isUseful = false;
        std::vector<uint64_t> met = objective.metBy(part, run).front();
        for (uint64_t each : met) {
          isUseful |= !part.feasible[each];
          part.feasible.set(each);
        }
        if (isUseful)
          found.push_back(std::move(run));
        return true;
      };
      splitter.forEachCase(tryCase, MaxCasesPerPath);
    }
  }
  return found;
}

} // namespace ambit
