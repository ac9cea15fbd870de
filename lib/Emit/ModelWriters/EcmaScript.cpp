#include "Emit/ModelWriters/EcmaScript.h"

#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/Names.h"
#include "IR/Print/CodePrinter.h"
#include "IR/Walk.h"
#include "Support/Text.h"

namespace ambit {
namespace {

constexpr llvm::StringLiteral TakenInEcmaScript =
    "In JSON Math _event _ioprocessors _name _sessionid _x arguments await break case catch class "
    "const continue debugger default delete do else enum eval export extends false finally for "
    "function if import in instanceof let new null return static super switch this throw true try "
    "typeof undefined var void while with yield";

/// Single quotes need no escape in an attribute.
std::string singleQuoted(llvm::StringRef text) {
  std::string quoted = quote(text);
  auto parts = llvm::split(llvm::StringRef(quoted).drop_front().drop_back(), '\'');
  return "'" + llvm::join(parts, "\\'") + "'";
}

std::string dottedIdentifier(llvm::StringRef name) {
  return joined(
      llvm::split(name, '.'),
      [](llvm::StringRef part) {
        bool isToken = !part.empty() &&
                       llvm::all_of(part, [](char c) { return llvm::isAlnum(c) || c == '-'; });
        return isToken ? part.str() : identifierFrom(part);
      },
      ".");
}

} // namespace

EcmaScriptPrinter::EcmaScriptPrinter(const Model &model) : model(model) {
  NamePool values, ids, received, sent;
  for (llvm::StringRef word : llvm::split(TakenInEcmaScript, ' '))
    values.claim(word);
  for (const Variable &variable : model.variables)
    variables.add(variable.storage == Storage::Bound ? ""
                                                     : values.claim(identifierFrom(variable.name)));
  for (const Routine &routine : model.routines)
    routines.add(values.claim(identifierFrom(routine.name)));
  for (const std::string &name : qualifiedStateNames(model))
    states.add(
        ids.claim(llvm::isDigit(name[0]) ? "_" + dottedIdentifier(name) : dottedIdentifier(name)));
  for (const Event &event : model.events) {
    std::string name = dottedIdentifier(portAndName(event.port, event.name));
    if (event.state)
      name = (event.kind == EventKind::Done      ? "done.state."
              : event.kind == EventKind::Entered ? "entered."
                                                 : "exited.") +
             states[event.state];
    events.add((event.kind == EventKind::Output ? sent : received).claim(name));
  }
}

std::string EcmaScriptPrinter::value(ExprId id, Precedence place) const {
  auto [text, binding] = bare(model[id]);
  return binding < place ? "(" + text + ")" : text;
}

std::string EcmaScriptPrinter::copy(ExprId id) const {
  bool isShared = !model[model[id].type].isScalar() && model[id].kind != ExprKind::Aggregate;
  if (TypeId element = model[model[id].type].element;
      isShared && element && model[element].isScalar())
    return value(id, Precedence::Postfix) + ".slice()";
  return isShared ? fmt::format("JSON.parse(JSON.stringify({}))", value(id)) : value(id);
}

std::string EcmaScriptPrinter::literal(TypeId id, int64_t scalar) const {
  const Type &type = model[id];
  switch (type.kind) {
  case TypeKind::Bool: return scalar != 0 ? "true" : "false";
  case TypeKind::Enum: return singleQuoted(type.enumerators[scalar]);
  case TypeKind::String: return singleQuoted(model.strings[scalar]);
  case TypeKind::Set: throw NotInScxml{type.location, "sets"};
  case TypeKind::Opaque: throw NotInScxml{type.location, "opaque values"};
  default: return std::to_string(scalar);
  }
}

std::string
EcmaScriptPrinter::composite(TypeId id,
                             llvm::function_ref<std::string(size_t, TypeId)> part) const {
  const Type &type = model[id];
  if (type.kind == TypeKind::Set)
    throw NotInScxml{type.location, "sets"};
  std::vector<std::string> parts;
  for (size_t position = 0; type.index && position < model[type.index].size(); ++position)
    parts.push_back(part(position, type.element));
  for (auto [position, field] : llvm::enumerate(type.fields))
    parts.push_back(identifierFrom(field.name) + ": " + part(position, field.type));
  return type.index ? "[" + llvm::join(parts, ", ") + "]" : "{" + llvm::join(parts, ", ") + "}";
}

std::string EcmaScriptPrinter::defaultValue(TypeId type) const {
  return model[type].isScalar()
             ? literal(type, valuesOf(model, type).initial())
             : composite(type, [&](size_t, TypeId each) { return defaultValue(each); });
}

std::string EcmaScriptPrinter::constant(TypeId type, llvm::ArrayRef<int64_t> &scalars) const {
  if (!model[type].isScalar())
    return composite(type, [&](size_t, TypeId each) { return constant(each, scalars); });
  return literal(type, std::exchange(scalars, scalars.drop_front()).front());
}

std::string EcmaScriptPrinter::ordinal(ExprId id, Precedence place) const {
  const Type &type = model[model[id].type];
  if (type.kind == TypeKind::Int)
    return value(id, place);
  if (model[id].kind == ExprKind::Literal)
    return std::to_string(model[id].value);
  if (type.kind == TypeKind::Bool)
    return fmt::format("({} ? 1 : 0)", value(id, Precedence::Or));
  return fmt::format("[{}].indexOf({})", joined(type.enumerators, singleQuoted), value(id));
}

std::string EcmaScriptPrinter::position(const Expr &index) const {
  int64_t low = model[model[model[index.operands[0]].type].index].low;
  return ordinal(index.operands[1], Precedence::Sum) + (low == 0 ? "" : fmt::format(" - {}", low));
}

std::string EcmaScriptPrinter::field(const Expr &member) const {
  return identifierFrom(model[model[member.operands[0]].type].fields[member.value].name);
}

std::pair<std::string, Precedence> EcmaScriptPrinter::operation(Operator op, ExprId left,
                                                                ExprId right) const {
  const Type &type = model[model[left].type];
  if (type.kind == TypeKind::Bool && op >= Operator::BitAnd && op <= Operator::BitXor)
    op = op == Operator::BitAnd  ? Operator::And
         : op == Operator::BitOr ? Operator::Or
                                 : Operator::NotEqual;
  // ECMAScript cuts the operands of these to 32 bits.
  if (op >= Operator::ShiftLeft && op <= Operator::BitXor &&
      (hasWidePart(model, left) || hasWidePart(model, right)))
    throw NotInScxml{model[left].location, "operators on the bits of numbers wider than 'int'"};
  Precedence level = precedence(op);
  auto side = [&](ExprId id, Precedence place) {
    return !type.isScalar()                ? fmt::format("JSON.stringify({})", value(id))
           : level == Precedence::Relation ? ordinal(id, place)
                                           : value(id, place);
  };
  std::string text =
      fmt::format("{} {}{} {}", side(left, level), spelling(op),
                  level == Precedence::Equality ? "=" : "", side(right, above(level)));
  if (op == Operator::Divide)
    return {"Math.trunc(" + text + ")", Precedence::Postfix};
  return {text, level};
}

std::pair<std::string, Precedence> EcmaScriptPrinter::bare(const Expr &expr) const {
  const std::vector<ExprId> &parts = expr.operands;
  auto tight = [](std::string text) { return std::pair(std::move(text), Precedence::Postfix); };
  switch (expr.kind) {
  case ExprKind::Literal:
    return {literal(expr.type, expr.value),
            expr.value < 0 ? Precedence::Prefix : Precedence::Postfix};
  case ExprKind::Constant: {
    // Constants that name each other could take exponentially long to spell out.
    Scalars scalars = folder.fold(model[expr.constant()].value).value_or(Scalars());
    llvm::ArrayRef<int64_t> rest = scalars;
    std::string text = constant(expr.type, rest);
    return {text, text.starts_with('-') ? Precedence::Prefix : Precedence::Postfix};
  }
  case ExprKind::Variable: return tight(variables[expr.variable()]);
  case ExprKind::Current: return bare(model[parts[0]]);
  case ExprKind::Unary:
    if (expr.op == Operator::Complement && hasWidePart(model, parts[0]))
      return {"-1 - " + value(parts[0], Precedence::Product), Precedence::Sum};
    return {std::string(spelling(expr.op)) + value(parts[0], Precedence::Postfix),
            Precedence::Prefix};
  case ExprKind::Binary: return operation(expr.op, parts[0], parts[1]);
  case ExprKind::Conditional:
    return {fmt::format("{} ? {} : {}", value(parts[0], Precedence::Or), value(parts[1]),
                        value(parts[2])),
            Precedence::Conditional};
  case ExprKind::Index:
    return tight(fmt::format("{}[{}]", value(parts[0], Precedence::Postfix), position(expr)));
  case ExprKind::Member: return tight(value(parts[0], Precedence::Postfix) + "." + field(expr));
  case ExprKind::Call:
    return tight(routines[expr.routine()] + "(" + joined(parts, [&](ExprId e) { return copy(e); }) +
                 ")");
  case ExprKind::Aggregate:
    return tight(
        composite(expr.type, [&](size_t position, TypeId) { return copy(parts[position]); }));
  case ExprKind::Contains:
    if (model[parts[1]].kind != ExprKind::Aggregate || model[parts[1]].operands.empty())
      throw NotInScxml{expr.location, "sets"};
    return {joined(
                model[parts[1]].operands,
                [&](ExprId member) { return operation(Operator::Equal, parts[0], member).first; },
                " || "),
            Precedence::Or};
  case ExprKind::InState: return tight("In(" + singleQuoted(states[expr.state()]) + ")");
  case ExprKind::Count: throw NotInScxml{expr.location, "sets"};
  case ExprKind::Join:
  case ExprKind::Remove: throw NotInScxml{expr.location, "lists"};
  case ExprKind::Unbound:
  case ExprKind::Exists:
  case ExprKind::Exported:
  case ExprKind::Point:
  case ExprKind::ChildPoint: throw NotInScxml{expr.location, "quantifiers or open constants"};
  case ExprKind::NotYet:
    return {"!_event || _event.name !== " + singleQuoted(events[expr.event()]), Precedence::Or};
  case ExprKind::Any: return tight(defaultValue(expr.type));
  case ExprKind::Choice:
  case ExprKind::Fresh: throw NotInScxml{expr.location, "choice by the implementation"};
  }
  llvm_unreachable("every kind of expression is printed");
}

std::string EcmaScriptPrinter::assigned(const Stmt &stmt) const {
  if (stmt.kind == StmtKind::Update)
    return operation(stmt.op, stmt.operands[0], stmt.operands[1]).first;
  return stmt.operands.empty() ? defaultValue(model[stmt.variable()].type)
                               : copy(stmt.operands.back());
}

std::string EcmaScriptPrinter::statement(const Stmt &stmt) const {
  auto body = [&](size_t which) { return "{ " + statements(stmt.blocks[which]) + " }"; };
  switch (stmt.kind) {
  case StmtKind::Declare:
    return fmt::format("var {} = {};", variables[stmt.variable()], assigned(stmt));
  case StmtKind::Assign:
  case StmtKind::Update: return fmt::format("{} = {};", value(stmt.operands[0]), assigned(stmt));
  case StmtKind::If:
    return fmt::format("if ({}) {}{}", value(stmt.operands[0]), body(0),
                       stmt.blocks[1].empty() ? "" : " else " + body(1));
  case StmtKind::While: return fmt::format("while ({}) {}", value(stmt.operands[0]), body(0));
  case StmtKind::For:
  case StmtKind::ForDown:
    if (model[model[stmt.variable()].type].kind != TypeKind::Int)
      throw NotInScxml{stmt.location, "a loop over an enumeration in a function or a 'while'"};
    return fmt::format("for (var {0} = {1}, {0}$last = {2}; {0} {3} {0}$last; {0}{4}) {5}",
                       variables[stmt.variable()], value(stmt.operands[0]), value(stmt.operands[1]),
                       stmt.kind == StmtKind::For ? "<=" : ">=",
                       stmt.kind == StmtKind::For ? "++" : "--", body(0));
  case StmtKind::Return:
    if (!stmt.operands.empty())
      return "return " + copy(stmt.operands[0]) + ";";
    throw NotInScxml{stmt.location, "'return' from a procedure"};
  case StmtKind::Either: throw NotInScxml{stmt.location, "choice by the implementation"};
  default: throw NotInScxml{stmt.location, "events or procedures in a loop of unknown length"};
  }
}

std::string EcmaScriptPrinter::statements(const Block &block) const {
  return joined(block, [&](StmtId id) { return statement(model[id]); }, " ");
}

std::string EcmaScriptPrinter::function(RoutineId id) const {
  return fmt::format("function {}({}) {{ {} }}", routines[id],
                     joined(model[id].parameters, [&](VariableId each) { return variables[each]; }),
                     statements(model[id].body));
}

} // namespace ambit
