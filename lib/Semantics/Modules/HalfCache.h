// Remembers the steps of a closed system by the half of the world that they read.
//
// Where instances only take turns, what those of one half can do depends on that half alone. All
// that they do to the other half is to add to its queues.
#pragma once

#include "Semantics/Modules/Scheduler.h"

namespace ambit {

class HalfCache {
public:
  using Labeller = std::function<LabelId(const Scheduler::Firing &)>;

  HalfCache(Scheduler &scheduler, LabelTable &labels, Labeller labelOf)
      : scheduler(scheduler), store(scheduler.runner.store), labels(labels),
        labelOf(std::move(labelOf)) {}

  /// Adds the steps in which transitions fire. False, and no change, if the halves depend on each
  /// other here.
  bool addSteps(Word config, Steps &steps);
  Work work() const { return lookupWork; }

private:
  static constexpr uint32_t None = UINT32_MAX;

  /// A half after a step. With a queue past its bound it has none, and the label says so.
  struct Result {
    uint32_t half = None;
    LabelId label;
  };
  struct Move {
    Result own;
    /// One of `sendLists`, if it sends to the other half.
    uint32_t sends = None;
  };
  /// Its moves, under one structure.
  struct Half {
    uint32_t structure = None;
    uint32_t first = 0, count = 0;
    uint16_t work = 0;
    bool isIndependent = false;
  };

  const Half &halfOf(Word config, unsigned side, uint32_t structure);
  Half findMoves(Word config, unsigned side);
  Result deliver(Word config, unsigned side, uint32_t sends);
  Result resultOf(const World &world, unsigned side, LabelId label);
  void makeRoom();

  Scheduler &scheduler;
  WorldStore &store;
  LabelTable &labels;
  Labeller labelOf;

  /// By side, and then by the half's number.
  std::array<std::vector<Half>, 2> halves;
  std::vector<Move> moves;
  /// Each is a step's label and structure, and then an instance, a point and a message for each
  /// send.
  Interner sendLists;
  /// By the receiving half and the sends.
  llvm::DenseMap<uint64_t, Result> deliveries;
  /// Since it was last emptied.
  size_t recalledSteps = 0;
  bool isWorthKeeping = true;
  Work lookupWork = 0;
};

} // namespace ambit
