// Declarations at model level. Each is checked when it is first needed.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class DeclarationChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  /// Brings the names into scope. The declarations may use each other in any order.
  void introduce(llvm::ArrayRef<const ast::Declaration *> declarations);
  /// Checks all that has been introduced. `afterConstants` may declare what needs types and
  /// constants, and is needed by variables.
  void defineAll(llvm::function_ref<void()> afterConstants = nullptr);
  /// Comes after all declarations.
  void checkAcrossRoutines();
  uint32_t resolve(Symbol &symbol, Location use);
  std::pair<TypeId, ExprId> typeAndValue(const ast::Name &name, const ast::Expr &type,
                                         const ast::Expr &value);

private:
  struct Introduced {
    const ast::Declaration *syntax;
    /// Null for an event, or after an error.
    Symbol *symbol;
    const ComponentInstance *instance;
  };

  /// Where the declarations of an instance stand, or those outside any.
  CodeContext levelOf(const ComponentInstance *instance) const;
  Symbol *enter(const ast::Declaration &syntax);
  uint32_t define(const ast::Declaration &syntax);
  ConstantId defineConstant(const ast::Declaration &syntax);
  VariableId defineVariable(const ast::Declaration &syntax);
  RoutineId defineSignature(const ast::Declaration &syntax);
  void defineEvent(const ast::Declaration &syntax);
  void defineBody(const Symbol &routine);

  std::vector<Introduced> introduced;
  std::map<BodyId, uint64_t> variableScalars;
};

} // namespace ambit
