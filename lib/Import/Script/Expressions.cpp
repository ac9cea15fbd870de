// Expressions, with ECMAScript's conversions spelled out.
#include "Import/Script/Translator.h"

namespace ambit {
namespace {

using enum Sort::Kind;

Typed numeric(ast::Expr expr) { return {std::move(expr), {Int}}; }
Typed logical(ast::Expr expr, Location at) {
  return {expr ? std::move(expr) : ast::boolean(true, at), {Bool}};
}

/// Whether it is a literal that an undefined variable does not hold in its place.
bool isNonZeroLiteral(const ast::Expr &expr) {
  using Shape = ast::Expr::Kind;
  return expr.kind == Shape::Text
             ? !expr.name().text.empty()
             : (expr.kind == Shape::Number || expr.kind == Shape::Bool) && expr.value != 0;
}

} // namespace

Typed Translator::value(const Script &node, const Sort &hint) {
  Location at = node.location;
  if (known.isSurvey())
    return {ast::number(0, at)};
  if (std::optional<Typed> own = special(node, hint))
    return std::move(*own);
  switch (node.kind) {
  case Script::Kind::Number:
    largestNumber = std::max(largestNumber, node.number);
    return numeric(ast::number(node.number, at));
  case Script::Kind::Bool: return logical(ast::boolean(node.number != 0, at), at);
  case Script::Kind::Text: return literal(node.text, at);
  case Script::Kind::Name:
  case Script::Kind::Member: return reference(node, hint);
  case Script::Kind::Index:
    return spelling == Spelling::EcmaScript ? elementOrUndefined(node) : element(node);
  case Script::Kind::Array: return array(node);
  case Script::Kind::Unary: return unary(node);
  case Script::Kind::Binary: return binary(node);
  case Script::Kind::Conditional: return choice(node, hint);
  case Script::Kind::Call: return call(node, hint);
  case Script::Kind::Unread: refuse(at, node.problem);
  default: refuse(at, "an object as a value");
  }
}

ast::Expr Translator::condition(const Script &node) {
  Location at = node.location;
  if (node.kind == Script::Kind::Binary && (node.text == "&&" || node.text == "||")) {
    ast::Expr left = condition(node.parts[0]);
    return ast::binary(ast::operatorSpelled(node.text), std::move(left), condition(node.parts[1]));
  }
  return asCondition(value(node), at);
}

ast::Expr Translator::asCondition(Typed typed, Location at) {
  if (typed.slot)
    known.learn(*typed.slot, TypeSlot::Tested);
  if (typed.sort.length != 0 || !typed.sort.isKnown())
    return presenceOf(typed);
  if (typed.sort.kind == Bool)
    return std::move(typed.expr);
  return ast::binary(Operator::NotEqual, std::move(typed.expr), defaultOf(typed.sort, at));
}

ast::Expr Translator::integer(const Script &node) {
  return asOperand(value(node, {Int}), node.location);
}

ast::Expr Translator::asOperand(Typed typed, Location at) {
  if (typed.slot)
    known.learn(*typed.slot, TypeSlot::Operand);
  return asInteger(std::move(typed), at);
}

ast::Expr Translator::asInteger(Typed typed, Location at) {
  if (typed.slot)
    known.learn(*typed.slot, Sort{Int});
  if (typed.sort.is(Bool))
    return ast::conditional(std::move(typed.expr), ast::number(1, at), ast::number(0, at));
  if (!typed.sort.is(Int) && typed.sort.kind != Unknown)
    refuse(at, fmt::format("{} in place of a number", typed.sort.noun()));
  return std::move(typed.expr);
}

/// Copies of copies would grow exponentially.
ast::Expr Translator::repeat(const ast::Expr &expr) {
  constexpr size_t MaxRepeatedNodes = 200;
  if (ast::sizeOf(expr) > MaxRepeatedNodes)
    refuse(expr.location, "so large an expression here");
  return expr;
}

Typed Translator::reference(const Script &node, const Sort &hint) {
  Location at = node.location;
  std::string name = node.dottedName();
  if (auto argument = arguments.find(name); argument != arguments.end()) {
    repeat(argument->second.expr);
    return argument->second;
  }
  if (name == "undefined" || name == "null")
    return undefined(at, name == "null" ? TypeSlot::MayBeNull : TypeSlot::MayBeUndefined);
  if (node.kind == Script::Kind::Member && node.text == "length") {
    Sort whole = value(node.parts[0]).sort;
    if (whole.length == 0 && whole.kind != Unknown)
      refuse(at, "the length of anything but an array");
    return numeric(ast::number(whole.length, at));
  }
  if (name.empty() || arguments.contains(llvm::StringRef(name).split('.').first.str()))
    refuse(at, fmt::format("the property '{}' of this", node.text));
  TypeSlot &variable = variableNamed(name, at);
  checkTracked(variable, at);
  if (!known.fieldsOf(variable.name).empty())
    refuse(at, fmt::format("the object '{}' as a value", name));
  if (!variable.has(TypeSlot::Assigned))
    known.learn(variable, hint);
  return read(variable, at);
}

Typed Translator::element(const Script &node) {
  Typed whole = value(node.parts[0]);
  if (whole.sort.length == 0 && whole.sort.kind != Unknown)
    refuse(node.location, "an index into anything but an array");
  whole.sort.length = 0;
  return {ast::indexed(std::move(whole.expr), integer(node.parts[1])), whole.sort, nullptr,
          whole.traits & TypeSlot::AnyString, whole.strings};
}

Typed Translator::elementOrUndefined(const Script &node) {
  Location at = node.location;
  Typed typed = element(node);
  const ast::Expr &array = typed.expr.operands[0], &index = typed.expr.operands[1];
  const TypeSlot *variable =
      array.kind == ast::Expr::Kind::Name ? known.findVariable(array.name().text.str()) : nullptr;
  auto length = static_cast<int64_t>(variable ? variable->sort.length : array.operands.size());
  bool isInside = index.kind == ast::Expr::Kind::Number && index.value >= 0 && index.value < length;
  if (isInside || (!variable && array.kind != ast::Expr::Kind::Brackets) || length == 0)
    return typed;
  if (index.kind == ast::Expr::Kind::Number)
    return undefined(at);
  typed.presence =
      ast::allOf({ast::binary(Operator::GreaterEqual, repeat(index), ast::number(0, at)),
                  ast::binary(Operator::Less, index, ast::number(length, at))});
  typed.expr = ast::conditional(typed.presence, typed.expr, defaultOf(typed.sort, at));
  typed.traits |= TypeSlot::MayBeUndefined;
  return typed;
}

Typed Translator::array(const Script &node) {
  if (node.parts.empty())
    refuse(node.location, "an array that grows");
  Typed result{{.kind = ast::Expr::Kind::Brackets, .location = node.location}};
  for (const Script &part : node.parts) {
    Typed item = value(part, result.sort);
    if (item.sort.length != 0 || item.sort.kind == Nothing ||
        (result.sort.isKnown() && item.sort.isKnown() && item.sort != result.sort))
      refuse(part.location, "an array of anything but plain values of one type");
    if (item.sort.isKnown())
      result.sort = item.sort;
    result.traits |= item.traits & TypeSlot::AnyString;
    result.strings.merge(item.strings);
    result.expr.operands.push_back(std::move(item.expr));
  }
  result.sort.length = result.sort.isKnown() ? node.parts.size() : 0;
  return result;
}

Typed Translator::unary(const Script &node) {
  Location at = node.location;
  if (node.text == "typeof")
    return typeOf(node.parts[0]);
  if (node.text == "!")
    return logical(ast::negation(condition(node.parts[0]), at), at);
  ast::Expr operand = integer(node.parts[0]);
  if (node.text == "+")
    return numeric(std::move(operand));
  if (node.text == "-" && operand.kind == ast::Expr::Kind::Number)
    return numeric(ast::number(-operand.value, at));
  if (node.text == "~" && spelling == Spelling::EcmaScript)
    operand = toInt32(std::move(operand));
  return numeric({.kind = ast::Expr::Kind::Unary,
                  .location = at,
                  .op = node.text == "-" ? Operator::Negate : Operator::Complement,
                  .operands = {std::move(operand)}});
}

Typed Translator::typeOf(const Script &node) {
  Location at = node.location;
  Typed operand;
  try {
    operand = value(node);
  } catch (const Untranslatable &problem) {
    // This is how ECMAScript asks whether a name exists.
    if (problem.reason != Untranslatable::Reason::Fails || node.kind != Script::Kind::Name)
      throw;
    return literal("undefined", at);
  }
  if (operand.traits & TypeSlot::MayBeNull)
    refuse(at, "the type of something that may be null");
  Typed result = literal(operand.sort.length != 0  ? "object"
                         : operand.sort.is(Bool)   ? "boolean"
                         : operand.sort.is(String) ? "string"
                                                   : "number",
                         at);
  result.expr = ast::conditional(presenceOf(operand), result.expr, draft.text("undefined", at));
  result.strings.insert("undefined");
  return result;
}

/// Each of the two gives its sort to the other, if that has none.
std::pair<Typed, Typed> Translator::alike(const Script &left, const Script &right,
                                          const Sort &hint) {
  Typed first = value(left, hint);
  Typed second = value(right, first.sort.isKnown() ? first.sort : hint);
  if (first.slot && !first.slot->has(TypeSlot::Assigned))
    known.learn(*first.slot, second.sort);
  if (second.slot && !second.slot->has(TypeSlot::Assigned))
    known.learn(*second.slot, first.sort);
  return {std::move(first), std::move(second)};
}

Typed Translator::binary(const Script &node) {
  Location at = node.location;
  const std::string &op = node.text;
  if (op.starts_with("==") || op.starts_with("!="))
    return equality(node);
  if (op == "+")
    return sum(node);
  if (op == "**")
    return power(node.parts[0], node.parts[1]);
  if (op == "/" && spelling == Spelling::EcmaScript)
    refuse(at, "'/', which gives fractions, outside Math.floor or Math.trunc");
  if (spelling == Spelling::EcmaScript &&
      llvm::is_contained({"&", "|", "^", "<<", ">>", ">>>"}, op)) {
    ast::Expr left = integer(node.parts[0]);
    return numeric(bitOperation(op, std::move(left), integer(node.parts[1])));
  }
  Operator meant = ast::operatorSpelled(op);
  auto [left, right] = alike(node.parts[0], node.parts[1], {isLogical(meant) ? Bool : Int});
  if (isLogical(meant)) {
    for (const Typed *side : {&left, &right})
      if (side->sort.isKnown() && !side->sort.is(Bool))
        refuse(at, fmt::format("'{}' as a choice between values", op));
    return logical(ast::binary(meant, std::move(left.expr), std::move(right.expr)), at);
  }
  // Every comparison with `undefined` is false.
  std::vector<ast::Expr> conditions;
  for (const Typed *side : {&left, &right})
    if (isComparison(meant) && side->traits & TypeSlot::MayBeUndefined)
      conditions.push_back(presenceOf(*side));
  if (!isComparison(meant))
    return numeric(
        ast::binary(meant, asOperand(std::move(left), at), asOperand(std::move(right), at)));
  if (!left.sort.is(Enum) || left.sort != right.sort) {
    left.expr = asInteger(left, at);
    right.expr = asInteger(right, at);
  }
  conditions.push_back(ast::binary(meant, std::move(left.expr), std::move(right.expr)));
  return logical(ast::allOf(std::move(conditions)), at);
}

Typed Translator::equality(const Script &node) {
  Location at = node.location;
  bool isStrict = node.text.size() == 3, isNegated = node.text.front() == '!';
  auto [left, right] = alike(node.parts[0], node.parts[1]);
  if (left.sort.kind == Nothing)
    std::swap(left, right);
  auto answer = [&](ast::Expr equal) {
    return logical(isNegated ? ast::negation(std::move(equal), at) : std::move(equal), at);
  };
  if (right.sort.kind == Nothing) {
    unsigned absences = left.traits & TypeSlot::Absences;
    if (isStrict && absences == TypeSlot::Absences)
      refuse(at, "the difference between null and undefined");
    return answer(isStrict && absences != right.traits ? ast::boolean(false, at)
                                                       : ast::negation(presenceOf(left), at));
  }
  if (left.sort.length != 0 || right.sort.length != 0)
    refuse(at, "a comparison with an array");
  std::vector<ast::Expr> equal, absent;
  if (!isNonZeroLiteral(left.expr) && !isNonZeroLiteral(right.expr))
    for (const Typed *side : {&left, &right}) {
      equal.push_back(presenceOf(*side));
      absent.push_back(ast::negation(equal.back(), at));
    }
  if (left.sort != right.sort && left.sort.isKnown() && right.sort.isKnown()) {
    if (isStrict)
      return answer(ast::boolean(false, at));
    left.expr = asInteger(left, at);
    right.expr = asInteger(right, at);
  }
  if (!ast::allOf(equal))
    return logical(ast::binary(isNegated ? Operator::NotEqual : Operator::Equal,
                               std::move(left.expr), std::move(right.expr)),
                   at);
  equal.push_back(ast::binary(Operator::Equal, std::move(left.expr), std::move(right.expr)));
  return answer(ast::anyOf({ast::allOf(std::move(equal)), ast::allOf(std::move(absent))}, at));
}

Typed Translator::sum(const Script &node) {
  Location at = node.location;
  Typed left = value(node.parts[0]), right = value(node.parts[1]);
  if (left.expr.kind == ast::Expr::Kind::Text && right.expr.kind == ast::Expr::Kind::Text)
    return literal(left.expr.name().text.str() + right.expr.name().text.str(), at);
  if (left.sort.kind == String || right.sort.kind == String)
    refuse(at, "a string that is put together while the model runs");
  return numeric(
      ast::binary(Operator::Add, asOperand(std::move(left), at), asOperand(std::move(right), at)));
}

Typed Translator::power(const Script &base, const Script &exponent) {
  constexpr int64_t MaxExponent = 16;
  if (exponent.kind != Script::Kind::Number || exponent.number < 1 || exponent.number > MaxExponent)
    refuse(exponent.location, fmt::format("an exponent other than 1 to {}", MaxExponent));
  ast::Expr factor = integer(base), product = factor;
  for (int64_t count = 1; count < exponent.number; ++count)
    product = ast::binary(Operator::Multiply, std::move(product), repeat(factor));
  return numeric(std::move(product));
}

Typed Translator::choice(const Script &node, const Sort &hint) {
  ast::Expr test = condition(node.parts[0]);
  auto [first, second] = alike(node.parts[1], node.parts[2], hint);
  if (first.sort != second.sort && first.sort.kind != Unknown && second.sort.kind != Unknown)
    refuse(node.location, "a choice between values of two types");
  first.strings.merge(second.strings);
  ast::Expr presence;
  if (first.presence || second.presence)
    presence = ast::conditional(repeat(test), presenceOf(first), presenceOf(second));
  return {ast::conditional(std::move(test), std::move(first.expr), std::move(second.expr)),
          first.sort.isKnown() ? first.sort : second.sort,
          nullptr,
          first.traits | second.traits,
          first.strings,
          std::move(presence)};
}

Typed Translator::call(const Script &node, const Sort &hint) {
  std::string callee = node.parts[0].dottedName();
  if (std::optional<Typed> result = mathCall(node))
    return std::move(*result);
  if (node.parts.size() == 1 && node.parts[0].kind == Script::Kind::Member &&
      node.parts[0].text == "slice")
    return value(node.parts[0].parts[0]);
  if (!functions.contains(callee))
    refuse(node.location,
           fmt::format("a call of '{}'", callee.empty() ? node.parts[0].text : callee));
  Typed result;
  expand(node, [&](const Script &body) {
    if (body.parts.size() != 1 || body.parts[0].kind != Script::Kind::Return)
      refuse(node.location,
             fmt::format("the value of '{}', which is more than one 'return'", callee));
    result = value(body.parts[0].parts[0], hint);
  });
  return result;
}

std::optional<Typed> Translator::mathCall(const Script &node) {
  Location at = node.location;
  std::string callee = node.parts[0].dottedName();
  llvm::StringRef name = callee;
  llvm::ArrayRef<Script> given = llvm::ArrayRef(node.parts).drop_front();
  if ((!name.consume_front("Math.") && spelling == Spelling::EcmaScript) || given.empty())
    return std::nullopt;
  if (name == "pow" && given.size() == 2)
    return power(given[0], given[1]);
  if (name == "min" || name == "max" || (name == "abs" && given.size() == 1)) {
    auto better = [&](const ast::Expr &a, const ast::Expr &b) {
      Operator op = name == "min" ? Operator::Less : Operator::Greater;
      return ast::conditional(ast::binary(op, repeat(a), repeat(b)), a, b);
    };
    ast::Expr best = integer(given[0]);
    for (const Script &other : given.drop_front())
      best = better(best, integer(other));
    return numeric(name == "abs"
                       ? better(best, ast::binary(Operator::Subtract, ast::number(0, at), best))
                       : best);
  }
  if ((name != "floor" && name != "trunc") || given.size() != 1)
    return std::nullopt;
  if (given[0].kind != Script::Kind::Binary || given[0].text != "/")
    return numeric(integer(given[0]));
  ast::Expr top = integer(given[0].parts[0]), bottom = integer(given[0].parts[1]);
  if (name == "floor") {
    ast::Expr rest = ast::binary(Operator::Remainder, repeat(top), repeat(bottom));
    rest = ast::binary(Operator::Remainder, ast::binary(Operator::Add, rest, bottom), bottom);
    top = ast::binary(Operator::Subtract, top, rest);
  }
  return numeric(ast::binary(Operator::Divide, top, bottom));
}

} // namespace ambit
