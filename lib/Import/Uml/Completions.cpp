// In UML an arrow without a trigger fires as soon as its source is complete. People also draw one
// where they have not said what causes it; such an arrow becomes a step that the tester takes.
#include "Import/Uml/Chart.h"

namespace ambit::uml {
namespace {

class Completions {
public:
  explicit Completions(Chart &chart) : chart(chart) {
    for (const Arrow &arrow : chart.arrows)
      for (const Trigger &trigger : arrow.triggers)
        inputs.claim(trigger.name.text);
  }

  void run() {
    bool isWordless = chart.isSketch && llvm::none_of(chart.arrows, [&](const Arrow &arrow) {
                        return !arrow.triggers.empty() ||
                               (arrow.guard && arrow.source && chart[arrow.source].isState());
                      });
    std::vector<ArrowId> steps;
    for (ArrowId id : chart.arrows.ids()) {
      if (!isCompletion(id))
        continue;
      chart[id].awaitsDone = chart.canComplete(chart[id].source);
      if (!chart[id].awaitsDone && !chart[id].guard && (isWordless || hidesOthers(id)))
        steps.push_back(id);
    }
    for (ArrowId id : steps)
      makeStep(id);
    if (chart.isSketch)
      for (ArrowId id : onCycles())
        if (isCompletion(id) && !chart[id].awaitsDone && !chart[id].isElse())
          makeStep(id);
  }

private:
  bool isCompletion(ArrowId id) const {
    return chart[id].source && chart[id].triggers.empty() && chart[chart[id].source].isState();
  }

  /// Whether firing at once would keep the source from doing what else is drawn for it.
  bool hidesOthers(ArrowId id) const {
    const Vertex &source = chart[chart[id].source];
    auto isGuardedCompletion = [&](ArrowId other) {
      return other == id || (isCompletion(other) && chart[other].guard);
    };
    auto isRival = [&](ArrowId other) {
      return isCompletion(other) && !isGuardedCompletion(other);
    };
    return chart.isComposite(chart[id].source) || llvm::any_of(source.outgoing, isRival) ||
           ((chart.isSketch || source.isBusy) &&
            !llvm::all_of(source.outgoing, isGuardedCompletion));
  }

  void makeStep(ArrowId id) {
    Arrow &arrow = chart[id];
    VertexId target = arrow.targets.empty() ? arrow.source : arrow.targets.front();
    std::string name = chart[arrow.source].name.text + "_to_" + chart[target].name.text;
    arrow.triggers = {{{inputs.claim(name), arrow.location}}};
  }

  /// The arrows that may fire, without any event, once `id` has been entered.
  std::vector<ArrowId> followersOf(VertexId id) const {
    std::vector<ArrowId> followers;
    bool isFinal = chart[id].kind == VertexKind::Final;
    for (VertexId active = id; active;
         active = chart[id].isState() ? chart[active].parent : VertexId())
      for (ArrowId arrow : chart[active].outgoing)
        if (chart[arrow].triggers.empty() && (isFinal || !chart[arrow].awaitsDone))
          followers.push_back(arrow);
    std::vector<VertexId> entered = {id};
    while (!entered.empty()) {
      const Vertex &vertex = chart[entered.back()];
      entered.pop_back();
      for (VertexId child : vertex.children)
        if (vertex.kind == VertexKind::Parallel)
          entered.push_back(child);
        else if (chart[child].kind == VertexKind::Initial)
          llvm::append_range(followers, chart[child].outgoing);
    }
    return followers;
  }

  /// What is left when arrows that nothing follows, or that follow nothing, are taken away.
  std::vector<ArrowId> onCycles() const {
    // The nodes are the arrows, and then the vertices that lie between them.
    size_t arrowCount = chart.arrows.size(), nodeCount = arrowCount + chart.vertices.size();
    std::vector<std::vector<size_t>> next(nodeCount), previous = next;
    auto link = [&](size_t from, size_t to) {
      next[from].push_back(to);
      previous[to].push_back(from);
    };
    for (ArrowId id : chart.arrows.ids())
      if (chart[id].source && chart[id].triggers.empty())
        for (VertexId target : chart[id].targets)
          link(id.index, arrowCount + target.index);
    for (VertexId id : chart.vertices.ids())
      if (!previous[arrowCount + id.index].empty())
        for (ArrowId follower : followersOf(id))
          link(arrowCount + id.index, follower.index);
    std::vector<bool> isOff(nodeCount);
    for (auto [forward, backward] : {std::pair(&next, &previous), {&previous, &next}}) {
      std::vector<size_t> left, open;
      for (size_t node = 0; node < nodeCount; ++node)
        if (left.emplace_back((*forward)[node].size()) == 0)
          open.push_back(node);
      while (!open.empty()) {
        size_t node = open.back();
        open.pop_back();
        isOff[node] = true;
        for (size_t neighbour : (*backward)[node])
          if (--left[neighbour] == 0)
            open.push_back(neighbour);
      }
    }
    std::vector<ArrowId> remaining;
    for (ArrowId id : chart.arrows.ids())
      if (!isOff[id.index])
        remaining.push_back(id);
    return remaining;
  }

  Chart &chart;
  NamePool inputs;
};

} // namespace

void resolveCompletions(Chart &chart) { Completions(chart).run(); }

} // namespace ambit::uml
