// Declarations at model level. Each is checked when it is first needed.
#pragma once

#include "Parse/Check/CheckerPart.h"

namespace ambit {

class DeclarationChecker : CheckerPart {
public:
  using CheckerPart::CheckerPart;

  /// The declarations may use each other in any order. `afterConstants` may declare what needs
  /// types and constants, and is needed by variables.
  void declare(llvm::ArrayRef<const ast::Declaration *> declarations,
               llvm::function_ref<void()> afterConstants = nullptr);
  /// Comes after all declarations.
  void checkAcrossRoutines();
  uint32_t resolve(Symbol &symbol, Location use);
  std::pair<TypeId, ExprId> typeAndValue(const ast::Name &name, const ast::Expr &type,
                                         const ast::Expr &value);

private:
  Symbol *enter(const ast::Declaration &syntax);
  uint32_t define(const ast::Declaration &syntax);
  ConstantId defineConstant(const ast::Declaration &syntax);
  VariableId defineVariable(const ast::Declaration &syntax);
  RoutineId defineSignature(const ast::Declaration &syntax);
  void defineEvent(const ast::Declaration &syntax);
  void defineBody(RoutineId routine, const ast::Declaration &syntax);

  std::map<BodyId, uint64_t> variableScalars;
};

} // namespace ambit
