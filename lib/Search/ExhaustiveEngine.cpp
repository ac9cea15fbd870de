#include "Search/ExhaustiveEngine.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// A graph of this size takes milliseconds, and leaves a tour plenty of choice.
constexpr uint64_t FirstSearchNodes = 20'000;
constexpr uint64_t SearchGrowth = 4;
/// Up to here one thread expands the nodes, so that its work can be counted.
constexpr uint32_t MeteredNodes = 4096;
/// What storing an arc costs, and what each word of a node does.
constexpr double ArcWork = 1, NodeWordWork = 1;
/// Counted work is only roughly time, and there may be many cores.
constexpr double SpeedMargin = 4;

} // namespace

ExhaustiveEngine::ExhaustiveEngine(Graph &graph, Goals &goals, const llvm::BitVector &wanted)
    : scanner(graph, goals, wanted, goals.maxLength()), graph(graph), goals(goals),
      // An LTS is its own graph, so exploring all of it costs no more than reading it did.
      enoughNodes(std::max<uint64_t>(FirstSearchNodes / graph.system().effort(),
                                     graph.model().states.size() + 1)),
      expandedBefore(graph.expandedCount()) {}

bool ExhaustiveEngine::canGoOn() const {
  return !hasLooked || (graph.canGrow() && scanner.stopReason() == StopReason::None);
}

bool ExhaustiveEngine::mayFinish() const {
  if (llvm::any_of(graph.system().gaps(), [](Gap gap) { return gap != Gap::TimeOrders; }))
    return false;
  double frontier = graph.nodes().size() - graph.expandedCount();
  double workPerNode = used / (graph.expandedCount() - expandedBefore + 1.0);
  return frontier * workPerNode <= SpeedMargin * secondsOfWork(graph.budget().limits().seconds);
}

bool ExhaustiveEngine::isNearlyDone() const {
  uint64_t nodes = graph.nodes().size(), frontier = nodes - graph.expandedCount();
  return canGoOn() && !stalled && mayFinish() && frontier * SearchGrowth <= nodes &&
         nodes < SearchGrowth * FirstSearchNodes / graph.system().effort();
}

void ExhaustiveEngine::grow(Work share) {
  TransitionSystem &system = graph.system();
  // What threads have worked on depends on their number, and the result must not.
  bool isMetered = !system.hasTwins() || graph.expandedCount() < MeteredNodes;
  Work workBefore = system.work();
  uint64_t arcsBefore = graph.arcs().size();
  uint64_t nodesBefore = graph.nodes().size();
  uint32_t expanded = graph.expandedCount();
  llvm::SaveAndRestore limit(system.workLimit, isMetered ? workBefore + share : EndlessWork);
  // The model has paid for as many arcs as it has transitions.
  uint64_t moreArcs = share / workPerArc + graph.model().transitions.size() + 1;
  graph.explore(enoughNodes, arcsBefore + moreArcs);
  stalled = graph.expandedCount() == expanded;

  uint64_t arcs = graph.arcs().size() - arcsBefore;
  if (!isMetered) {
    used += arcs * workPerArc;
    return;
  }
  double cost = system.work() - workBefore + ArcWork * arcs +
                NodeWordWork * system.words() * (graph.nodes().size() - nodesBefore);
  used += cost;
  if (arcs != 0)
    workPerArc = cost / arcs;
}

Work ExhaustiveEngine::solve(Ledger &ledger, Work share) {
  return advance(ledger, share, !ledger.isSettled() || (hasLooked && isNearlyDone()));
}

Work ExhaustiveEngine::advance(Ledger &ledger, Work share, bool grows) {
  Work before = used;
  while (hasLooked && graph.nodes().size() >= enoughNodes)
    enoughNodes *= SearchGrowth;
  if (grows)
    grow(share);
  hasLooked = true;
  Work scanning = scanner.update();
  ledger.reach(scanner.found(), *this);
  if (graph.isComplete() && scanner.stopReason() == StopReason::None)
    refuteUnseen(ledger);
  return used - before + scanning;
}

void ExhaustiveEngine::refuteUnseen(Ledger &ledger) {
  ledger.closeFailures();
  llvm::BitVector unseen = ledger.open();
  if (unseen.any() && scanner.isCutByLength()) {
    GoalGraph anyLength(graph, goals, unseen, std::nullopt);
    if (anyLength.stopReason() != StopReason::None)
      return;
    unseen.reset(anyLength.reachable());
  }
  ledger.refute(unseen, *this);
}

void ExhaustiveEngine::addLimits(std::vector<std::string> &limits) const {
  if (scanner.stopReason() != StopReason::None)
    limits.push_back(graph.budget().explain(scanner.stopReason()));
  if (scanner.isCutByLength())
    limits.emplace_back(NeedsLongerTests);
}

} // namespace ambit
