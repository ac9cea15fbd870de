#include "Parse/Syntax/CodeReader.h"

#include "Parse/AstBuilder.h"
#include "Parse/Syntax/MemberParser.h"

#include <llvm/ADT/StringSwitch.h>

#include <cmath>

namespace ambit {
namespace {

/// In `a, b: bool`, a name that stands alone takes the type that follows.
std::vector<ast::Binding> shareTypes(std::vector<ast::Binding> bindings) {
  for (size_t at = bindings.size(); at-- > 1;)
    if (ast::Binding &earlier = bindings[at - 1]; !earlier.type && !earlier.value)
      earlier.type = bindings[at].type;
  return bindings;
}

} // namespace

const Lexicon &ambitLexicon() {
  static const Lexicon known = [] {
    Lexicon lexicon{Rules::Word, Rules::QuotedName, Rules::Text, Rules::Number, EndOfInput};
    addFixedTokens(Rules(nullptr), lexicon);
    lexicon.plainBracket = Rules::PlainBracket;
    return lexicon;
  }();
  return known;
}

Operator operatorOf(const Rules::ExpressionContext *context) {
  llvm::StringRef text = spellingOf(context->op);
  return text == "in" ? Operator::Less : ast::operatorSpelled(text);
}

ast::Name CodeReader::name(const antlr4::Token *token) {
  const Lexeme &lexeme = lexemeOf(token);
  if (lexeme.type != Rules::Text && lexeme.type != Rules::QuotedName)
    return {lexeme.spelling, lexeme.location};
  return {file.keep(unquote(diags, lexeme)), lexeme.location, true};
}

ast::Name CodeReader::name(const antlr4::ParserRuleContext *context) {
  return context ? name(context->start) : ast::Name();
}

ast::Path CodeReader::path(Rules::PathContext *context) {
  ast::Path result{{name(context->name())}, context->absolute != nullptr};
  for (Rules::PathStepContext *step : context->pathStep()) {
    addSubscript(step->expression(), result);
    result.names.push_back(name(step->name()));
  }
  return result;
}

ast::Path CodeReader::path(Rules::StatePathContext *context) {
  ast::Path result = path(context->path());
  addSubscript(context->expression(), result);
  return result;
}

void CodeReader::addSubscript(Rules::ExpressionContext *index, ast::Path &path) {
  if (!index)
    return;
  path.subscripts.resize(path.names.size());
  path.subscripts.back() = expression(index);
}

ast::Expr CodeReader::number(const antlr4::Token *token, const antlr4::Token *minus) {
  Location location = lexemeOf(minus ? minus : token).location.through(lexemeOf(token).location);
  std::optional<uint64_t> size = magnitudeOf(diags, lexemeOf(token));
  if (size && *size <= uint64_t{INT64_MAX} + (minus != nullptr))
    return {.kind = Form::Number,
            .location = location,
            .value = static_cast<int64_t>(minus ? 0 - *size : *size),
            .isHexadecimal = spellingOf(token).starts_with_insensitive("0x")};
  if (size)
    diags.report(diag::TooLarge, location, "'{}' does not fit in 64 bits", spellingOf(token));
  return {Form::Invalid, location};
}

ast::Expr CodeReader::reference(const antlr4::ParserRuleContext *context) {
  return {.kind = Form::Name, .location = locationOf(context), .path = {{name(context)}}};
}

ast::Expr CodeReader::expression(Rules::ExpressionContext *context) {
  if (!context)
    return {};
  // The parser does not limit the depth of `a + b + ...`, so that is walked without recursion.
  llvm::SmallVector<Rules::ExpressionContext *> operations;
  for (; context->left; context = context->left)
    operations.push_back(context);
  ast::Expr result = operand(context->operand());
  for (Rules::ExpressionContext *each : llvm::reverse(operations))
    result = operation(each, std::move(result));
  return result;
}

ast::Expr CodeReader::operation(Rules::ExpressionContext *context, ast::Expr left) {
  if (context->ifTrue)
    return makeNode(Form::Conditional, locationOf(context),
                    moved(left, expression(context->ifTrue), expression(context->ifFalse)));
  ast::Expr result = makeNode(spellingOf(context->op) == "in" ? Form::Contains : Form::Binary,
                              locationOf(context), moved(left, expression(context->right)));
  result.op = operatorOf(context);
  return result;
}

ast::Expr CodeReader::operand(Rules::OperandContext *context) {
  llvm::ArrayRef<antlr4::Token *> prefixes = context->prefixes;
  Rules::PrimaryContext *base = context->primary();
  bool isNegativeNumber = base->start->getType() == Rules::Number && !prefixes.empty() &&
                          spellingOf(prefixes.back()) == "-";
  ast::Expr result = withSuffixes(
      isNegativeNumber ? number(base->start, prefixes.back()) : primary(base), context->suffix());
  for (antlr4::Token *prefix : llvm::reverse(prefixes.drop_back(isNegativeNumber))) {
    result = makeNode(Form::Unary, lexemeOf(prefix).location.through(locationOf(context)),
                      moved(result));
    result.op = ast::operatorSpelled(spellingOf(prefix), Operator::Negate);
  }
  return result;
}

ast::Expr CodeReader::withSuffixes(ast::Expr base,
                                   const std::vector<Rules::SuffixContext *> &suffixes) {
  for (Rules::SuffixContext *suffix : suffixes) {
    Location location = base.location.through(locationOf(suffix));
    if (Rules::ExpressionContext *index = suffix->expression()) {
      base = makeNode(Form::Index, location, moved(base, expression(index)));
    } else {
      base = makeNode(Form::Member, location, moved(base));
      base.path = {{name(suffix->name())}};
    }
  }
  return base;
}

ast::Expr CodeReader::place(Rules::PlaceContext *context) {
  return withSuffixes(reference(context->valueName()), context->suffix());
}

ast::Expr CodeReader::primary(Rules::PrimaryContext *context) {
  Location location = locationOf(context);
  llvm::StringRef first = spellingOf(context->start);
  if (context->start->getType() == Rules::Number)
    return number(context->start);
  if (context->start->getType() == Rules::Text)
    return {.kind = Form::Text, .location = location, .path = {{name(context)}}};
  if (first == "true" || first == "false")
    return {.kind = Form::Bool, .location = location, .value = first == "true"};
  if (first == "...")
    return {Form::Unbound, location};
  if (Rules::QuantifierContext *bound = context->quantifier()) {
    ast::Name variable = name(bound->name());
    ast::Expr exists =
        makeNode(Form::Exists, location,
                 moved(type(bound->type(), variable), expression(context->expression())));
    exists.path = {{variable}};
    return exists;
  }
  if (first == "in")
    return {.kind = Form::InState, .location = location, .path = path(context->statePath())};
  if (first == "not_yet")
    return makeNode(Form::NotYet, location, moved(pattern(context->pattern())));
  if (first == "[" || first == "{")
    return makeNode(first == "[" ? Form::Brackets : Form::Braces, location,
                    elements(context->elements()));
  if (first == "(") {
    ast::Expr inner = expression(context->expression());
    if (!context->type())
      return inner;
    return makeNode(Form::Typed, location, moved(inner, type(context->type(), {"value"})));
  }
  if (!context->arguments())
    return reference(context);
  ast::Expr call = makeNode(Form::Call, location, arguments(context->arguments()));
  call.path = {{name(context)}};
  return call;
}

std::vector<ast::Expr> CodeReader::elements(Rules::ElementsContext *context) {
  if (!context)
    return {};
  return readEach(context->element(), [&](Rules::ElementContext *element) {
    ast::Expr value = expression(element->expression());
    if (!element->name())
      return value;
    ast::Expr labelled = makeNode(Form::Labelled, locationOf(element), moved(value));
    labelled.path = {{name(element->name())}};
    return labelled;
  });
}

std::vector<ast::Expr> CodeReader::arguments(Rules::ArgumentsContext *context) {
  if (!context)
    return {};
  return readEach(context->expression(), [&](auto *each) { return expression(each); });
}

ast::Expr CodeReader::pattern(Rules::PatternContext *context) {
  auto argument = [&](Rules::StatePathContext *each) {
    return ast::Expr{.kind = Form::Name, .location = locationOf(each), .path = path(each)};
  };
  return {.kind = Form::Pattern,
          .location = locationOf(context),
          .path = path(context->event),
          .operands = readEach(context->parts, argument)};
}

ast::Expr CodeReader::delay(Rules::DelayContext *context) {
  if (!context)
    return {};
  return context->Number()      ? number(context->start)
         : context->valueName() ? reference(context)
                                : expression(context->expression());
}

void CodeReader::readWindow(Rules::WindowContext *context, ast::Transition &transition) {
  transition.delay = delay(context->delay(0));
  transition.latest = delay(context->delay(1));
}

ast::Invariant CodeReader::invariant(Rules::InvariantContext *context) {
  return {name(context->name()), expression(context->expression()),
          annotations(context->annotation())};
}

std::vector<ast::Annotation>
CodeReader::annotations(const std::vector<Rules::AnnotationContext *> &list) {
  auto value = [&](Rules::AnnotationValueContext *context) {
    ast::Annotation::Value result{name(context->stop)};
    double number = 0;
    if (context->Number() && !result.text.text.getAsDouble(number) && std::isfinite(number))
      result.number = context->minus ? -number : number;
    result.text.location = locationOf(context);
    return result;
  };
  return readEach(list, [&](Rules::AnnotationContext *each) {
    return ast::Annotation{name(each->name()), readEach(each->annotationValue(), value)};
  });
}

ast::Block CodeReader::block(Rules::BlockContext *context) {
  ast::Block result;
  if (context)
    for (Rules::StatementContext *statement : context->statement())
      addStatement(statement, result);
  return result;
}

ast::Block CodeReader::body(Rules::BodyContext *context) {
  ast::Block result = block(context->block());
  if (context->statement())
    addStatement(context->statement(), result);
  return result;
}

void CodeReader::addStatement(Rules::StatementContext *context, ast::Block &block) {
  llvm::StringRef keyword = spellingOf(context->kind);
  if (keyword == "var" || keyword == "const") {
    for (ast::Binding &local : bindings(context->binding()))
      block.push_back({.kind = StmtKind::Declare,
                       .location = local.name.location,
                       .subject = {{local.name}},
                       .type = std::move(local.type),
                       .isConstant = keyword == "const",
                       .operands = local.value ? moved(local.value) : moved()});
    return;
  }
  ast::Stmt &stmt = block.emplace_back();
  stmt.location = locationOf(context);
  if (context->kind) {
    readKeywordStatement(context, stmt);
  } else if (context->op) {
    readAssignment(context, stmt);
  } else {
    stmt.isProse = context->Text();
    stmt.kind = stmt.isProse ? StmtKind::Emit : StmtKind::Call;
    stmt.subject = {{name(context)}};
    stmt.operands = arguments(context->arguments());
  }
}

void CodeReader::readKeywordStatement(Rules::StatementContext *context, ast::Stmt &stmt) {
  stmt.kind = llvm::StringSwitch<StmtKind>(spellingOf(context->kind))
                  .Case("if", StmtKind::If)
                  .Case("while", StmtKind::While)
                  .Case("for", StmtKind::For)
                  .Case("either", StmtKind::Either)
                  .Case("emit", StmtKind::Emit)
                  .Case("send", StmtKind::Send)
                  .Case("cancel", StmtKind::Cancel)
                  .Case("all", StmtKind::All)
                  .Case("forone", StmtKind::ForOne)
                  .Case("output", StmtKind::Output)
                  .Case("fail", StmtKind::Fail)
                  .Case("...", StmtKind::Unbound)
                  .Case("return", StmtKind::Return)
                  .Default(structureStatement(spellingOf(context->kind)));
  if (context->path())
    stmt.subject = path(context->path());
  stmt.operands = context->expression() ? moved(expression(context->expression()))
                                        : arguments(context->arguments());
  stmt.delay = delay(context->delay());
  for (auto [position, each] : llvm::enumerate(context->place()))
    stmt.operands.insert(stmt.operands.begin() + position, place(each));
  if (stmt.kind == StmtKind::Init)
    stmt.subject = {{name(context->name())}};
  else
    stmt.tag = name(context->name());
  if (Rules::QuantifierContext *bound = context->quantifier()) {
    stmt.subject = {{name(bound->name())}};
    stmt.type = type(bound->type(), stmt.subject.names.front());
  }
  if (context->loop())
    readLoop(context->loop(), stmt);
  stmt.blocks = stmt.kind == StmtKind::Either
                    ? readEach(context->block(), [&](auto *each) { return block(each); })
                    : readEach(context->body(), [&](auto *each) { return body(each); });
  if (stmt.kind == StmtKind::If || stmt.kind == StmtKind::ForOne)
    stmt.blocks.resize(2);
}

void CodeReader::readLoop(Rules::LoopContext *context, ast::Stmt &stmt) {
  stmt.subject = {{name(context->name())}};
  stmt.type = type(context->type(), stmt.subject.names.front());
  Rules::BoundsContext *bounds = context->bounds();
  if (!bounds)
    return;
  if (spellingOf(bounds->direction) == "downto")
    stmt.kind = StmtKind::ForDown;
  if (bounds->direction)
    stmt.operands = readEach(bounds->expression(), [&](auto *each) { return expression(each); });
  else if (stmt.type)
    diags.report(diag::Syntax, locationOf(bounds), "expected two bounds, as in '0..9'");
  else
    stmt.type = expression(bounds->expression(0));
}

void CodeReader::readAssignment(Rules::StatementContext *context, ast::Stmt &stmt) {
  llvm::StringRef op = spellingOf(context->op);
  ast::Expr one{.kind = Form::Number, .location = lexemeOf(context->op).location, .value = 1};
  stmt.operands = moved(place(context->place(0)),
                        context->expression() ? expression(context->expression()) : one);
  stmt.kind = op == "=" ? StmtKind::Assign : StmtKind::Update;
  if (stmt.kind == StmtKind::Update)
    stmt.op = ast::operatorSpelled(op.drop_back());
}

ast::Expr CodeReader::type(Rules::TypeContext *context, const ast::Name &owner) {
  if (!context)
    return {};
  Location location = locationOf(context);
  if (std::optional<ast::Declaration> declared = inlineDefinition(context)) {
    unsigned uses = ++inlineTypes[owner.text];
    ast::Name made{
        file.keep(fmt::format("{}_type{}", owner.text, uses > 1 ? std::to_string(uses) : "")),
        location};
    declared->name = made;
    scope->declarations.push_back(std::move(*declared));
    return {.kind = Form::Name, .location = location, .path = {{made}}};
  }
  if (spellingOf(context->kind) == "list")
    return makeNode(Form::ListOf, location,
                    moved(expression(context->expression(0)), type(context->type(0), owner)));
  if (context->kind)
    return makeNode(spellingOf(context->kind) == "set" ? Form::SetOf : Form::ArrayOf, location,
                    readEach(context->type(), [&](auto *each) { return type(each, owner); }));
  auto bounds = readEach(context->expression(), [&](auto *each) { return expression(each); });
  return bounds.size() == 1 ? std::move(bounds[0])
                            : makeNode(Form::Range, location, std::move(bounds));
}

std::optional<ast::Declaration> CodeReader::inlineDefinition(Rules::TypeContext *context) {
  if (context->enumerators() || context->fields())
    return definition(context->enumerators(), context->fields());
  if (spellingOf(context->start) != "{")
    return std::nullopt;
  // `{Red, Green}` has been parsed as a set.
  ast::Expr listed = expression(context->expression(0));
  if (listed.kind != Form::Braces || listed.operands.empty() || context->expression(1))
    return std::nullopt;
  ast::Declaration declared{{}, Declares::Enum};
  for (const ast::Expr &member : listed.operands) {
    if (member.kind != Form::Name)
      return std::nullopt;
    declared.members.push_back({member.name()});
  }
  return declared;
}

ast::Declaration CodeReader::definition(Rules::EnumeratorsContext *enumerators,
                                        Rules::FieldsContext *record) {
  ast::Declaration declared{{}, record ? Declares::Record : Declares::Enum};
  declared.members =
      record ? fields(record->field())
             : readEach(enumerators->name(), [&](auto *each) { return ast::Binding{name(each)}; });
  return declared;
}

std::vector<ast::Binding> CodeReader::fields(const std::vector<Rules::FieldContext *> &contexts) {
  return shareTypes(readEach(contexts, [&](auto *each) { return field(each); }));
}

ast::Binding CodeReader::field(Rules::FieldContext *context) {
  ast::Name declared = name(context->name());
  return {declared, type(context->type(), declared)};
}

std::vector<ast::Binding>
CodeReader::bindings(const std::vector<Rules::BindingContext *> &contexts) {
  return shareTypes(readEach(contexts, [&](Rules::BindingContext *each) {
    ast::Name declared = name(each->name());
    return ast::Binding{declared, type(each->type(), declared), expression(each->expression())};
  }));
}

std::vector<ast::Binding> CodeReader::parameters(Rules::ParametersContext *context) {
  if (!context)
    return {};
  return shareTypes(readEach(context->parameter(), [&](Rules::ParameterContext *each) {
    ast::Binding parameter = field(each->field());
    parameter.isReference = each->isReference;
    return parameter;
  }));
}

void CodeReader::declare(Rules::DeclarationContext *context) {
  if (Rules::ValuesContext *values = context->values()) {
    llvm::StringRef keyword = spellingOf(values->kind);
    for (ast::Binding &binding : bindings(values->binding()))
      scope->declarations.push_back({std::move(binding),
                                     keyword == "const"    ? Declares::Constant
                                     : keyword == "sensor" ? Declares::Sensor
                                                           : Declares::Variable,
                                     {},
                                     {},
                                     {},
                                     false,
                                     /*isModuleVariable=*/keyword == "modvar"});
  } else if (context->strings()) {
    for (antlr4::tree::TerminalNode *text : context->strings()->Text())
      scope->declarations.push_back({{name(text->getSymbol())}, Declares::String});
  } else if (context->events()) {
    declare(context->events());
  } else if (context->routine()) {
    declare(context->routine());
  } else {
    declare(context->typeDeclaration());
  }
}

void CodeReader::declare(Rules::EventsContext *context) {
  llvm::StringRef keyword = spellingOf(context->kind);
  Declares kind = keyword == "input"    ? Declares::Input
                  : keyword == "output" ? Declares::Output
                                        : Declares::Event;
  for (Rules::SignatureContext *each : context->signature())
    scope->declarations.push_back(
        {{name(each->event)}, kind, name(each->port), parameters(each->parameters())});
}

void CodeReader::declare(Rules::TypeDeclarationContext *context) {
  ast::Name declaredName = name(context->name());
  if (context->isOpaque)
    return scope->declarations.push_back({{declaredName}, Declares::Opaque});
  std::optional<ast::Declaration> declared =
      context->type() ? inlineDefinition(context->type())
                      : definition(context->enumerators(), context->fields());
  if (!declared)
    declared = {{{}, type(context->type(), declaredName)}, Declares::Alias};
  declared->name = declaredName;
  scope->declarations.push_back(std::move(*declared));
}

void CodeReader::declare(Rules::RoutineContext *context) {
  ast::Name declaredName = name(context->name());
  ast::Declaration routine{{declaredName, type(context->type(), declaredName)},
                           context->type() ? Declares::Function : Declares::Procedure};
  routine.isPure = context->isPure;
  routine.members = parameters(context->parameters());
  routine.body = block(context->block());
  if (Rules::ExpressionContext *result = context->expression())
    routine.body.push_back({.kind = StmtKind::Return,
                            .location = locationOf(result),
                            .operands = moved(expression(result))});
  scope->declarations.push_back(std::move(routine));
}

} // namespace ambit
