// The cycles and paths of a view, as the criteria on paths need them.
#pragma once

#include "Coverage/Requirements.h"
#include "Coverage/WorkMeter.h"
#include "Explore/View.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

/// The arcs that close a cycle in a depth-first search.
llvm::BitVector findBackArcs(const View &view);

llvm::BitVector findNodesReachingSink(const View &view);

/// Whether a path of at least one arc leads from `from` to `to`, over nodes that are open.
bool leadsTo(const View &view, ViewNodeId from, ViewNodeId to,
             llvm::function_ref<bool(ViewNodeId)> isOpen);

/// Tells a depth-first search when to ask whether it is in a dead end. That costs as much as a
/// step along every arc, so it is asked at once after a yes, and ever more rarely after a no.
class DeadEndWatch {
public:
  DeadEndWatch(const View &view, WorkMeter &meter) : meter(meter), arcs(view.arcs().size()) {}

  /// To be called at each step of the search.
  bool confirms(llvm::function_ref<bool()> isDeadEnd) {
    if (waited++ < pause)
      return false;
    meter.add(arcs);
    bool isDead = isDeadEnd();
    pause = isDead ? 0 : std::min(2 * pause + 1, arcs);
    waited = 0;
    return isDead;
  }

private:
  WorkMeter &meter;
  uint64_t arcs, pause = 0, waited = 0;
};

/// For each node, the number of its strongly connected component.
IdVector<ViewNodeId, uint32_t> strongComponents(const View &view);

/// `C0 -coin-> C1 -button-> C0`
Requirement describePath(const View &view, ViewNodeId root, llvm::ArrayRef<ViewArcId> arcs);

/// The arcs that a walk takes. An absent one stands for a step that lies outside the graph.
std::vector<ViewArcId> arcsOf(const View &view, const Walk &walk);

} // namespace ambit
