#include "Explore/UntimedGraph.h"

namespace ambit {

UntimedGraph::UntimedGraph(const Graph &timed) {
  if (!timed.lacksOnlyTimeOrders())
    return;
  SystemOptions options = timed.system().options();
  options.ignoreTime = true;
  system = makeSystem(timed.model(), options);
  graph.emplace(*system, timed.budget());
  // The extra behaviour may be endless, and then proves nothing.
  constexpr uint64_t Growth = 100;
  graph->explore(Growth * (timed.nodes().size() + 1000));
}

} // namespace ambit
