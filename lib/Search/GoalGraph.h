// The reachability graph times the memories of some monitors, with the requirements that each link
// meets. Finding a suite is finding walks through it.
#pragma once

#include "Search/Goals.h"

namespace ambit {

using SpotId = Id<struct SpotTag>;
using LinkId = Id<struct LinkTag>;

/// Where every test begins. Its links start the model, and no link leads back to it.
inline constexpr SpotId Origin(0);

class GoalGraph {
public:
  struct Link {
    SpotId from, to;
    Arc arc;
  };

  /// Only `wanted` goals are recorded, and only where a test of up to `maxLength` can meet them.
  GoalGraph(const Graph &graph, Goals &sought, const llvm::BitVector &wanted,
            std::optional<uint64_t> maxLength);

  const Graph &graph() const { return base; }
  /// Numbered breadth-first.
  IdRange<SpotId> spots() const { return parents.ids(); }
  IdRange<LinkId> links() const { return allLinks.ids(); }
  IdRange<LinkId> linksFrom(SpotId spot) const {
    return {firstLink[spot.index], firstLink[spot.index + 1]};
  }
  const Link &operator[](LinkId link) const { return allLinks[link]; }
  llvm::ArrayRef<uint32_t> goalsOf(LinkId link) const {
    return llvm::ArrayRef(goals).slice(firstGoal[link.index],
                                       firstGoal[link.index + 1] - firstGoal[link.index]);
  }

  /// The goals that some link meets.
  const llvm::BitVector &reachable() const { return found; }
  /// The steps of a shortest test that ends at the spot.
  uint32_t depth(SpotId spot) const { return depths[spot]; }
  LinkId parentLink(SpotId spot) const { return parents[spot]; }
  std::vector<LinkId> shortestWalk(SpotId spot) const;

  /// The steps that a test at this spot still needs to realise the purpose.
  uint32_t stepsToEnd(SpotId spot) const { return toEnd.empty() ? 0 : toEnd[spot]; }
  /// Appends those steps.
  void finish(std::vector<LinkId> &walk) const;
  Path pathOf(llvm::ArrayRef<LinkId> walk) const;

  /// Why it may lack something that the graph has.
  StopReason stopReason() const { return stop; }
  bool isCutByLength() const { return cutByLength; }

  /// For each spot, the links that lead to it.
  struct Incoming {
    std::vector<uint32_t> first;
    std::vector<LinkId> links;

    llvm::ArrayRef<LinkId> operator[](SpotId spot) const {
      return llvm::ArrayRef(links).slice(first[spot.index],
                                         first[spot.index + 1] - first[spot.index]);
    }
  };
  Incoming incoming() const;

private:
  class Builder;

  void measureEndings(const std::vector<SpotId> &accepting);
  void dropUnusableGoals(std::optional<uint64_t> maxLength);

  const Graph &base;
  IdVector<LinkId, Link> allLinks;
  std::vector<uint32_t> firstLink = {0};
  std::vector<uint32_t> goals;
  std::vector<uint32_t> firstGoal = {0};
  IdVector<SpotId, LinkId> parents;
  IdVector<SpotId, uint32_t> depths;
  IdVector<SpotId, uint32_t> toEnd;
  llvm::BitVector found;
  StopReason stop = StopReason::None;
  bool cutByLength = false;
};

} // namespace ambit
