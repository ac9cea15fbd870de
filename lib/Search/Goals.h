// What a search looks for: the requirements of some monitors, numbered one after another.
#pragma once

#include "Coverage/Criterion.h"
#include "Coverage/Memories.h"
#include "Coverage/PurposeMatcher.h"
#include "Explore/ArcFinder.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

inline constexpr const char *NeedsLongerTests =
    "some requirements need longer tests; raise --max-length";

class Goals {
public:
  /// What the monitors and the purpose have kept of a run so far. A run starts with 0.
  using Memory = uint32_t;

  /// The monitors, `graph` and `options` must outlive it.
  Goals(std::vector<Monitor *> monitors, const Graph &graph, const CriterionOptions &options);

  size_t size() const { return firstGoals.back(); }
  uint32_t firstOf(size_t monitor) const { return firstGoals[monitor]; }
  llvm::ArrayRef<Monitor *> monitors() const { return all; }
  /// The monitor of a goal, and its number for it.
  std::pair<Monitor *, uint32_t> operator[](uint32_t goal) const;
  std::vector<Prerequisite> prerequisites(uint32_t goal) const {
    auto [monitor, index] = (*this)[goal];
    return monitor->prerequisites(index);
  }
  /// The most that any of the monitors reads.
  Monitor::Reads reads() const { return widest; }
  bool hasPurpose() const { return options.purpose.has_value(); }
  std::optional<uint64_t> maxLength() const { return options.maxLength; }

  /// Sets `met` to the goals that a move meets, in order. Returns the memory after it, or nothing
  /// if the run can no longer realise the purpose.
  std::optional<Memory> observe(Memory memory, const Move &move, Monitor::Met &met);
  /// The same for a step that need not be an arc of the graph. The start has no source.
  std::optional<Memory> observe(Memory memory, Config source, Facts step, Config target,
                                Monitor::Met &met);
  /// Whether a run that ends here realises the purpose.
  bool mayEnd(Memory memory) const;

private:
  /// The memory of each monitor and then the purpose's progress, without trailing zeros.
  using JointMemory = llvm::SmallVector<uint64_t, 2>;

  std::vector<Monitor *> all;
  std::vector<uint32_t> firstGoals = {0};
  Monitor::Reads widest = Monitor::Reads::Facts;
  const Graph &graph;
  const CriterionOptions &options;
  ArcFinder arcs;
  PurposeMatcher purpose;
  Memories<JointMemory> memories;
};

} // namespace ambit
