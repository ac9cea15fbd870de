// What Pascal has and the IR lacks, put in the IR's terms.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class PascalChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  TypeId standardType(const ast::Name &name);
  /// Reports a standard name that is not supported, and says if this is one.
  bool refuseLeftOut(const ast::Name &name);
  /// Nothing if the name is not built in.
  std::optional<ExprId> standardValue(const ast::Name &name, llvm::ArrayRef<ast::Expr> arguments,
                                      Location location);
  ExprId modulo(const ast::Expr &syntax);
  ExprId subset(ExprId smaller, ExprId larger, Location location);
  ExprId membershipInRanges(const ast::Expr &syntax, ExprId element);
  void appendRange(const ast::Expr &syntax, TypeId element, std::vector<ExprId> &members);
  TypeId counterType(const ast::Name &name);
  void openRecord(const ast::Stmt &syntax, Block &result);
  void openDeclarations(const ast::Stmt &syntax, Block &result);
  /// Reports a state variable that a loop counts in and a routine uses.
  void checkCounters();

private:
  ExprId ordinalNumber(ExprId operand, Location location);
  ExprId neighbour(ExprId operand, Operator direction, Location location);

  /// State variables that loops count in, each with one such loop.
  std::map<VariableId, Location> stateCounters;
  unsigned temporaries = 0;
};

} // namespace ambit
