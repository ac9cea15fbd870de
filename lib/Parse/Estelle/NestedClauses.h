// Expands Estelle's nested transitions, in which one inherits leading clauses from the one before.
#pragma once

#include "Parse/Estelle/PascalReader.h"

namespace ambit {

/// Lasts from one `trans` or `initialize` to the next.
class NestedClauses {
public:
  /// `unit` is the length of one unit of delay, in milliseconds.
  NestedClauses(Diagnostics &diags, PascalReader &code, int64_t unit)
      : diags(diags), code(code), unit(unit) {}

  ast::ModuleTransition read(Iso::TransitionContext *context);

private:
  struct Entry {
    std::string keyword;
    Location location;
    /// Of `provided`: the guards that came before it in the same place.
    std::vector<ast::Expr> siblings;
    bool isOtherwise = false;
  };

  std::optional<Entry> popThrough(llvm::StringRef keyword);
  void clear(llvm::StringRef keyword);
  void set(Iso::ClauseContext *clause, Entry &entry);
  ast::Expr milliseconds(Iso::ExpressionContext *context);

  Diagnostics &diags;
  PascalReader &code;
  int64_t unit;
  std::vector<Entry> stack;
  /// What the clauses on the stack say.
  ast::ModuleTransition clauses;
};

} // namespace ambit
