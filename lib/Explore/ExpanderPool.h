// Threads that expand part of the frontier together, each with a twin of the system.
//
// They only read the table of configurations, while the graph takes the results of their last round
// in the order of the nodes. A lookup that comes too early is merely repeated by the graph, so it
// numbers everything as one thread would have.
#pragma once

#include "Explore/Expander.h"

namespace llvm {
class ThreadPoolInterface;
}

namespace ambit {

class ExpanderPool {
public:
  ExpanderPool(const TransitionSystem &system, const ConfigTable &configs, bool keepsArcs,
               const Budget &budget);
  ~ExpanderPool();

  /// Expands the first nodes of the frontier; this thread joins in once it has done `first`. The
  /// results last until the end of the next round. Later ones build on their labels, so none may be
  /// skipped.
  llvm::ArrayRef<Expansion> expand(IdRange<NodeId> frontier, double stepsPerNode,
                                   llvm::function_ref<void()> first);

private:
  struct Member;

  const TransitionSystem &original;
  const ConfigTable &configs;
  bool keepsArcs;
  const Budget &budget;
  std::vector<std::unique_ptr<Member>> members;
  std::vector<Expansion> shares, lastShares;
  std::unique_ptr<llvm::ThreadPoolInterface> threads;
};

} // namespace ambit
