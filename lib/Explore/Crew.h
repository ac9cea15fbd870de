// Threads that expand a stretch of the frontier together, each with a twin of the system.
//
// They only read the table of configurations. The graph then takes their results in the order of
// the nodes, so it numbers everything as one thread would have.
#pragma once

#include "Explore/Expander.h"

namespace llvm {
class ThreadPoolInterface;
}

namespace ambit {

class Crew {
public:
  Crew(const TransitionSystem &system, const ConfigTable &configs, bool keepsArcs,
       const Budget &budget);
  ~Crew();

  /// Expands the first nodes of the frontier. Later results build on the labels of these, so all
  /// must be taken before this is called again.
  llvm::ArrayRef<Expansion> expand(IdRange<NodeId> frontier, double stepsPerNode);

private:
  struct Member;

  const TransitionSystem &original;
  const ConfigTable &configs;
  bool keepsArcs;
  const Budget &budget;
  std::vector<std::unique_ptr<Member>> members;
  std::vector<Expansion> shares;
  std::unique_ptr<llvm::ThreadPoolInterface> pool;
};

} // namespace ambit
