// Where a requirement is likely to be met. An aim only guides a search, and proves nothing.
#pragma once

#include "IR/Harness.h"

#include <optional>

namespace ambit {

/// A configuration meets the aim if it has all that is given here.
struct Aim {
  struct Condition {
    ExprId expr;
    bool truth = true;
    /// In place of a truth: the left side of this comparison is to exceed the right by so much.
    std::optional<int64_t> difference;
    /// The truth is that of this bit of a number.
    std::optional<unsigned> bit;

    friend auto operator<=>(const Condition &, const Condition &) = default;
  };
  struct Level {
    VariableId variable;
    uint32_t scalar;
    int64_t value;

    friend auto operator<=>(const Level &, const Level &) = default;
  };

  /// Its source is active and, if it `fires`, it is enabled and gives way to no other.
  TransitionId transition;
  bool fires = true;
  StateId state;
  /// Some arguments and sensors make them all hold.
  std::vector<Condition> conditions;
  std::optional<Level> level;
  /// In a system, the instance that is to have all this. Without one, any may.
  InstancePathId instance;

  friend auto operator<=>(const Aim &, const Aim &) = default;
};

/// Whether an expression can be measured outside its code, and depends on what is stored.
bool isWorthAiming(const Model &model, ExprId expr);

} // namespace ambit
