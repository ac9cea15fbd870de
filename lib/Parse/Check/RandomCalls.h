// Pascal's `random` as a free choice. The IR makes choices in statements and in `any` clauses, so a
// call reads a new variable, which the statement or the transition around it then chooses. A pure
// routine cannot choose, so there the variable is one more parameter, and each caller chooses.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class RandomCallChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  /// Whether the name is `random`, and the specification does not say what that does.
  bool isRandom(const ast::Name &name);
  ExprId call(const ast::Name &name, llvm::ArrayRef<ast::Expr> arguments, TypeId hint,
              Location location);

  /// The number of calls whose variables nothing chooses yet.
  size_t waiting() const { return variables.size(); }
  /// Chooses those from the `first` on before `position` of the block, and anew for each round of a
  /// `while` that stands there.
  void chooseBefore(size_t first, Block &block, size_t position);
  void chooseIn(Transition &transition);
  /// Makes those from the `first` on parameters of the routine whose body has just been checked.
  void leaveToCallers(size_t first, RoutineId routine);
  /// A choice for each parameter that the routine has gained in that way.
  std::vector<ExprId> choicesFor(RoutineId routine, Location call);
  /// Reports those that are waiting. `where` completes "cannot be used in".
  void refuse(llvm::StringRef where, size_t first = 0);

private:
  ExprId choice(TypeId type, Location location);
  ExprId between(ExprId low, ExprId high, int64_t lastOffset, Location location);
  Interval spanOf(ExprId number);

  std::vector<VariableId> variables;
  std::map<RoutineId, size_t> gainedParameters;
  /// The routines that have been called without such parameters.
  std::set<RoutineId> called;
  unsigned calls = 0;
};

} // namespace ambit
