// Prints the IR's code as ECMAScript, for SCXML.
#pragma once

#include "IR/Fold.h"
#include "IR/Names.h"

namespace ambit {

/// Thrown for what SCXML has no means to say.
struct NotInScxml {
  Location location;
  std::string what;
};

class EcmaScriptPrinter {
public:
  explicit EcmaScriptPrinter(const Model &model);

  std::string value(ExprId id, Precedence place = Precedence::Conditional) const;
  /// The same, but an array or a record is a copy.
  std::string copy(ExprId id) const;
  /// What a variable holds before it is assigned.
  std::string defaultValue(TypeId type) const;
  /// The new value of an Assign, Update or Declare.
  std::string assigned(const Stmt &stmt) const;
  /// For code that has no effect but on variables.
  std::string statements(const Block &block) const;
  std::string function(RoutineId id) const;
  std::string literal(TypeId type, int64_t scalar) const;
  /// What stands in the brackets of an Index, and after the dot of a Member.
  std::string position(const Expr &index) const;
  std::string field(const Expr &member) const;

  /// Text to read each variable by; the writer changes that of arguments as it goes.
  IdVector<VariableId, std::string> variables;
  IdVector<StateId, std::string> states;
  IdVector<EventId, std::string> events;

private:
  std::pair<std::string, Precedence> bare(const Expr &expr) const;
  std::pair<std::string, Precedence> operation(Operator op, ExprId left, ExprId right) const;
  /// An enumerator is its name, so this gives its position.
  std::string ordinal(ExprId id, Precedence place) const;
  std::string composite(TypeId type, llvm::function_ref<std::string(size_t, TypeId)> part) const;
  /// Takes the value's scalars from the front of `scalars`.
  std::string constant(TypeId type, llvm::ArrayRef<int64_t> &scalars) const;
  std::string statement(const Stmt &stmt) const;

  const Model &model;
  mutable Folder folder{model};
  IdVector<RoutineId, std::string> routines;
};

} // namespace ambit
