// What a prover is asked about: something that one step shows.
#pragma once

#include "Semantics/Label.h"

#include <functional>
#include <variant>

namespace ambit {

namespace sign {

struct Fires {
  TransitionId transition;
};
struct Enters {
  StateId state;
};
/// The transition is enabled, but another takes precedence.
struct IsHidden {
  TransitionId transition;
};
/// An output statement sends to nobody.
struct IsLost {
  StmtId output;
};
/// The transition is tried, and the value of its Guard fact is accepted. A guard that holds counts
/// only if the transition fires.
struct IsTried {
  TransitionId transition;
  std::function<bool(int64_t)> accepts;
};
/// The transition is tried, and its guard reports this Boundary fact.
struct IsAtBoundary {
  TransitionId transition;
  Fact boundary;
};
/// The step has this Branch or Value fact.
struct Reports {
  Fact fact;
};
/// The input comes alone and gets no output, and the state stays active. Neither it nor an ancestor
/// fires a transition.
struct Ignores {
  StateId state;
  EventId input;
};
/// The step ends where a condition has this truth. One that cannot be evaluated is false.
struct EndsWhere {
  ExprId condition;
  bool truth;
};

} // namespace sign

using Sign = std::variant<sign::Fires, sign::Enters, sign::IsHidden, sign::IsLost, sign::IsTried,
                          sign::IsAtBoundary, sign::Reports, sign::Ignores, sign::EndsWhere>;

/// Some step of a run must show one of these.
using Prerequisite = std::vector<Sign>;

} // namespace ambit
