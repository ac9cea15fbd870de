// What a model says about its runs: invariants, assumptions and properties.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class ClaimChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  void addInvariants(llvm::ArrayRef<ast::Invariant> invariants);
  /// A condition on the configuration alone. `what` names it in messages.
  ExprId predicate(const ast::Expr &syntax, llvm::StringRef what);
  /// It applies in the present state.
  void addAssumption(const ast::Occurrence &syntax);
  /// Comes after all actions, since a property may name their observations.
  void addProperties(llvm::ArrayRef<ast::Property> properties);

private:
  Occurrence occurrence(const ast::Occurrence &syntax, bool areInputs);
};

} // namespace ambit
