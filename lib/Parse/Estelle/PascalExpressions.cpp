#include "Parse/Estelle/PascalReader.h"
#include "Parse/Estelle/PascalScanner.h"

#include <llvm/ADT/StringSwitch.h>

namespace ambit {
namespace {

ast::Expr combined(const antlr4::Token *token, Location location, ast::Expr left, ast::Expr right) {
  std::string word = wordOf(token);
  if (word == "in" || word == "mod")
    return makeNode(word == "in" ? Form::Contains : Form::Modulo, location, moved(left, right));
  Operator op = llvm::StringSwitch<Operator>(word)
                    .Case("=", Operator::Equal)
                    .Case("<>", Operator::NotEqual)
                    .Case("<", Operator::Less)
                    .Case("<=", Operator::LessEqual)
                    .Case(">", Operator::Greater)
                    .Case(">=", Operator::GreaterEqual)
                    .Case("+", Operator::Add)
                    .Case("-", Operator::Subtract)
                    .Case("*", Operator::Multiply)
                    .Case("or", Operator::Or)
                    .Case("and", Operator::And)
                    .Default(Operator::Divide);
  return binaryNode(op, location, std::move(left), std::move(right));
}

ast::Expr withSign(const antlr4::Token *sign, Location location, ast::Expr operand) {
  if (spellingOf(sign) != "-")
    return operand;
  if (operand.kind == Form::Number)
    return {.kind = Form::Number, .location = location, .value = -operand.value};
  return unaryNode(Operator::Negate, location, std::move(operand));
}

} // namespace

ast::Name PascalReader::name(const antlr4::ParserRuleContext *context) {
  return context ? ast::Name{spellingOf(context->start), locationOf(context), true} : ast::Name();
}

std::vector<ast::Name> PascalReader::names(Iso::IdsContext *context) {
  return context ? readEach(context->id(), name) : std::vector<ast::Name>();
}

ast::Expr PascalReader::leftOut(Location location, llvm::StringRef features) {
  diags.report(diag::Unsupported, location, "{} are not supported", features);
  return {Form::Invalid, location};
}

ast::Expr PascalReader::expression(Iso::ExpressionContext *context) {
  if (!context)
    return {};
  ast::Expr left = sum(context->sum(0));
  return context->op
             ? combined(context->op, locationOf(context), std::move(left), sum(context->sum(1)))
             : left;
}

ast::Expr PascalReader::sum(Iso::SumContext *context) {
  std::vector<Iso::SignedTermContext *> terms = context->signedTerm();
  ast::Expr result = term(terms.front());
  for (auto [op, next] : llvm::zip(context->ops, llvm::drop_begin(terms)))
    result =
        combined(op, locationOf(context).through(locationOf(next)), std::move(result), term(next));
  return result;
}

ast::Expr PascalReader::term(Iso::SignedTermContext *context) {
  ast::Expr result = factor(context->factor());
  for (auto [op, next] : llvm::zip(context->ops, context->signedFactor())) {
    if (spellingOf(op) == "/")
      return leftOut(lexemeOf(op).location, "'/' gives a real number, so write 'div': reals");
    result =
        combined(op, locationOf(context->factor()).through(locationOf(next)), std::move(result),
                 withSign(next->sign, locationOf(next), factor(next->factor())));
  }
  return withSign(context->sign, locationOf(context), std::move(result));
}

ast::Expr PascalReader::factor(Iso::FactorContext *context) {
  Location location = locationOf(context);
  std::string first = wordOf(context->kind);
  if (context->Number())
    return number(context->start);
  if (context->Text())
    return {.kind = Form::Text,
            .location = location,
            .path = {{{file.keep(unquotePascal(spellingOf(context->start))), location, true}}}};
  if (context->place())
    return place(context->place());
  if (first == "(")
    return expression(context->expression());
  if (first == "not")
    return unaryNode(Operator::Not, location, factor(context->factor()));
  if (first == "[")
    return members(context->members(), location);
  if (first == "exist") {
    std::vector<ast::Binding> domain = bindings(context->domain()->field());
    return exists(domain, factor(context->factor()), location);
  }
  ast::Expr call = makeNode(Form::Call, location, arguments(context->arguments()));
  call.path = {{name(context->id())}};
  return call;
}

ast::Expr PascalReader::exists(llvm::ArrayRef<ast::Binding> domain, ast::Expr condition,
                               Location location) {
  for (const ast::Binding &variable : llvm::reverse(domain)) {
    condition = makeNode(Form::Exists, location, moved(ast::Expr(variable.type), condition));
    condition.path = {{variable.name}};
  }
  return condition;
}

ast::Expr PascalReader::number(const antlr4::Token *token) {
  const Lexeme &lexeme = lexemeOf(token);
  int64_t value = 0;
  if (!lexeme.spelling.getAsInteger(10, value))
    return {.kind = Form::Number, .location = lexeme.location, .value = value};
  if (lexeme.spelling.find_first_of(".eE") != llvm::StringRef::npos)
    return leftOut(lexeme.location, "real numbers");
  diags.report(diag::Syntax, lexeme.location, "'{}' is not a whole number that fits in 64 bits",
               lexeme.spelling.take_front(40));
  return {Form::Invalid, lexeme.location};
}

ast::Expr PascalReader::indexed(ast::Expr base, Iso::IndicesContext *context) {
  Location location = base.location.through(locationOf(context));
  for (Iso::ExpressionContext *index : context->expression())
    base = makeNode(Form::Index, location, moved(base, expression(index)));
  return base;
}

ast::Expr PascalReader::place(Iso::PlaceContext *context) {
  ast::Expr result = ast::Expr::naming(name(context->id()));
  for (Iso::SuffixContext *suffix : context->suffix()) {
    if (suffix->indices()) {
      result = indexed(std::move(result), suffix->indices());
    } else if (suffix->id()) {
      result =
          makeNode(Form::Member, locationOf(context).through(locationOf(suffix)), moved(result));
      result.path = {{name(suffix->id())}};
    } else {
      leftOut(locationOf(suffix), "pointers");
      file.isAbandoned = true;
    }
  }
  return result;
}

ast::Expr PascalReader::range(const std::vector<Iso::SumContext *> &bounds) {
  if (bounds.size() == 1)
    return sum(bounds.front());
  return makeNode(Form::Range, locationOf(bounds.front()).through(locationOf(bounds.back())),
                  readEach(bounds, [&](auto *each) { return sum(each); }));
}

ast::Expr PascalReader::members(Iso::MembersContext *context, Location location) {
  return makeNode(Form::Braces, location,
                  context
                      ? readEach(context->member(), [&](auto *each) { return range(each->sum()); })
                      : moved());
}

std::vector<ast::Expr> PascalReader::arguments(Iso::ArgumentsContext *context) {
  if (!context)
    return {};
  return readEach(context->argument(), [&](Iso::ArgumentContext *each) {
    return each->expression(1) ? leftOut(locationOf(each), "field widths, like files,")
                               : expression(each->expression(0));
  });
}

} // namespace ambit
