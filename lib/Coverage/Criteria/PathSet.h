// Requirements that are paths from an initial configuration, given by a rule that admits steps.
// They are never stored: counting, listing and scoring each walk them again.
#pragma once

#include "Coverage/Criterion.h"
#include "Coverage/PurposeMatcher.h"

namespace ambit {

/// The path that a depth-first search has reached.
struct PathCursor {
  ViewNodeId root, node;
  std::vector<ViewArcId> arcs;
  /// How often the path has each node, the root included, and each arc.
  IdVector<ViewNodeId, uint32_t> visits;
  IdVector<ViewArcId, uint32_t> uses;
  /// Visits beyond the first, over all nodes.
  uint32_t repeats = 0;

  bool hasReturned() const { return !arcs.empty() && node == root; }
};

/// What a rule may look at of the nodes behind the path's last strongly connected component is
/// only `repeats`, the length, and whether the root is among them. Counting relies on that.
struct PathRule {
  std::function<bool(const PathCursor &, ViewArcId, ViewNodeId target)> admits;
  /// Whether the path is a requirement. `isStuck` tells that no arc is admitted.
  std::function<bool(const PathCursor &, bool isStuck)> emits;
  bool dependsOnLength = false;
  bool mayBeJoined = true;
  /// Whether no longer path is a requirement. It may be slow, and is asked only now and then.
  std::function<bool(const PathCursor &)> isDeadEnd;
};

class PathSet final : public Requirements {
public:
  PathSet(const CoverageSubject &subject, PathRule rule);

  uint64_t size() const override { return count().paths; }
  bool isFullyCounted() const override { return count().isComplete; }
  void list(llvm::function_ref<bool(uint64_t)> wanted,
            llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const override;
  /// A path is met if a walk has it whole, from any visit to its root. Ignored steps do not count.
  std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) override;
  void forEachWitness(llvm::function_ref<bool(uint64_t)> wanted,
                      llvm::function_ref<void(uint64_t, const Path &)> visit) const override;
  bool witnessesMayBeJoined() const override { return rule.mayBeJoined; }

private:
  struct Count {
    uint64_t paths;
    bool isComplete;
  };

  const Count &count() const;
  template <typename Visitor>
  bool search(Visitor &visitor) const;

  const View &view;
  PathRule rule;
  PurposeMatcher purpose;
  bool needsWitnesses;
  IdVector<ViewNodeId, uint32_t> components;
  mutable std::optional<Count> counted;
};

} // namespace ambit
