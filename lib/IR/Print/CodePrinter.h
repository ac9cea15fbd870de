// Spells names, types, expressions and statements so that the parser reads them back.
#pragma once

#include "IR/Names.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

/// A name outside code, where a text in double quotes is a name too.
std::string spellName(llvm::StringRef name);
/// The name of a value, routine, type or field.
std::string spellCodeName(llvm::StringRef name);

/// What `spell` makes of each item, with `separator` between them.
template <typename Range, typename Spell>
std::string joined(const Range &items, Spell spell, llvm::StringRef separator = ", ") {
  std::string text;
  llvm::ListSeparator between(separator);
  for (const auto &item : items)
    text.append(llvm::StringRef(between)).append(spell(item));
  return text;
}

class CodePrinter {
public:
  /// The indentation of a line, or nothing to keep to a single line.
  using Indent = std::optional<unsigned>;

  explicit CodePrinter(const Model &model);

  std::string state(StateId id) const;
  std::string event(EventId id) const;
  /// As its declaration has it, where a port is one name.
  std::string declaredEvent(EventId id) const;
  std::string type(TypeId id) const;
  /// What a type is made of, even if it has a name.
  std::string definition(TypeId id) const;
  std::string field(const Field &field) const;

  /// An expression in a place that expects its type, and that binds as tightly as `place`.
  std::string value(ExprId id, Precedence place = Precedence::Conditional) const;
  std::string delay(ExprId id) const;
  /// Without the semicolon that ends a simple statement.
  std::string statement(StmtId id, Indent indent) const;
  std::string block(const Block &block, Indent indent) const;

  /// `pin(code) or cancel`, or `after 3s`; empty for an eventless transition.
  std::string cause(const Transition &transition) const;
  /// With its brackets; empty if there is none.
  std::string guard(const Transition &transition) const;
  std::string ltsLabel(const Transition &transition) const;
  std::string assumption(const Assumption &assumption) const;
  std::string occurrence(const Occurrence &occurrence) const;
  /// All that follows the property's name.
  std::string claim(const TemporalProperty &property) const;

  // PrintSystem.cpp
  /// All between a transition's name and its action.
  std::string moduleClauses(const Transition &transition) const;
  std::string initializerClauses(const Initializer &initializer) const;
  std::string declaration(const Point &point) const;
  std::string heading(const Module &module) const;

private:
  /// An expression in a place that does not tell its type.
  std::string operand(ExprId id, Precedence place) const;
  /// Whether the reader takes `Rear[1]` for this very name, before a dot.
  bool readsAsQualifier(llvm::StringRef name) const;
  /// Whether it is such names with dots between them, starting with that of a state.
  bool namesInstance(llvm::StringRef name) const;
  /// `Rear[1].slams` needs no quotes where it is used.
  std::string valueName(llvm::StringRef name) const;
  bool needsContext(const Expr &expr) const;
  Precedence binding(const Expr &expr) const;
  std::string bare(const Expr &expr) const;
  std::string literal(TypeId id, int64_t value) const;
  std::string unary(const Expr &expr) const;
  std::string binary(const Expr &expr) const;
  std::string part(const Expr &expr) const;
  std::string join(const Expr &expr) const;
  std::string contains(const Expr &expr) const;
  std::string aggregate(const Expr &expr) const;
  std::string arguments(llvm::ArrayRef<ExprId> operands) const;
  std::string conditional(const Stmt &stmt, Indent indent) const;
  std::string loop(const Stmt &stmt, Indent indent) const;
  std::string emit(const Stmt &stmt) const;
  std::string send(const Stmt &stmt) const;
  std::string pattern(const EventPattern &pattern) const;
  std::string point(const Expr &expr) const;
  std::string quantifier(VariableId variable) const;
  std::string moduleStatement(const Stmt &stmt, Indent indent) const;
  std::string moduleCause(const Transition &transition) const;

  const Model &model;
  /// An LTS needs none.
  std::optional<StateIndex> states;
  /// How many values and enumerators have each name.
  llvm::StringMap<unsigned> valueNames;
  llvm::StringMap<unsigned> enumeratorNames;
};

} // namespace ambit
