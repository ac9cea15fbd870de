#include "Parse/Estelle/PascalReader.h"
#include "Parse/Parser.h"

namespace ambit {

void PascalReader::append(Iso::StatementsContext *context, ast::Block &block) {
  for (Iso::StatementContext *each : context->statement())
    append(each, block);
}

void PascalReader::append(Iso::StatementContext *context, ast::Block &block) {
  Iso::ActionContext *action = context ? context->action() : nullptr;
  if (!action)
    return;
  if (action->compound())
    append(action->compound()->statements(), block);
  else if (wordOf(action->kind) == "repeat")
    appendRepeat(action, block);
  else if (!onlyWrites(action))
    block.push_back(statement(action));
}

bool PascalReader::onlyWrites(Iso::ActionContext *context) {
  std::string word = context->kind ? "" : wordOf(context->start);
  if ((word != "write" && word != "writeln") || routineNames.contains(word))
    return false;
  if (!std::exchange(hasWritten, true))
    diags.report(diag::PascalLibrary, locationOf(context->id()),
                 "'write' and 'writeln' have no effect, and their arguments are not evaluated");
  return true;
}

ast::Block PascalReader::nested(Iso::StatementContext *context) {
  ast::Block block;
  append(context, block);
  return block;
}

ast::Stmt PascalReader::statement(Iso::ActionContext *context) {
  std::string keyword = wordOf(context->kind);
  if (keyword == "case")
    return choice(context);
  if (keyword == "all" || keyword == "forone")
    return quantified(context);
  if (keyword == "with")
    return with(context);
  if (keyword == "goto")
    return jump(context);
  ast::Stmt stmt{.kind = keyword.empty()                      ? StmtKind::Call
                         : keyword == ":="                    ? StmtKind::Assign
                         : keyword == "if"                    ? StmtKind::If
                         : keyword == "while"                 ? StmtKind::While
                         : keyword == "output"                ? StmtKind::Output
                         : keyword != "for"                   ? structureStatement(keyword)
                         : wordOf(context->direction) == "to" ? StmtKind::For
                                                              : StmtKind::ForDown,
                 .location = locationOf(context)};
  if (context->id())
    stmt.subject = {{name(context->id())}};
  stmt.operands = readEach(context->place(), [&](auto *each) { return place(each); });
  for (Iso::ExpressionContext *each : context->expression())
    stmt.operands.push_back(expression(each));
  for (ast::Expr &argument : arguments(context->arguments()))
    stmt.operands.push_back(std::move(argument));
  stmt.blocks = readEach(context->statement(), [&](auto *each) { return nested(each); });
  if (stmt.kind == StmtKind::If)
    stmt.blocks.resize(2);
  return stmt;
}

/// `case` is a chain of `if`s. A value that no arm has is an error, as the standard says.
ast::Stmt PascalReader::choice(Iso::ActionContext *context) {
  std::vector<Iso::ArmContext *> arms = context->arm();
  if (arms.size() > MaxNesting)
    throw PastLimit::nesting(locationOf(arms[MaxNesting]));
  ast::Expr selector = expression(context->expression(0));
  ast::Block rest;
  if (context->statements())
    append(context->statements(), rest);
  else
    rest.push_back({.kind = StmtKind::Fail, .location = selector.location});
  for (Iso::ArmContext *arm : llvm::reverse(arms)) {
    Location location = locationOf(arm->members());
    ast::Expr labels = members(arm->members(), location);
    bool isSingle = labels.operands.size() == 1 && labels.operands[0].kind != Form::Range;
    ast::Stmt test{.kind = StmtKind::If, .location = locationOf(arm)};
    test.operands =
        moved(isSingle ? binaryNode(Operator::Equal, location, selector, labels.operands[0])
                       : makeNode(Form::Contains, location, moved(ast::Expr(selector), labels)));
    test.blocks.push_back(nested(arm->statement()));
    test.blocks.push_back(std::exchange(rest, {}));
    rest.push_back(std::move(test));
  }
  return std::move(rest.front());
}

/// Several variables nest. For `forone`, each takes a value for which the later ones can too.
ast::Stmt PascalReader::quantified(Iso::ActionContext *context) {
  std::vector<ast::Binding> domain = bindings(context->domain()->field());
  Location location = locationOf(context);
  if (domain.size() > MaxNesting)
    throw PastLimit::nesting(location);
  ast::Expr condition = expression(context->expression(0));
  ast::Block inner = nested(context->statement(0));
  for (size_t at = domain.size(); at-- > 0;) {
    ast::Stmt level{.kind = condition ? StmtKind::ForOne : StmtKind::All,
                    .location = location,
                    .subject = {{domain[at].name}},
                    .type = domain[at].type};
    level.blocks.push_back(std::exchange(inner, {}));
    if (condition) {
      level.operands = {exists(llvm::ArrayRef(domain).drop_front(at + 1), condition, location)};
      level.blocks.push_back(nested(at == 0 ? context->statement(1) : nullptr));
    }
    inner.push_back(std::move(level));
  }
  return std::move(inner.front());
}

ast::Stmt PascalReader::with(Iso::ActionContext *context) {
  std::vector<Iso::PlaceContext *> records = context->place();
  if (records.size() > MaxNesting)
    throw PastLimit::nesting(locationOf(context));
  ast::Block inner = nested(context->statement(0));
  for (Iso::PlaceContext *record : llvm::reverse(records)) {
    ast::Stmt level{.location = locationOf(context),
                    .operands = moved(place(record)),
                    .opens = ast::Stmt::Opens::Record};
    level.blocks.push_back(std::exchange(inner, {}));
    inner.push_back(std::move(level));
  }
  return std::move(inner.front());
}

ast::Stmt PascalReader::exit(Location location) const {
  ast::Stmt stmt{.kind = StmtKind::Return, .location = location};
  if (routine->kind == Declares::Function)
    stmt.operands = {ast::Expr::naming({routine->name.text, location, true})};
  return stmt;
}

ast::Stmt PascalReader::jump(Iso::ActionContext *context) {
  if (!endLabel.empty() && spellingOf(context->stop).ltrim('0') == endLabel.ltrim('0'))
    return exit(locationOf(context));
  diags.report(diag::Unsupported, locationOf(context),
               "'goto' can only lead to a label at the very end of its routine");
  return {.kind = StmtKind::Fail, .location = locationOf(context)};
}

void PascalReader::appendRepeat(Iso::ActionContext *context, ast::Block &block) {
  Location location = locationOf(context);
  ast::Name again{file.keep(fmt::format("repeat {}", ++repeats)), lexemeOf(context->start).location,
                  true};
  block.push_back({.kind = StmtKind::Declare,
                   .location = location,
                   .subject = {{again}},
                   .operands = {{.kind = Form::Bool, .location = again.location, .value = 1}}});
  ast::Block round;
  append(context->statements(), round);
  Location until = locationOf(context->expression(0));
  round.push_back(
      {.kind = StmtKind::Assign,
       .location = until,
       .operands = moved(ast::Expr::naming(again),
                         unaryNode(Operator::Not, until, expression(context->expression(0))))});
  block.push_back(
      {.kind = StmtKind::While, .location = location, .operands = {ast::Expr::naming(again)}});
  block.back().blocks.push_back(std::move(round));
}

} // namespace ambit
