#include "Search/Goals.h"

#include "Support/SortUnique.h"

namespace ambit {

Goals::Goals(std::vector<Monitor *> monitors, const Graph &graph, const CriterionOptions &options)
    : all(std::move(monitors)), graph(graph), options(options), arcs(graph),
      purpose(graph.model(), options.purpose) {
  for (const Monitor *monitor : all) {
    firstGoals.push_back(size() + monitor->size());
    widest = std::max(widest, monitor->reads());
  }
}

std::pair<Monitor *, uint32_t> Goals::operator[](uint32_t goal) const {
  size_t monitor = llvm::upper_bound(firstGoals, goal) - firstGoals.begin() - 1;
  return {all[monitor], goal - firstGoals[monitor]};
}

std::optional<Goals::Memory> Goals::observe(Memory before, const Move &move, Monitor::Met &met) {
  met.clear();
  JointMemory memory = memories[before];
  memory.resize(all.size() + 1);
  memory.back() =
      move.isStart ? purpose.start(move.facts) : purpose.advance(memory.back(), move.facts);
  if (purpose.isHopeless(memory.back()))
    return std::nullopt;
  for (auto [monitor, kept, first] : llvm::zip(all, memory, firstGoals)) {
    size_t earlier = met.size();
    kept = monitor->observe(kept, move, met);
    for (uint32_t &index : llvm::drop_begin(met, earlier))
      index += first;
  }
  if (met.size() > 1)
    sortUnique(met);
  while (!memory.empty() && memory.back() == 0)
    memory.pop_back();
  return memory.empty() ? 0 : memories.intern(memory);
}

std::optional<Goals::Memory> Goals::observe(Memory memory, Config source, Facts step, Config target,
                                            Monitor::Met &met) {
  Move move{.facts = step, .target = target, .isStart = !source};
  if (widest == Monitor::Reads::Graph) {
    move.node = graph.find(target);
    move.arc = source ? arcs.find(graph.find(source), step, move.node) : ArcId();
  }
  return observe(memory, move, met);
}

bool Goals::mayEnd(Memory memory) const {
  const JointMemory &kept = memories[memory];
  return purpose.accepts(kept.size() > all.size() ? kept.back() : 0);
}

} // namespace ambit
