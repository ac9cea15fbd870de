// Chooses the inputs that tell a node from its rivals, by what they would add to the suite.
#pragma once

#include "Coverage/Complete/ConvergenceGraph.h"

namespace ambit::mealy {

struct SeparatorOptions {
  /// How many sequences of each length are tried further.
  uint32_t beamWidth = 1;
  /// How many nodes are expected to profit from a path that is added to the basis.
  uint32_t sharers = 1;
};

struct Separator {
  Sequence inputs;
  /// What finding it took, in looks at an arc.
  uint64_t work = 0;
};

/// A sequence that separates the node from at least one of the rivals, whose states all differ from
/// its own. It is chosen so that separating it from all of them costs little.
Separator findSeparator(const ConvergenceGraph &graph, const Separations &separations, Node node,
                        llvm::ArrayRef<Node> rivals, SeparatorOptions options);

} // namespace ambit::mealy
