// What the user gives for the constants, types and routines that a specification leaves open.
#pragma once

#include "Parse/Ast.h"
#include "Support/Diagnostics.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

class OpenPartBindings {
public:
  explicit OpenPartBindings(Diagnostics &diags) : diags(diags) {}

  void add(std::vector<ast::Declaration> declarations);
  /// Counts a word of the specification or of a binding.
  void mention(llvm::StringRef word) { ++mentions[word.lower()]; }
  /// Replaces what is open in a declaration of the specification, if a binding has its name.
  void apply(ast::Declaration &declaration, bool isOpen);
  /// Adds to the top level the bindings that replaced nothing: helpers of the others, and routines
  /// that the specification takes from a library.
  void addRest(std::vector<ast::Declaration> &topLevel);

private:
  struct Binding {
    ast::Declaration syntax;
    bool isApplied = false;
    /// Of a declaration with this name that is not open.
    Location closed;
  };

  Diagnostics &diags;
  std::vector<Binding> bindings;
  llvm::StringMap<size_t> positions;
  llvm::StringMap<unsigned> mentions;
  std::vector<std::string> openNames;
};

} // namespace ambit
