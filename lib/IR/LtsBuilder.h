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
};

/// The label of a transition of an LTS.
LtsLabel labelOf(const Model &model, const Transition &transition);

/// States and events come into being when they are first named.
class LtsBuilder {
public:
  /// Makes `model`, which is new, an LTS.
  explicit LtsBuilder(Model &model) : model(model) { model.notation = Notation::Lts; }

  StateId state(llvm::StringRef name, Location location);
  EventId event(EventKind kind, llvm::StringRef name, Location location, llvm::StringRef port = {});
  /// A repeat of an earlier source, label and target gives the earlier transition.
  TransitionId transition(StateId source, const LtsLabel &label, StateId target, Location location);

private:
  template <typename IdType>
  using Table = llvm::StringMap<IdType, llvm::BumpPtrAllocator>;

  Model &model;
  Table<StateId> states;
  Table<EventId> events;
  Table<TransitionId> transitions;
};

} // namespace ambit
