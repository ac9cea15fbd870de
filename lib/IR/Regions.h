// Which states can be entered together.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

/// States of which every two are orthogonal. Adding one costs its depth, however many there are.
class OrthogonalStates {
public:
  explicit OrthogonalStates(const Model &model) : model(model) {}

  /// Adds the state, unless a member rules it out. Returns the first such member.
  StateId add(StateId state);

private:
  const Model &model;
  /// For each state that is or holds a member, the first one.
  llvm::SmallDenseMap<uint32_t, StateId, 8> firstWithin;
};

} // namespace ambit
