// The reachability graph times the memories of some monitors, with the requirements that each arc
// meets. Finding a suite is finding walks through it.
#pragma once

#include "Search/Goals.h"

namespace ambit {

using GoalNodeId = Id<struct GoalNodeTag>;
using GoalArcId = Id<struct GoalArcTag>;

/// Where every test begins. Its arcs start the model, and no arc leads back to it.
inline constexpr GoalNodeId Origin(0);

struct GoalArc {
  GoalNodeId from, to;
  /// In the reachability graph.
  Arc base;
};

class GoalGraph {
public:
  /// Only `wanted` goals are recorded, and only where a test of up to `maxLength` can meet them.
  GoalGraph(const Graph &graph, Goals &sought, const llvm::BitVector &wanted,
            std::optional<uint64_t> maxLength);

  const Graph &graph() const { return full; }
  /// Numbered breadth-first.
  IdRange<GoalNodeId> nodes() const { return parents.ids(); }
  IdRange<GoalArcId> arcs() const { return allArcs.ids(); }
  IdRange<GoalArcId> arcsFrom(GoalNodeId node) const {
    return {firstArc[node.index], firstArc[node.index + 1]};
  }
  const GoalArc &operator[](GoalArcId arc) const { return allArcs[arc]; }
  llvm::ArrayRef<uint32_t> goalsOf(GoalArcId arc) const {
    return llvm::ArrayRef(goals).slice(firstGoal[arc.index],
                                       firstGoal[arc.index + 1] - firstGoal[arc.index]);
  }

  /// The goals that some arc meets.
  const llvm::BitVector &reachable() const { return found; }
  /// The steps of a shortest test that ends at the node.
  uint32_t depth(GoalNodeId node) const { return depths[node]; }
  GoalArcId parentArc(GoalNodeId node) const { return parents[node]; }
  std::vector<GoalArcId> shortestWalk(GoalNodeId node) const;

  /// The steps that a test at this node still needs to realise the purpose.
  uint32_t stepsToEnd(GoalNodeId node) const { return toEnd.empty() ? 0 : toEnd[node]; }
  /// Appends those steps.
  void finish(std::vector<GoalArcId> &walk) const;
  Path pathOf(llvm::ArrayRef<GoalArcId> walk) const;

  /// Why it may lack something that the graph has.
  StopReason stopReason() const { return stop; }
  bool isCutByLength() const { return cutByLength; }

  /// For each node, the arcs that lead to it.
  struct Incoming {
    std::vector<uint32_t> first;
    std::vector<GoalArcId> arcs;

    llvm::ArrayRef<GoalArcId> operator[](GoalNodeId node) const {
      return llvm::ArrayRef(arcs).slice(first[node.index],
                                        first[node.index + 1] - first[node.index]);
    }
  };
  Incoming incoming() const;

private:
  class Builder;

  void measureEndings(const std::vector<GoalNodeId> &accepting);
  void dropUnusableGoals(std::optional<uint64_t> maxLength);

  const Graph &full;
  IdVector<GoalArcId, GoalArc> allArcs;
  std::vector<uint32_t> firstArc = {0};
  std::vector<uint32_t> goals;
  std::vector<uint32_t> firstGoal = {0};
  IdVector<GoalNodeId, GoalArcId> parents;
  IdVector<GoalNodeId, uint32_t> depths;
  IdVector<GoalNodeId, uint32_t> toEnd;
  llvm::BitVector found;
  StopReason stop = StopReason::None;
  bool cutByLength = false;
};

} // namespace ambit
