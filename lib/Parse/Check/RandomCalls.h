// Pascal's `random` as a free choice. The IR makes choices in statements and in `any` clauses, so a
// call reads a new variable, which the statement or the transition around it then chooses.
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
  /// Reports those that are waiting. `where` completes "cannot be used in".
  void refuse(llvm::StringRef where);

private:
  ExprId choice(TypeId type, Location location);
  ExprId between(ExprId low, ExprId high, int64_t lastOffset, Location location);
  Interval spanOf(ExprId number);

  std::vector<VariableId> variables;
  unsigned calls = 0;
};

} // namespace ambit
