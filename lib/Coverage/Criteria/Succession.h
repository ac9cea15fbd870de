// Which transitions come directly after which, in a model with hierarchy and regions.
//
// A transition lands in the basic states that it enters or, if it is internal, in those of its
// source. Another follows it if it is the next to fire from one of those states or an ancestor.
#pragma once

#include "Coverage/Memories.h"
#include "IR/Printer.h"

namespace ambit {

class Succession {
public:
  /// A transition's index, or start().
  using Incoming = uint32_t;

  explicit Succession(const Model &model);

  Incoming start() const { return model.transitions.size(); }
  /// The basic states where it may land.
  llvm::ArrayRef<StateId> landings(Incoming incoming) const { return landingsOf[incoming]; }
  /// The transitions that may follow it, sorted.
  llvm::ArrayRef<TransitionId> followers(Incoming incoming) const {
    return followersOf[groupOf[incoming]];
  }
  std::string describe(const Printer &printer, Incoming incoming) const;

  /// Calls `visit(at, latest)` before each fact of the move, with the transitions that nothing has
  /// followed yet, and returns the memory of them after the move.
  Monitor::Memory track(Monitor::Memory memory, const Move &move,
                        llvm::function_ref<void(size_t, llvm::ArrayRef<Incoming>)> visit);
  /// Those transitions, whichever instance has fired them.
  std::vector<Incoming> latestOfAll(Monitor::Memory memory) const;

private:
  void addLandings(StateId state, llvm::ArrayRef<StateId> targets, bool anyChild,
                   std::vector<StateId> &basic) const;

  const Model &model;
  std::vector<std::vector<StateId>> landingsOf;
  /// Transitions with the same landings share their followers.
  std::vector<uint32_t> groupOf;
  std::vector<std::vector<TransitionId>> followersOf;
  Memories<ByActor<llvm::SmallVector<Incoming, 2>>::Values> memories;
};

} // namespace ambit
