#include "Parse/Estelle/NestedClauses.h"

#include "Parse/AstBuilder.h"

namespace ambit {

ast::ModuleTransition NestedClauses::read(Iso::TransitionContext *context) {
  ast::Name title = PascalReader::name(context->title);
  std::vector<Iso::ClauseContext *> written = context->clause();
  std::erase_if(written, [&](Iso::ClauseContext *clause) {
    bool isTitle = wordOf(clause->kind) == "name";
    if (isTitle)
      title = PascalReader::name(clause->id(0));
    return isTitle;
  });
  std::optional<Entry> replaced = popThrough(written.empty() ? "" : wordOf(written.front()->kind));
  for (Iso::ClauseContext *clause : written) {
    Entry entry{wordOf(clause->kind), locationOf(clause)};
    if (replaced && replaced->isOtherwise)
      diags
          .report(diag::Syntax, entry.location,
                  "'provided otherwise' must be the last of its group")
          .note(replaced->location, "it is here");
    if (replaced)
      entry.siblings = std::move(std::exchange(replaced, std::nullopt)->siblings);
    auto earlier =
        llvm::find_if(stack, [&](const Entry &each) { return each.keyword == entry.keyword; });
    if (earlier != stack.end()) {
      diags
          .report(diag::Syntax, entry.location,
                  "this transition already has a '{}' clause; to start afresh, write 'trans'",
                  entry.keyword)
          .note(earlier->location, "it has this one");
      continue;
    }
    set(clause, entry);
    stack.push_back(std::move(entry));
  }
  ast::ModuleTransition result = clauses;
  result.name = title;
  result.location = locationOf(context);
  ast::Name owner = title;
  if (!owner)
    owner = {code.keep(fmt::format("line{}", diags.sources.line(result.location))),
             result.location};
  result.action = code.block(owner, context->local(), context->compound());
  return result;
}

/// Empties the stack if no entry has the keyword.
std::optional<NestedClauses::Entry> NestedClauses::popThrough(llvm::StringRef keyword) {
  while (!stack.empty()) {
    Entry top = std::move(stack.back());
    stack.pop_back();
    clear(top.keyword);
    if (top.keyword == keyword)
      return top;
  }
  return std::nullopt;
}

void NestedClauses::clear(llvm::StringRef keyword) {
  if (keyword == "from")
    clauses.from.clear();
  else if (keyword == "to")
    clauses.targets.clear();
  else if (keyword == "any")
    clauses.any.clear();
  else
    (keyword == "when"       ? clauses.point
     : keyword == "provided" ? clauses.guard
     : keyword == "priority" ? clauses.priority
                             : clauses.delay) = {};
}

void NestedClauses::set(Iso::ClauseContext *clause, Entry &entry) {
  const std::string &keyword = entry.keyword;
  if (keyword == "from") {
    clauses.from = PascalReader::names(clause->ids());
  } else if (keyword == "to") {
    if (clause->id(0))
      clauses.targets = {{{PascalReader::name(clause->id(0))}}};
  } else if (keyword == "any") {
    clauses.any = code.bindings(clause->domain()->field());
  } else if (keyword == "when") {
    clauses.point = ast::Expr::naming(PascalReader::name(clause->id(0)));
    for (Iso::IndicesContext *indices : clause->indices())
      clauses.point = code.indexed(std::move(clauses.point), indices);
    clauses.interaction = ast::Expr::naming(PascalReader::name(clause->id(1)));
    for (const ast::Name &parameter : PascalReader::names(clause->ids()))
      clauses.interaction.operands.push_back(ast::Expr::naming(parameter));
  } else if (keyword == "priority") {
    clauses.priority = code.expression(clause->expression(0));
  } else if (keyword == "delay") {
    clauses.delay = milliseconds(clause->expression(0));
    clauses.latest = milliseconds(clause->expression(1));
    clauses.isOpenEnded = clause->isOpenEnded;
  } else if (clause->expression(0)) {
    clauses.guard = entry.siblings.emplace_back(code.expression(clause->expression(0)));
  } else {
    entry.isOtherwise = true;
    std::vector<ast::Expr> failures = std::exchange(entry.siblings, {});
    for (ast::Expr &sibling : failures)
      sibling = unaryNode(Operator::Not, entry.location, std::move(sibling));
    if (!failures.empty())
      clauses.guard = ast::joinConditions(Operator::And, failures);
  }
}

ast::Expr NestedClauses::milliseconds(Iso::ExpressionContext *context) {
  ast::Expr units = code.expression(context);
  if (!units || unit == 1)
    return units;
  Location location = units.location;
  if (units.kind == Form::Number && std::abs(units.value) <= INT32_MAX)
    return {.kind = Form::Number, .location = location, .value = units.value * unit};
  return binaryNode(Operator::Multiply, location, std::move(units),
                    {.kind = Form::Number, .location = location, .value = unit});
}

} // namespace ambit
