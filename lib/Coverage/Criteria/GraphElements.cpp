// Criteria whose requirements are nodes or arcs of the reachability graph.
#include "Coverage/Criterion.h"

namespace ambit {
namespace {

class ConfigurationMonitor final : public Monitor {
public:
  explicit ConfigurationMonitor(const View &view) : view(view) {}

  uint64_t size() const override { return view.vertices().size(); }
  Requirement describe(uint32_t index) const override {
    const Graph &graph = view.graph();
    std::vector<StateId> states =
        graph.system().activeStates(graph.config(view.nodeOf(VertexId(index))));
    return {fmt::format("configuration C{} ({})", index, view.text(VertexId(index))),
            states.empty() ? Location() : graph.model()[states.front()].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    if (move.node)
      met.push_back(view.vertexOf(move.node).index);
    return 0;
  }
  Reads reads() const override { return Reads::Graph; }

private:
  const View &view;
};

/// Each requirement is a set of edges, and any of them meets it.
class EdgeMonitor final : public Monitor {
public:
  explicit EdgeMonitor(const View &view) : view(view), requirementOf(view.edges().size(), None) {}

  /// Makes a new requirement unless `like` names an earlier edge, whose requirement it then shares.
  void require(EdgeId edge, EdgeId like = {}) {
    requirementOf[edge] = like ? requirementOf[like] : examples.size();
    if (!like)
      examples.push_back(edge);
  }

  uint64_t size() const override { return examples.size(); }
  Requirement describe(uint32_t index) const override {
    const View::Edge &edge = view[examples[index]];
    auto fired = factsOf(view.graph().facts(edge.arc), FactKind::Fired);
    return {fmt::format("arc C{} ({}) -> C{} ({}) on {}", edge.source.index, view.text(edge.source),
                        edge.target.index, view.text(edge.target), view.text(examples[index])),
            fired.empty() ? Location()
                          : view.graph().model()[fired.begin()->transition()].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    if (EdgeId edge = view.edgeOf(move.arc); edge && requirementOf[edge] != None)
      met.push_back(requirementOf[edge]);
    return 0;
  }
  Reads reads() const override { return Reads::Graph; }

private:
  static constexpr uint32_t None = UINT32_MAX;

  const View &view;
  IdVector<EdgeId, uint32_t> requirementOf;
  std::vector<EdgeId> examples;
};

} // namespace

MadeRequirements allConfigurations(const CoverageSubject &subject) {
  return std::make_unique<ConfigurationMonitor>(*subject.view);
}

MadeRequirements allArcs(const CoverageSubject &subject) {
  auto monitor = std::make_unique<EdgeMonitor>(*subject.view);
  for (EdgeId edge : subject.view->edges())
    monitor->require(edge);
  return monitor;
}

MadeRequirements allBroadcasts(const CoverageSubject &subject) {
  if (llvm::none_of(subject.model.events,
                    [](const Event &e) { return e.kind == EventKind::Internal; }))
    return subject.refuse(
        "all-broadcasts needs a statechart with internal events, and this model has none");
  const View &view = *subject.view;
  auto monitor = std::make_unique<EdgeMonitor>(view);
  for (EdgeId edge : view.edges())
    if (hasFact(view.graph().facts(view[edge].arc), FactKind::Raised))
      monitor->require(edge);
  return monitor;
}

MadeRequirements allHistoryConfigurations(const CoverageSubject &subject) {
  const Model &model = subject.model;
  if (llvm::none_of(model.states, [](const State &state) { return state.isHistory(); }))
    return subject.refuse(
        "all-history-configurations needs a history state, and this model has none");
  // What a history remembers is part of a configuration, so edges that restore the same states
  // through the same transitions are grouped by active states alone.
  const View &view = *subject.view;
  auto statesOf = [&](VertexId vertex) {
    return subject.system.activeStates(view.graph().config(view.nodeOf(vertex)));
  };
  auto monitor = std::make_unique<EdgeMonitor>(view);
  std::map<std::tuple<std::vector<StateId>, FactList, std::vector<StateId>>, EdgeId> groups;
  for (EdgeId edge : view.edges()) {
    Facts facts = view.graph().facts(view[edge].arc);
    if (!hasFact(facts, FactKind::Restored))
      continue;
    auto [group, isNew] = groups.try_emplace(
        {statesOf(view[edge].source), shapeOf(facts), statesOf(view[edge].target)}, edge);
    monitor->require(edge, isNew ? EdgeId() : group->second);
  }
  return monitor;
}

} // namespace ambit
