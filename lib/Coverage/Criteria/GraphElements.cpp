// Criteria whose requirements are nodes or arcs of the reachability graph.
#include "Coverage/Criterion.h"

namespace ambit {
namespace {

class ConfigurationMonitor final : public Monitor {
public:
  explicit ConfigurationMonitor(const View &view) : view(view) {}

  uint64_t size() const override { return view.nodes().size(); }
  Requirement describe(uint32_t index) const override {
    const Graph &graph = view.graph();
    std::vector<StateId> states =
        graph.system().inspector().activeStates(graph.config(view.baseOf(ViewNodeId(index))));
    return {fmt::format("configuration C{} ({})", index, view.text(ViewNodeId(index))),
            states.empty() ? Location() : graph.model()[states.front()].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    if (move.node)
      met.push_back(view.viewNodeOf(move.node).index);
    return 0;
  }
  Reads reads() const override { return Reads::Graph; }

private:
  const View &view;
};

/// Each requirement is a set of arcs, and any of them meets it.
class ArcMonitor final : public Monitor {
public:
  explicit ArcMonitor(const View &view) : view(view), requirementOf(view.arcs().size(), None) {}

  /// Makes a new requirement unless `like` names an earlier arc, whose requirement it then shares.
  void require(ViewArcId arc, ViewArcId like = {}) {
    requirementOf[arc] = like ? requirementOf[like] : examples.size();
    if (!like)
      examples.push_back(arc);
  }

  uint64_t size() const override { return examples.size(); }
  Requirement describe(uint32_t index) const override {
    const ViewArc &arc = view[examples[index]];
    auto fired = factsOf(view.graph().facts(arc.base), FactKind::Fired);
    return {fmt::format("arc C{} ({}) -> C{} ({}) on {}", arc.source.index, view.text(arc.source),
                        arc.target.index, view.text(arc.target), view.text(examples[index])),
            fired.empty() ? Location()
                          : view.graph().model()[fired.begin()->transition()].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    if (ViewArcId arc = view.viewArcOf(move.arc); arc && requirementOf[arc] != None)
      met.push_back(requirementOf[arc]);
    return 0;
  }
  Reads reads() const override { return Reads::Graph; }

private:
  static constexpr uint32_t None = UINT32_MAX;

  const View &view;
  IdVector<ViewArcId, uint32_t> requirementOf;
  std::vector<ViewArcId> examples;
};

} // namespace

MadeRequirements allConfigurations(const CoverageSubject &subject) {
  return std::make_unique<ConfigurationMonitor>(*subject.view);
}

MadeRequirements allArcs(const CoverageSubject &subject) {
  auto monitor = std::make_unique<ArcMonitor>(*subject.view);
  for (ViewArcId arc : subject.view->arcs())
    monitor->require(arc);
  return monitor;
}

MadeRequirements allBroadcasts(const CoverageSubject &subject) {
  if (llvm::none_of(subject.model.events,
                    [](const Event &e) { return e.kind == EventKind::Internal; }))
    return subject.refuse(
        "all-broadcasts needs a statechart with internal events, and this model has none");
  const View &view = *subject.view;
  auto monitor = std::make_unique<ArcMonitor>(view);
  for (ViewArcId arc : view.arcs())
    if (hasFact(view.graph().facts(view[arc].base), FactKind::Raised))
      monitor->require(arc);
  return monitor;
}

MadeRequirements allHistoryConfigurations(const CoverageSubject &subject) {
  const Model &model = subject.model;
  if (llvm::none_of(model.states, [](const State &state) { return state.isHistory(); }))
    return subject.refuse(
        "all-history-configurations needs a history state, and this model has none");
  // What a history remembers is part of a configuration, so arcs that restore the same states
  // through the same transitions are grouped by active states alone.
  const View &view = *subject.view;
  auto statesOf = [&](ViewNodeId node) {
    return subject.system.inspector().activeStates(view.graph().config(view.baseOf(node)));
  };
  auto monitor = std::make_unique<ArcMonitor>(view);
  std::map<std::tuple<std::vector<StateId>, FactList, std::vector<StateId>>, ViewArcId> groups;
  for (ViewArcId arc : view.arcs()) {
    Facts facts = view.graph().facts(view[arc].base);
    if (!hasFact(facts, FactKind::Restored))
      continue;
    auto [group, isNew] = groups.try_emplace(
        {statesOf(view[arc].source), shapeOf(facts), statesOf(view[arc].target)}, arc);
    monitor->require(arc, isNew ? ViewArcId() : group->second);
  }
  return monitor;
}

} // namespace ambit
