// A statechart that a reader is putting together, as the syntax tree of the Ambit language.
#pragma once

#include "Parse/Ast.h"
#include "Support/Diagnostics.h"

namespace ambit {

class Draft {
public:
  using Kind = ast::Declaration::Kind;

  ast::Name name(llvm::StringRef text, Location at) { return {file.keep(text), at, true}; }
  ast::Path path(llvm::StringRef text, Location at) { return {{name(text, at)}}; }
  /// `bool`, `int` or `string`.
  ast::Expr builtInType(llvm::StringRef word, Location at);

  ast::Expr reference(llvm::StringRef value, Location at);
  /// A string or, where a Boolean is expected, an opaque guard.
  ast::Expr text(llvm::StringRef text, Location at);
  ast::Expr pattern(llvm::StringRef event, Location at, llvm::ArrayRef<std::string> binders = {});
  ast::Expr donePattern(const ast::Path &state);

  ast::Stmt emit(llvm::StringRef event, Location at, std::vector<ast::Expr> arguments = {});
  ast::Stmt observe(llvm::StringRef prose, Location at);
  /// Declares a local with a name of its own, and gives a reference to it.
  ast::Expr addLocal(llvm::StringRef purpose, ast::Expr value, ast::Block &block);
  std::string freshName(llvm::StringRef purpose);

  /// The result lasts until the next declaration.
  ast::Declaration &declare(Kind kind, llvm::StringRef text, Location at);

  /// Runs `code` before anything else. Call this once the variables and the root's initial states
  /// are in: the constants that it starts by assigning become initial values.
  void startWith(ast::Block code);

  /// Checks the tree as if it had been parsed. The model is valid only if nothing is reported.
  Model lower(Diagnostics &into) const;

  ast::Model model;
  /// Held back, since a reader may make several drafts before it knows all types.
  Diagnostics diags;

private:
  ast::File file;
  unsigned locals = 0;
};

/// Gives out names that differ from each other.
class NamePool {
public:
  /// `wanted`, followed by a number if that is taken.
  std::string claim(llvm::StringRef wanted);
  bool contains(llvm::StringRef name) const { return uses.contains(name); }

private:
  llvm::StringMap<unsigned> uses;
};

namespace ast {

Expr number(int64_t value, Location at);
Expr boolean(bool value, Location at);
Expr binary(Operator op, Expr left, Expr right);
Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse);
Expr indexed(Expr array, Expr position);
Expr inState(Path state);

// In these three, an absent condition is true. Literals are folded away.
Expr negation(Expr condition, Location at);
Expr allOf(std::vector<Expr> conditions);
Expr anyOf(std::vector<Expr> conditions, Location at);

Stmt assignment(Expr place, Expr value);
Stmt ifElse(Expr condition, Block ifTrue, Block ifFalse = {});

/// The number of nodes in the tree.
size_t sizeOf(const Expr &expr);

} // namespace ast

namespace diag {
inline constexpr DiagnosticKind Opaque{"opaque", Severity::Note};
inline constexpr DiagnosticKind Convention{"convention", Severity::Note};
} // namespace diag

} // namespace ambit
