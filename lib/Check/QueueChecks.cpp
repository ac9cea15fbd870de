#include "Check/QueueChecks.h"

#include "Explore/Predecessors.h"
#include "Observe/Observables.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {
namespace {

class StuckHeadSearch {
public:
  explicit StuckHeadSearch(const Graph &graph)
      : graph(graph), system(graph.system()), back(graph) {}

  std::vector<Finding> run() {
    // The first round meets every queue, and so tells how many rounds are needed.
    for (first = 0; first == 0 || first < numbers.size(); first += WordBits)
      searchQueues();
    return std::move(findings);
  }

private:
  /// 0 for a queue of another round.
  Word bitOf(int64_t queue) {
    size_t number = numbers.try_emplace(queue, numbers.size()).first->second;
    return number - first < WordBits ? Word{1} << (number - first) : 0;
  }

  Word consumedBy(Facts step) {
    Word queues = 0;
    for (const Fact &consumed : factsOf(step, FactKind::Consumed))
      queues |= bitOf(consumed.value);
    return queues;
  }

  llvm::ArrayRef<WaitingHead> headsIn(NodeId node) {
    heads.clear();
    system.modules().addWaitingHeads(graph.config(node), heads);
    return heads;
  }

  /// Marks where a queue is empty or is served, and then where that can be reached.
  void searchQueues() {
    IdVector<LabelId, Word> served;
    for (LabelId label : system.labels().ids())
      served.add(consumedBy(system.labels()[label]));
    IdVector<NodeId, Word> moves(graph.nodes().size(), ~Word{0});
    for (NodeId node : graph.nodes()) {
      if (!graph.isExpanded(node))
        break;
      for (const WaitingHead &head : headsIn(node))
        moves[node] &= ~bitOf(head.queue);
      for (ArcId arc : graph.arcsFrom(node))
        moves[node] |= served[graph[arc].label];
    }
    back.spread(moves);
    addStepsNotTaken(moves);
    back.spread(moves);
    Word reported = 0;
    for (NodeId node : graph.nodes()) {
      if ((moves[node] | reported) == ~Word{0})
        continue;
      for (const WaitingHead &head : headsIn(node))
        if (Word bit = bitOf(head.queue); (bit & ~moves[node] & ~reported) != 0)
          report(node, head);
      reported |= ~moves[node];
    }
  }

  /// A step that a bound cuts off still shows that the head can be taken. Past a limit, or where
  /// the system may end, nothing is claimed.
  void addStepsNotTaken(IdVector<NodeId, Word> &moves) {
    Steps steps(system.words());
    for (NodeId node : graph.nodes()) {
      if (moves[node] == ~Word{0})
        continue;
      if (system.inspector().isFinal(graph.config(node)))
        moves[node] = ~Word{0};
      steps.clear();
      system.successors(graph.config(node), steps);
      for (size_t step = 0; step < steps.size(); ++step)
        if (const Fault *fault = system.labels().fault(steps.label(step)))
          moves[node] |= fault->kind == FaultKind::Bound
                             ? consumedBy(system.labels()[steps.label(step)])
                             : ~Word{0};
    }
  }

  void report(NodeId node, const WaitingHead &head) {
    const Model &model = graph.model();
    const std::string &owner = instanceName(model, head.path.index);
    findings.push_back(
        {&diag::StuckQueue, model[head.point].location,
         fmt::format("'{}' is at the head of the queue at {}{}{}, and can never be consumed{}",
                     model[head.interaction].name, owner, owner.empty() ? "" : ".",
                     model[head.point].name, graph.cutOff() != 0 ? " within bounds" : ""),
         witnessOf(graph, graph.shortestPath(node))});
  }

  const Graph &graph;
  TransitionSystem &system;
  Predecessors back;
  llvm::DenseMap<int64_t, size_t> numbers;
  size_t first = 0;
  std::vector<WaitingHead> heads;
  std::vector<Finding> findings;
};

} // namespace

std::vector<Finding> stuckHeads(const Graph &graph) {
  // With a gap, any node may lack the step that would serve a queue.
  return graph.system().gaps().empty() ? StuckHeadSearch(graph).run() : std::vector<Finding>();
}

Finding lostOutput(const Model &model, StmtId output, Witness witness) {
  return {&diag::LostOutput, model[output].location,
          fmt::format("'{}' is sent at a point that is not connected, and is lost",
                      model[model[output].event()].name),
          std::move(witness)};
}

} // namespace ambit
