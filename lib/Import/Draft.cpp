#include "Import/Draft.h"

#include "Parse/Check/Lower.h"

namespace ambit {
namespace {

using Form = ast::Expr::Kind;

bool isConstant(const ast::Expr &expr) {
  return llvm::is_contained({Form::Number, Form::Bool, Form::Text, Form::Brackets}, expr.kind) &&
         llvm::all_of(expr.operands, isConstant);
}

const ast::State *findTooDeep(const ast::State &state, unsigned depth) {
  if (depth > MaxNesting)
    return &state;
  for (const ast::State &child : state.children)
    if (const ast::State *found = findTooDeep(child, depth + 1))
      return found;
  return nullptr;
}

} // namespace

ast::Expr Draft::builtInType(llvm::StringRef word, Location at) {
  return {.kind = Form::Name, .location = at, .path = {{ast::Name{file.keep(word), at}}}};
}

ast::Expr Draft::reference(llvm::StringRef value, Location at) {
  return {.kind = Form::Name, .location = at, .path = path(value, at)};
}

ast::Expr Draft::text(llvm::StringRef text, Location at) {
  return {.kind = Form::Text, .location = at, .path = path(text, at)};
}

ast::Expr Draft::pattern(llvm::StringRef event, Location at, llvm::ArrayRef<std::string> binders) {
  ast::Expr result{.kind = Form::Pattern, .location = at, .path = path(event, at)};
  for (const std::string &binder : binders)
    result.operands.push_back(reference(binder, at));
  return result;
}

ast::Expr Draft::donePattern(const ast::Path &state) {
  Location at = state.names.back().location;
  ast::Expr result = builtInType("done", at);
  result.kind = Form::Pattern;
  result.operands.push_back({.kind = Form::Name, .location = at, .path = state});
  return result;
}

ast::Stmt Draft::emit(llvm::StringRef event, Location at, std::vector<ast::Expr> arguments) {
  return {.kind = StmtKind::Emit,
          .location = at,
          .subject = path(event, at),
          .operands = std::move(arguments)};
}

ast::Stmt Draft::observe(llvm::StringRef prose, Location at) {
  return {.kind = StmtKind::Emit, .location = at, .subject = path(prose, at), .isProse = true};
}

std::string Draft::freshName(llvm::StringRef purpose) {
  return fmt::format("{} {}", purpose, ++locals);
}

ast::Expr Draft::addLocal(llvm::StringRef purpose, ast::Expr value, ast::Block &block) {
  Location at = value.location;
  std::string local = freshName(purpose);
  block.push_back({.kind = StmtKind::Declare, .location = at, .subject = path(local, at)});
  block.back().operands.push_back(std::move(value));
  return reference(local, at);
}

ast::Declaration &Draft::declare(Kind kind, llvm::StringRef text, Location at) {
  ast::Declaration &declaration = model.declarations.emplace_back();
  declaration.kind = kind;
  declaration.name = name(text, at);
  return declaration;
}

void Draft::startWith(ast::Block code) {
  llvm::StringMap<ast::Declaration *> unset;
  for (ast::Declaration &declaration : model.declarations)
    if (declaration.kind == Kind::Variable)
      unset[declaration.name.text] = &declaration;
  auto rest = code.begin();
  for (; rest != code.end() && rest->kind == StmtKind::Assign; ++rest) {
    const ast::Expr &place = rest->operands[0];
    ast::Declaration *variable =
        place.kind == Form::Name ? unset.lookup(place.name().text) : nullptr;
    if (!variable || !isConstant(rest->operands[1]))
      break;
    variable->value = std::move(rest->operands[1]);
    unset.erase(variable->name.text);
  }
  if (!model.root.initials.empty()) {
    ast::Block &action = model.root.initials.front().action;
    action.insert(action.begin(), rest, code.end());
  }
}

Model Draft::lower(Diagnostics &into) {
  for (const Diagnostic &held : diags.all())
    into.report({held.name, held.severity}, held.location, "{}", held.message).notes = held.notes;
  if (diags.hasErrors())
    return {};
  if (const ast::State *deep = findTooDeep(model.root, 0)) {
    into.report(diag::TooLarge, deep->name.location,
                "states nest deeper than the limit of {} levels", MaxNesting);
    return {};
  }
  return lowerStatechart(into, model, addressesOf(model.declarations), {});
}

} // namespace ambit
