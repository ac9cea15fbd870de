#include "Search/GoalGraph.h"

#include "Support/BreadthFirst.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/DenseMap.h>

#include <numeric>

namespace ambit {
namespace {

constexpr uint32_t NeverEnds = UINT32_MAX / 2;
/// So many links are made whatever the budget says. After the time limit there may be more, one for
/// each arc, so that a graph which is known gets its whole tour.
constexpr size_t LinksAfterLimit = 5 * PartialResultSize, MaxLinksAfterTime = 1'000'000;
/// A step with this many facts counts as one more link.
constexpr size_t FactsPerLink = 64;

} // namespace

class GoalGraph::Builder {
public:
  Builder(GoalGraph &result, Goals &sought, const llvm::BitVector &wanted)
      : result(result), graph(result.base), sought(sought), wanted(wanted),
        plainSpots(graph.nodes().size()) {}

  std::vector<SpotId> build() {
    addSpot({}, 0, {}, 0);
    for (const Arc &start : graph.starts())
      follow(Origin, start, {});
    result.firstLink.push_back(result.allLinks.size());
    for (SpotId spot(1); spot.index < places.size(); ++spot.index) {
      if (effort > LinksAfterLimit && result.stop == StopReason::None)
        result.stop = reasonToStop();
      if (result.stop == StopReason::None)
        for (ArcId arc : graph.arcsFrom(places[spot].node))
          follow(spot, graph[arc], arc);
      result.firstLink.push_back(result.allLinks.size());
    }
    return accepting;
  }

private:
  struct Place {
    NodeId node;
    uint32_t memory;
  };

  StopReason reasonToStop() const {
    StopReason stop = graph.budget().check();
    size_t known = std::min<size_t>(graph.starts().size() + graph.arcs().size(), MaxLinksAfterTime);
    return stop == StopReason::Time && effort <= known ? StopReason::None : stop;
  }

  SpotId addSpot(NodeId node, uint32_t memory, LinkId parent, uint32_t depth) {
    result.parents.add(parent);
    result.depths.add(depth);
    return places.add({node, memory});
  }

  void follow(SpotId from, const Arc &arc, ArcId id) {
    Move move{graph.facts(arc), graph.config(arc.target), arc.target, id, from == Origin};
    effort += 1 + move.facts.size() / FactsPerLink;
    std::optional<Goals::Memory> memory = sought.observe(places[from].memory, move, met);
    if (!memory)
      return;
    size_t goalsBefore = result.goals.size();
    llvm::copy_if(met, std::back_inserter(result.goals),
                  [&](uint32_t goal) { return wanted[goal]; });

    Goals::Memory number = *memory;
    SpotId &to = number == 0 ? plainSpots[arc.target] : otherSpots[{arc.target.index, number}];
    if (to == from && result.goals.size() == goalsBefore)
      return;
    if (!to && places.size() > graph.budget().limits().configurations) {
      result.stop = StopReason::Configurations;
      result.goals.resize(goalsBefore);
      return;
    }
    if (!to) {
      to = addSpot(arc.target, number, LinkId(result.allLinks.size()),
                   result.depths[from] + !move.isStart);
      if (sought.hasPurpose() && sought.mayEnd(number))
        accepting.push_back(to);
    }
    result.allLinks.add({from, to, arc});
    result.firstGoal.push_back(result.goals.size());
  }

  GoalGraph &result;
  const Graph &graph;
  Goals &sought;
  const llvm::BitVector &wanted;
  IdVector<SpotId, Place> places;
  IdVector<NodeId, SpotId> plainSpots;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, SpotId> otherSpots;
  std::vector<SpotId> accepting;
  llvm::SmallVector<uint32_t> met;
  size_t effort = 0;
};

GoalGraph::GoalGraph(const Graph &graph, Goals &sought, const llvm::BitVector &wanted,
                     std::optional<uint64_t> maxLength)
    : base(graph), found(wanted.size()) {
  std::vector<SpotId> accepting = Builder(*this, sought, wanted).build();
  if (sought.hasPurpose())
    measureEndings(accepting);
  if (sought.hasPurpose() || maxLength)
    dropUnusableGoals(maxLength);
  for (uint32_t goal : goals)
    found.set(goal);
}

GoalGraph::Incoming GoalGraph::incoming() const {
  Incoming result{std::vector<uint32_t>(parents.size() + 1), std::vector<LinkId>(allLinks.size())};
  for (const Link &link : allLinks)
    ++result.first[link.to.index];
  std::partial_sum(result.first.begin(), result.first.end(), result.first.begin());
  for (LinkId link : links())
    result.links[--result.first[allLinks[link].to.index]] = link;
  return result;
}

void GoalGraph::measureEndings(const std::vector<SpotId> &accepting) {
  Incoming sources = incoming();
  toEnd.resize(parents.size(), NeverEnds);
  BreadthFirst<SpotId, OnceEachIndex> search(OnceEachIndex(parents.size()));
  for (search.reachAll(accepting); std::optional<SpotId> spot = search.next();) {
    toEnd[*spot] = search.depth();
    for (LinkId link : sources[*spot])
      search.reach(allLinks[link].from);
  }
}

void GoalGraph::dropUnusableGoals(std::optional<uint64_t> maxLength) {
  std::vector<uint32_t> keptGoals;
  std::vector<uint32_t> keptFirst = {0};
  for (LinkId id : links()) {
    const Link &link = allLinks[id];
    uint64_t length = depths[link.from] + (link.from != Origin) + stepsToEnd(link.to);
    if (length < NeverEnds && length <= maxLength.value_or(length))
      llvm::append_range(keptGoals, goalsOf(id));
    else
      cutByLength |= length < NeverEnds && !goalsOf(id).empty();
    keptFirst.push_back(keptGoals.size());
  }
  goals = std::move(keptGoals);
  firstGoal = std::move(keptFirst);
}

std::vector<LinkId> GoalGraph::shortestWalk(SpotId spot) const {
  std::vector<LinkId> walk;
  for (; spot != Origin; spot = allLinks[walk.back()].from)
    walk.push_back(parents[spot]);
  std::reverse(walk.begin(), walk.end());
  return walk;
}

void GoalGraph::finish(std::vector<LinkId> &walk) const {
  for (SpotId spot = allLinks[walk.back()].to; stepsToEnd(spot) != 0;
       spot = allLinks[walk.back()].to)
    for (LinkId link : linksFrom(spot))
      if (stepsToEnd(allLinks[link].to) < stepsToEnd(spot)) {
        walk.push_back(link);
        break;
      }
}

Path GoalGraph::pathOf(llvm::ArrayRef<LinkId> walk) const {
  Path path;
  for (LinkId link : walk)
    path.push_back(allLinks[link].arc);
  return path;
}

} // namespace ambit
