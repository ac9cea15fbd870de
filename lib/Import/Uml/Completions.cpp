// In UML an arrow without a trigger fires as soon as its source is complete. People also draw one
// where they have not said what causes it; such an arrow becomes a step that the tester takes.
#include "Import/Uml/Chart.h"

namespace ambit::uml {
namespace {

/// For each node of a graph, its neighbours in one direction.
using Neighbours = std::vector<llvm::SmallVector<size_t, 1>>;

/// Marks the nodes from which no way `forward` leads to a cycle.
void markDeadEnds(const Neighbours &forward, const Neighbours &backward, std::vector<bool> &isOff) {
  std::vector<size_t> left, open;
  for (size_t node = 0; node < forward.size(); ++node)
    if (left.emplace_back(forward[node].size()) == 0)
      open.push_back(node);
  while (!open.empty()) {
    size_t node = open.back();
    open.pop_back();
    isOff[node] = true;
    for (size_t neighbour : backward[node])
      if (--left[neighbour] == 0)
        open.push_back(neighbour);
  }
}

class Completions {
public:
  explicit Completions(Chart &chart) : chart(chart) {
    for (const Arrow &arrow : chart.arrows) {
      for (const Trigger &trigger : arrow.triggers)
        inputs.claim(trigger.name.text);
      if (!chart.isSketch && arrow.guard && arrow.triggers.empty())
        deciders.insert(arrow.source);
    }
  }

  void run() {
    bool isWordless = chart.isSketch && llvm::none_of(chart.arrows, [&](const Arrow &arrow) {
                        return !arrow.triggers.empty() ||
                               (arrow.guard && arrow.source && chart[arrow.source].isState());
                      });
    std::vector<ArrowId> steps;
    for (VertexId source : chart.vertices.ids()) {
      std::vector<ArrowId> completions = chart[source].outgoing;
      std::erase_if(completions, [&](ArrowId id) { return !isCompletion(id); });
      if (completions.empty())
        continue;
      bool awaitsDone = chart.canComplete(source);
      bool needsSteps = !awaitsDone && (isWordless || hidesOthers(source, completions));
      for (ArrowId id : completions) {
        chart[id].awaitsDone = awaitsDone;
        if (needsSteps && !chart[id].guard)
          steps.push_back(id);
      }
    }
    llvm::sort(steps);
    for (ArrowId id : steps)
      makeStep(id);
    // Steps take the place of guards that an `else` contradicted, and so go first on a cycle.
    for (bool takesElse : {false, true}) {
      for (ArrowId id : chart.arrows.ids())
        if (firesAtOnce(id) && chart[id].isElse())
          settleElse(id);
      for (ArrowId id : onCycles())
        if (firesAtOnce(id) && (takesElse || !chart[id].isElse()))
          makeStep(id);
    }
  }

private:
  bool isCompletion(ArrowId id) const {
    return chart[id].source && chart[id].triggers.empty() && chart[chart[id].source].isState();
  }

  bool firesAtOnce(ArrowId id) const { return isCompletion(id) && !chart[id].awaitsDone; }

  /// Whether an unguarded one of its `completions`, by firing at once, would keep the state from
  /// doing what else is drawn for it.
  bool hidesOthers(VertexId state, llvm::ArrayRef<ArrowId> completions) const {
    return chart.isComposite(state) ||
           llvm::count_if(completions, [&](ArrowId id) { return !chart[id].guard; }) > 1 ||
           ((chart.isSketch || chart[state].isBusy) &&
            completions.size() < chart[state].outgoing.size());
  }

  void makeStep(ArrowId id) {
    Arrow &arrow = chart[id];
    VertexId target = arrow.targets.empty() ? arrow.source : arrow.targets.front();
    std::string name = chart[arrow.source].name.text + "_to_" + chart[target].name.text;
    arrow.triggers = {{{inputs.claim(name), arrow.location}}};
    chart.madeUpInputs.insert(arrow.triggers.front().name.text);
  }

  /// An `else` that has no guard of its own kind to contradict would fire at once. It is the
  /// alternative to the state's guards, if they have one trigger, and otherwise to its triggers.
  void settleElse(ArrowId id) {
    Arrow &arrow = chart[id];
    std::map<std::string, Trigger> guarded;
    bool hasTriggers = false;
    for (ArrowId each : chart[arrow.source].outgoing) {
      const Arrow &other = chart[each];
      if (other.triggers.empty() && other.guard && !other.isElse())
        return;
      hasTriggers |= !other.triggers.empty();
      for (const Trigger &trigger : other.triggers)
        if (other.guard && !other.isElse())
          guarded.emplace(trigger.name.text, trigger);
    }
    if (guarded.size() == 1)
      arrow.triggers = {guarded.begin()->second};
    else if (hasTriggers)
      arrow.triggers = {{{"else", std::exchange(arrow.guard, {}).location}}};
  }

  /// Leads from each arrow to those that may fire after it without any event. The nodes are the
  /// arrows, and then some for each vertex, through which the many ways into it share the many ways
  /// on.
  Neighbours followers() const {
    enum Role { IsActive, HoldsFinal, IsStarted, Roles };
    auto node = [&](VertexId id, Role role) {
      return chart.arrows.size() + size_t{Roles} * id.index + role;
    };
    Neighbours next(chart.arrows.size() + Roles * chart.vertices.size());
    for (ArrowId id : chart.arrows.ids()) {
      const Arrow &arrow = chart[id];
      if (!arrow.source || !arrow.triggers.empty() || deciders.contains(arrow.source))
        continue;
      next[node(arrow.source, HoldsFinal)].push_back(id.index);
      if (!arrow.awaitsDone)
        next[node(arrow.source, IsActive)].push_back(id.index);
      for (VertexId target : arrow.targets)
        next[id.index].append(
            {node(target, chart[target].kind == VertexKind::Final ? HoldsFinal : IsActive),
             node(target, IsStarted)});
    }
    for (VertexId id : chart.vertices.ids()) {
      VertexId parent = chart[id].parent;
      if (!parent)
        continue;
      if (chart[id].isState())
        for (Role role : {IsActive, HoldsFinal})
          next[node(id, role)].push_back(node(parent, role));
      if (chart[parent].kind == VertexKind::Parallel)
        next[node(parent, IsStarted)].push_back(node(id, IsStarted));
      else if (chart[id].kind == VertexKind::Initial)
        next[node(parent, IsStarted)].push_back(node(id, IsActive));
    }
    return next;
  }

  /// What is left when arrows that nothing follows, or that follow nothing, are taken away.
  std::vector<ArrowId> onCycles() const {
    Neighbours next = followers(), previous(next.size());
    for (auto [from, ends] : llvm::enumerate(next))
      for (size_t to : ends)
        previous[to].push_back(from);
    std::vector<bool> isOff(next.size());
    markDeadEnds(next, previous, isOff);
    markDeadEnds(previous, next, isOff);
    std::vector<ArrowId> remaining;
    for (ArrowId id : chart.arrows.ids())
      if (!isOff[id.index])
        remaining.push_back(id);
    return remaining;
  }

  Chart &chart;
  NamePool inputs;
  /// In a model that is meant to run, the vertices whose guards may well end a loop.
  std::set<VertexId> deciders;
};

} // namespace

void resolveCompletions(Chart &chart) { Completions(chart).run(); }

} // namespace ambit::uml
