// What a criterion asks of a suite for one model.
#pragma once

#include "Coverage/Aim.h"
#include "Explore/Graph.h"
#include "Semantics/Sign.h"

namespace ambit {

/// A step of a run, placed in the reachability graph if it lies there.
struct Move {
  Facts facts;
  Config target;
  NodeId node;
  /// Absent for the start.
  ArcId arc;
  bool isStart = false;

  bool isIgnored() const { return !facts.empty() && facts.back().kind == FactKind::Ignored; }
};

using Walk = std::vector<Move>;

struct Requirement {
  std::string text;
  Location location;
};

/// Sorts numbers of requirements, which are below `bound`, and drops repeats.
void sortRequirements(std::vector<uint64_t> &numbers, uint64_t bound);

class Monitor;
class MutantRequirements;

/// Witnesses are made one by one for at most this many paths.
inline constexpr uint64_t MaxWitnesses = 200'000;

/// Requirements are numbered from 0. There may be far too many to hold in memory.
class Requirements {
public:
  virtual ~Requirements() = default;

  virtual uint64_t size() const = 0;
  /// False if a limit stopped the counting, or the making of witnesses.
  virtual bool isFullyCounted() const { return true; }

  /// Visits, in order, those that `wanted` picks, until `visit` returns false. A limit may end a
  /// long list of paths sooner.
  virtual void list(llvm::function_ref<bool(uint64_t)> wanted,
                    llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const = 0;

  /// For each walk, the requirements that it meets, sorted.
  virtual std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) = 0;

  // Requirements of neither of these sorts are paths, and bring their own witnesses.
  virtual Monitor *asMonitor() { return nullptr; }
  virtual MutantRequirements *asMutants() { return nullptr; }
  bool arePaths() { return !asMonitor() && !asMutants(); }
  /// Visits a run for each wanted requirement; an empty one if no run in the graph meets it.
  virtual void forEachWitness(llvm::function_ref<bool(uint64_t)>,
                              llvm::function_ref<void(uint64_t, const Path &)>) const {}
  /// Whether a witness may go on with another, once it is back at the start.
  virtual bool witnessesMayBeJoined() const { return true; }
};

/// Requirements that are met at single steps. Every engine finds witnesses for all monitors.
class Monitor : public Requirements {
public:
  /// What the monitor has kept of the steps so far. A run starts with 0.
  using Memory = uint32_t;
  using Met = llvm::SmallVectorImpl<uint32_t>;

  virtual Requirement describe(uint32_t index) const = 0;
  /// Appends what the move meets, and returns the memory after it.
  virtual Memory observe(Memory memory, const Move &move, Met &met) = 0;

  /// What `observe` looks at: only a move's facts, only its target, the run so far, or also where
  /// the moves lie in the graph.
  enum class Reads { Facts, Target, Run, Graph };
  virtual Reads reads() const { return Reads::Run; }

  /// The transition whose trigger and guard decide the requirement, if there is one.
  virtual TransitionId focus(uint32_t) const { return {}; }
  /// Where to look for the requirement. Unless it is overridden, where its focus fires.
  virtual void addAims(uint32_t index, std::vector<Aim> &aims) const;
  /// What every run that meets the requirement has, with what it meets last at the front. If one of
  /// them is impossible, the requirement is infeasible. Unless it is overridden, its focus fires.
  virtual std::vector<Prerequisite> prerequisites(uint32_t index) const;

  void list(llvm::function_ref<bool(uint64_t)> wanted,
            llvm::function_ref<bool(uint64_t, const Requirement &)> visit) const final;
  std::vector<std::vector<uint64_t>> metBy(llvm::ArrayRef<Walk> walks) final;
  Monitor *asMonitor() final { return this; }
};

} // namespace ambit
