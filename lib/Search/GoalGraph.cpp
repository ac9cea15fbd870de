#include "Search/GoalGraph.h"

#include "Support/BreadthFirst.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/DenseMap.h>

#include <numeric>

namespace ambit {
namespace {

constexpr uint32_t NeverEnds = UINT32_MAX / 2;
/// So many arcs are made whatever the budget says. After the time limit there may be more, one for
/// each of the graph, so that a graph which is known gets its whole tour.
constexpr size_t ArcsAfterLimit = 5 * PartialResultSize, MaxArcsAfterTime = 1'000'000;
/// A step with this many facts counts as one more arc.
constexpr size_t FactsPerArc = 64;

} // namespace

class GoalGraph::Builder {
public:
  Builder(GoalGraph &result, Goals &sought, const llvm::BitVector &wanted)
      : result(result), graph(result.full), sought(sought), wanted(wanted),
        plainNodes(graph.nodes().size()) {}

  std::vector<GoalNodeId> build() {
    size_t arcCount = graph.starts().size() + graph.arcs().size();
    result.allArcs.reserve(arcCount);
    result.firstGoal.reserve(arcCount + 1);
    addNode({}, 0, {}, 0);
    for (const Arc &start : graph.starts())
      follow(Origin, start, {});
    result.firstArc.push_back(result.allArcs.size());
    for (GoalNodeId node(1); node.index < places.size(); ++node.index) {
      if (effort > ArcsAfterLimit && result.stop == StopReason::None)
        result.stop = reasonToStop();
      if (result.stop == StopReason::None)
        for (ArcId base : graph.arcsFrom(places[node].base))
          follow(node, graph[base], base);
      result.firstArc.push_back(result.allArcs.size());
    }
    return accepting;
  }

private:
  struct Place {
    NodeId base;
    uint32_t memory;
  };

  StopReason reasonToStop() const {
    StopReason stop = graph.budget().check();
    size_t known = std::min<size_t>(graph.starts().size() + graph.arcs().size(), MaxArcsAfterTime);
    return stop == StopReason::Time && effort <= known ? StopReason::None : stop;
  }

  GoalNodeId addNode(NodeId base, uint32_t memory, GoalArcId parent, uint32_t depth) {
    result.parents.add(parent);
    result.depths.add(depth);
    return places.add({base, memory});
  }

  void follow(GoalNodeId from, const Arc &base, ArcId id) {
    Move move{graph.facts(base), graph.config(base.target), base.target, id, from == Origin};
    effort += 1 + move.facts.size() / FactsPerArc;
    std::optional<Goals::Memory> memory = sought.observe(places[from].memory, move, met);
    if (!memory)
      return;
    size_t goalsBefore = result.goals.size();
    llvm::copy_if(met, std::back_inserter(result.goals),
                  [&](uint32_t goal) { return wanted[goal]; });

    Goals::Memory number = *memory;
    GoalNodeId &to =
        number == 0 ? plainNodes[base.target] : otherNodes[{base.target.index, number}];
    if (to == from && result.goals.size() == goalsBefore)
      return;
    if (!to && places.size() > graph.budget().limits().configurations) {
      result.stop = StopReason::Configurations;
      result.goals.resize(goalsBefore);
      return;
    }
    if (!to) {
      to = addNode(base.target, number, GoalArcId(result.allArcs.size()),
                   result.depths[from] + !move.isStart);
      if (sought.hasPurpose() && sought.mayEnd(number))
        accepting.push_back(to);
    }
    result.allArcs.add({from, to, base});
    result.firstGoal.push_back(result.goals.size());
  }

  GoalGraph &result;
  const Graph &graph;
  Goals &sought;
  const llvm::BitVector &wanted;
  IdVector<GoalNodeId, Place> places;
  IdVector<NodeId, GoalNodeId> plainNodes;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, GoalNodeId> otherNodes;
  std::vector<GoalNodeId> accepting;
  llvm::SmallVector<uint32_t> met;
  size_t effort = 0;
};

GoalGraph::GoalGraph(const Graph &graph, Goals &sought, const llvm::BitVector &wanted,
                     std::optional<uint64_t> maxLength)
    : full(graph), found(wanted.size()) {
  std::vector<GoalNodeId> accepting = Builder(*this, sought, wanted).build();
  if (sought.hasPurpose())
    measureEndings(accepting);
  if (sought.hasPurpose() || maxLength)
    dropUnusableGoals(maxLength);
  for (uint32_t goal : goals)
    found.set(goal);
}

GoalGraph::Incoming GoalGraph::incoming() const {
  Incoming result{std::vector<uint32_t>(parents.size() + 1),
                  std::vector<GoalArcId>(allArcs.size())};
  for (const GoalArc &arc : allArcs)
    ++result.first[arc.to.index];
  std::partial_sum(result.first.begin(), result.first.end(), result.first.begin());
  for (GoalArcId arc : arcs())
    result.arcs[--result.first[allArcs[arc].to.index]] = arc;
  return result;
}

void GoalGraph::measureEndings(const std::vector<GoalNodeId> &accepting) {
  Incoming sources = incoming();
  toEnd.resize(parents.size(), NeverEnds);
  BreadthFirst<GoalNodeId, OnceEachIndex> search(OnceEachIndex(parents.size()));
  for (search.reachAll(accepting); std::optional<GoalNodeId> node = search.next();) {
    toEnd[*node] = search.depth();
    for (GoalArcId arc : sources[*node])
      search.reach(allArcs[arc].from);
  }
}

void GoalGraph::dropUnusableGoals(std::optional<uint64_t> maxLength) {
  std::vector<uint32_t> keptGoals;
  std::vector<uint32_t> keptFirst = {0};
  for (GoalArcId id : arcs()) {
    const GoalArc &arc = allArcs[id];
    uint64_t length = depths[arc.from] + (arc.from != Origin) + stepsToEnd(arc.to);
    if (length < NeverEnds && length <= maxLength.value_or(length))
      llvm::append_range(keptGoals, goalsOf(id));
    else
      cutByLength |= length < NeverEnds && !goalsOf(id).empty();
    keptFirst.push_back(keptGoals.size());
  }
  goals = std::move(keptGoals);
  firstGoal = std::move(keptFirst);
}

std::vector<GoalArcId> GoalGraph::shortestWalk(GoalNodeId node) const {
  std::vector<GoalArcId> walk;
  for (; node != Origin; node = allArcs[walk.back()].from)
    walk.push_back(parents[node]);
  std::reverse(walk.begin(), walk.end());
  return walk;
}

void GoalGraph::finish(std::vector<GoalArcId> &walk) const {
  for (GoalNodeId node = allArcs[walk.back()].to; stepsToEnd(node) != 0;
       node = allArcs[walk.back()].to)
    for (GoalArcId arc : arcsFrom(node))
      if (stepsToEnd(allArcs[arc].to) < stepsToEnd(node)) {
        walk.push_back(arc);
        break;
      }
}

Path GoalGraph::pathOf(llvm::ArrayRef<GoalArcId> walk) const {
  Path path;
  path.reserve(walk.size());
  for (GoalArcId arc : walk)
    path.push_back(allArcs[arc].base);
  return path;
}

} // namespace ambit
