#include "Parse/Estelle/Bindings.h"

#include "Parse/Parser.h"
#include "Parse/Syntax/Contexts.h"

namespace ambit {
namespace {

llvm::StringRef nounOf(Declares kind) {
  return kind == Declares::Constant    ? "a constant"
         : kind == Declares::Function  ? "a function"
         : kind == Declares::Procedure ? "a procedure"
                                       : "a type";
}

} // namespace

void OpenPartBindings::add(std::vector<ast::Declaration> declarations) {
  for (ast::Declaration &each : declarations) {
    const ast::Name &name = each.name;
    if (each.kind == Declares::Variable)
      diags.report(diag::IllFormed, name.location,
                   "only constants, types and routines can be bound, and '{}' is a variable",
                   name.text);
    else if (auto [earlier, isNew] = positions.try_emplace(name.text.lower(), bindings.size());
             isNew)
      bindings.push_back({std::move(each)});
    else
      diags.report(diag::DuplicateName, name.location, "'{}' is bound twice", name.text)
          .note(bindings[earlier->second].syntax.name.location, "the other binding is here");
  }
}

void OpenPartBindings::apply(ast::Declaration &declaration, bool isOpen) {
  if (isOpen)
    openNames.push_back(declaration.name.text.lower());
  auto found = positions.find(declaration.name.text.lower());
  if (found == positions.end())
    return;
  auto &[given, isApplied, closed] = bindings[found->second];
  if (!isOpen) {
    closed = declaration.name.location;
    return;
  }
  isApplied = true;
  if (nounOf(given.kind) != nounOf(declaration.kind)) {
    diags
        .report(diag::TypeMismatch, given.name.location, "'{}' is {}, so it cannot be bound to {}",
                given.name.text, nounOf(declaration.kind), nounOf(given.kind))
        .note(declaration.name.location, "it is declared here");
  } else if (given.kind == Declares::Constant) {
    declaration.value = given.value;
  } else {
    ast::Declaration open = std::exchange(declaration, given);
    declaration.name.text = open.name.text;
    declaration.isPure |= open.isPure;
  }
}

void OpenPartBindings::addRest(std::vector<ast::Declaration> &topLevel) {
  for (auto &[given, isApplied, closed] : bindings) {
    const ast::Name &name = given.name;
    if (isApplied)
      continue;
    if (closed)
      diags
          .report(diag::DuplicateName, name.location, "the specification does not leave '{}' open",
                  name.text)
          .note(closed, "it is declared here");
    else if (mentions.lookup(name.text.lower()) == 1)
      diags.report(diag::UnknownName, name.location, "the specification has no '{}'", name.text)
          .suggest(name.text.lower(), openNames);
    else
      topLevel.push_back(std::move(given));
  }
}

} // namespace ambit
