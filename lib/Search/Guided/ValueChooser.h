// Where a step leaves an argument or a sensor free, gives it a value that is likely to show a
// fault: not 0, not one that the suite has used there before, and not one that is stored.
#pragma once

#include "Search/Goals.h"

namespace ambit {

/// The result is as long as `runs`, and meets each of the `wanted` goals that they do. Both belong
/// to the system of the graph. Absent if it has changed nothing.
std::optional<std::vector<Run>> chooseValues(const Graph &graph, Goals &goals,
                                             const llvm::BitVector &wanted,
                                             llvm::ArrayRef<Run> runs);

/// The same for runs whose steps must each still lead where they did.
std::optional<std::vector<Run>> chooseValuesOnSameArcs(const Graph &graph,
                                                       llvm::ArrayRef<Run> runs);

} // namespace ambit
