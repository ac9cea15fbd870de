// A statechart that a reader is putting together, as the syntax tree of the Ambit language.
#pragma once

#include "IR/Names.h"
#include "Parse/AstBuilder.h"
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
  Model lower(Diagnostics &into);

  ast::Model model;
  /// Held back, since a reader may make several drafts before it knows all types.
  Diagnostics diags;

private:
  ast::File file;
  unsigned locals = 0;
};

namespace diag {
inline constexpr DiagnosticKind Opaque{"opaque", Severity::Note};
inline constexpr DiagnosticKind Convention{"convention", Severity::Note};
} // namespace diag

} // namespace ambit
