// Where a requirement is likely to be met. An aim only guides a search, and proves nothing.
#pragma once

#include "IR/Ids.h"

#include <optional>

namespace ambit {

/// A configuration meets the aim if it has all that is given here.
struct Aim {
  struct Condition {
    ExprId expr;
    bool truth = true;
    /// In place of a truth: the left side of this comparison is to exceed the right by so much.
    std::optional<int64_t> difference;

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

  friend auto operator<=>(const Aim &, const Aim &) = default;
};

} // namespace ambit
