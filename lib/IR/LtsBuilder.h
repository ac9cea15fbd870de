// Builds a labelled transition system from names, for every reader of one.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

namespace ambit {

struct LtsLabel {
  LabelStyle style = LabelStyle::Signed;
  /// An input or a condition, if there is one.
  EventId trigger;
  llvm::SmallVector<EventId, 1> outputs;

  bool operator==(const LtsLabel &) const = default;
};

/// The label of a transition of an LTS.
LtsLabel labelOf(const Model &model, const Transition &transition);

/// States and events come into being when they are first named.
class LtsBuilder {
public:
  /// Makes `model`, which is new, an LTS.
  explicit LtsBuilder(Model &model) : model(model) { model.notation = Notation::Lts; }

  /// Makes room for so many more.
  void reserve(size_t stateCount, size_t transitionCount);

  StateId state(llvm::StringRef name, Location location);
  /// For a state that is known to be new, and that state() is never asked for.
  StateId addState(std::string name, Location location);
  EventId event(EventKind kind, llvm::StringRef name, Location location, llvm::StringRef port = {});
  /// A repeat of an earlier source, label and target gives the earlier transition.
  TransitionId transition(StateId source, const LtsLabel &label, StateId target, Location location);

private:
  template <typename IdType>
  using Table = llvm::StringMap<IdType, llvm::BumpPtrAllocator>;

  /// The first few transitions of a state are found through their list, and the rest in a table.
  struct Listed {
    TransitionId last;
    uint32_t count = 0;
  };

  /// Where the transition is recorded, or is to be if the id there is absent.
  TransitionId &entryOf(StateId source, const LtsLabel &label, StateId target);

  Model &model;
  Table<StateId> states;
  Table<EventId> events;
  IdVector<EventId, SharedList<EventPatterns>> triggers;
  IdVector<StateId, Listed> listed;
  IdVector<TransitionId, TransitionId> listedBefore;
  Table<TransitionId> unlisted;
};

} // namespace ambit
