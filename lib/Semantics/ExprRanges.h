// Bounds on the values of expressions that follow from types and from the code around them.
#pragma once

#include "IR/Fold.h"

#include <map>

namespace ambit {

/// They only say which requirements are worth stating, so no claim rests on them.
class ExprRanges {
public:
  explicit ExprRanges(const Model &model);

  /// Of a scalar expression.
  Interval of(ExprId id);
  /// Takes a variable to stay within these bounds. It must come before any question.
  void assume(VariableId variable, Interval values) { variables[variable] = values; }

private:
  Interval ofVariable(VariableId id);
  Interval ofResult(RoutineId id);

  const Model &model;
  Folder folder;
  /// The one statement that sets a local, or counts with it.
  IdVector<VariableId, StmtId> definitions;
  std::map<VariableId, Interval> variables;
  std::map<RoutineId, Interval> results;
  unsigned depth = 0;
};

Interval hullOf(Interval a, Interval b);
/// The nearest values of `bounds`, if the two have none in common.
Interval clampedTo(Interval values, Interval bounds);

} // namespace ambit
