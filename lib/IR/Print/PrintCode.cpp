// Expressions and statements.
#include "IR/Lists.h"
#include "IR/Print/CodePrinter.h"
#include "Support/Format.h"
#include "Support/Text.h"

namespace ambit {

std::string CodePrinter::value(ExprId id, Precedence place) const {
  const Expr &expr = model[id];
  return binding(expr) < place ? "(" + bare(expr) + ")" : bare(expr);
}

std::string CodePrinter::operand(ExprId id, Precedence place) const {
  // The reader fits a list to its place by itself.
  while (model[id].kind == ExprKind::Join && model[id].operands.size() == 1)
    id = model[id].operands[0];
  if (needsContext(model[id]))
    return fmt::format("({} : {})", bare(model[id]), type(model[id].type));
  return value(id, place);
}

/// Whether the expression's text alone does not tell its type.
bool CodePrinter::needsContext(const Expr &expr) const {
  switch (expr.kind) {
  case ExprKind::Aggregate: return true;
  case ExprKind::Literal: return model[expr.type].kind == TypeKind::Set;
  case ExprKind::Variable: return model[expr.variable()].isProse;
  case ExprKind::Remove:
  case ExprKind::Current: return needsContext(model[expr.operands[0]]);
  case ExprKind::Join:
    return llvm::all_of(expr.operands, [&](ExprId each) { return needsContext(model[each]); });
  case ExprKind::Conditional: return needsContext(model[expr.operands[1]]);
  default: return false;
  }
}

Precedence CodePrinter::binding(const Expr &expr) const {
  switch (expr.kind) {
  case ExprKind::Unary:
  case ExprKind::Binary: return precedence(expr.op);
  case ExprKind::Contains: return Precedence::Relation;
  case ExprKind::Join:
    return expr.operands.size() == 1 ? binding(model[expr.operands[0]]) : Precedence::Sum;
  case ExprKind::Conditional: return Precedence::Conditional;
  default: return Precedence::Postfix;
  }
}

std::string CodePrinter::bare(const Expr &expr) const {
  const std::vector<ExprId> &operands = expr.operands;
  switch (expr.kind) {
  case ExprKind::Literal: return literal(expr.type, expr.value);
  case ExprKind::Constant: return valueName(model[expr.constant()].name);
  case ExprKind::Variable: {
    const Variable &variable = model[expr.variable()];
    return variable.isProse ? quote(variable.name) : valueName(variable.name);
  }
  case ExprKind::Current: return "current" + arguments(operands);
  case ExprKind::Unary: return unary(expr);
  case ExprKind::Binary: return binary(expr);
  case ExprKind::Conditional:
    return fmt::format("{} ? {} : {}", value(operands[0], Precedence::Or), value(operands[1]),
                       value(operands[2]));
  case ExprKind::Index:
  case ExprKind::Member: return part(expr);
  case ExprKind::Count: return "size(" + operand(operands[0], Precedence::Conditional) + ")";
  case ExprKind::Join: return join(expr);
  case ExprKind::Remove: return "remove" + arguments(operands);
  case ExprKind::Call: return spellCodeName(model[expr.routine()].name) + arguments(operands);
  case ExprKind::Aggregate: return aggregate(expr);
  case ExprKind::Contains: return contains(expr);
  case ExprKind::InState: return "in(" + state(expr.state()) + ")";
  case ExprKind::NotYet: return "not_yet(" + event(expr.event()) + ")";
  case ExprKind::Any:
  case ExprKind::Choice: return "any";
  case ExprKind::Fresh: return "fresh";
  case ExprKind::Unbound: return "...";
  case ExprKind::Exists:
    return fmt::format("exist {} suchthat ({})", quantifier(expr.variable()), value(operands[0]));
  case ExprKind::Exported:
    return value(operands[0], Precedence::Postfix) + "." +
           spellCodeName(model[expr.variable()].name);
  case ExprKind::Point:
  case ExprKind::ChildPoint: return point(expr);
  }
  llvm_unreachable("every kind of expression is printed");
}

std::string CodePrinter::literal(TypeId id, int64_t value) const {
  const Type &shown = model[id];
  switch (shown.kind) {
  case TypeKind::Bool: return value ? "true" : "false";
  case TypeKind::String: return quote(model.strings[value]);
  case TypeKind::Enum: {
    const std::string &name = shown.enumerators[value];
    return (valueNames.lookup(name) > 1 ? type(id) + "." : "") + spellCodeName(name);
  }
  case TypeKind::Set: {
    std::vector<std::string> members;
    for (int64_t bit = 0; bit < MaxSetMembers; ++bit)
      if (value >> bit & 1)
        members.push_back(literal(shown.element, model[shown.element].low + bit));
    return "{" + llvm::join(members, ", ") + "}";
  }
  default: return std::to_string(value);
  }
}

std::string CodePrinter::unary(const Expr &expr) const {
  std::string inner = value(expr.operands[0], Precedence::Prefix);
  // `-1` is a literal, and `--` is a token.
  if (expr.op == Operator::Negate && (inner.front() == '-' || llvm::isDigit(inner.front())))
    return "-(" + inner + ")";
  return std::string(spelling(expr.op)) + inner;
}

std::string CodePrinter::binary(const Expr &expr) const {
  Precedence level = precedence(expr.op);
  ExprId left = expr.operands[0];
  return fmt::format("{} {} {}", isLogical(expr.op) ? value(left, level) : operand(left, level),
                     spelling(expr.op), value(expr.operands[1], above(level)));
}

std::string CodePrinter::part(const Expr &expr) const {
  if (ExprId list = listOfSize(model, expr))
    return "size(" + operand(list, Precedence::Conditional) + ")";
  std::string whole = operand(expr.operands[0], Precedence::Postfix);
  if (expr.kind == ExprKind::Index)
    return fmt::format("{}[{}]", whole, value(expr.operands[1]));
  const Type &record = model[model[expr.operands[0]].type];
  return record.isList() ? whole : whole + "." + spellCodeName(record.fields[expr.value].name);
}

std::string CodePrinter::join(const Expr &expr) const {
  if (expr.operands.size() == 1)
    return bare(model[expr.operands[0]]);
  return value(expr.operands[0], Precedence::Sum) + " + " +
         value(expr.operands[1], Precedence::Product);
}

std::string CodePrinter::contains(const Expr &expr) const {
  ExprId element = expr.operands[0];
  ExprId set = expr.operands[1];
  // A listed set takes its type from the element. Only a name or a part of one keeps a range.
  const Expr &tested = model[element];
  bool keepsType = model[tested.type].kind != TypeKind::Int || tested.kind == ExprKind::Variable ||
                   tested.kind == ExprKind::Index || tested.kind == ExprKind::Member;
  bool implied = keepsType && !model[model[set].type].isList() &&
                 model[set].kind != ExprKind::Conditional && model[set].kind != ExprKind::Current &&
                 sameType(model, tested.type, model[model[set].type].element);
  return operand(element, Precedence::Relation) + " in " +
         (implied ? value(set, Precedence::Shift) : operand(set, Precedence::Shift));
}

std::string CodePrinter::aggregate(const Expr &expr) const {
  const Type &shown = model[expr.type];
  auto isPrintable = [&](ExprId id) {
    return model[id].kind == ExprKind::Literal && model[id].value >= ' ' && model[id].value <= '~';
  };
  auto character = [&](ExprId id) { return std::string(1, static_cast<char>(model[id].value)); };
  if (holdsCharacters(model, expr.type) && llvm::all_of(expr.operands, isPrintable))
    return quote(joined(expr.operands, character, ""));
  size_t position = 0;
  std::string elements = joined(expr.operands, [&](ExprId element) {
    bool named = !shown.element;
    return (named ? spellCodeName(shown.fields[position++].name) + ": " : "") + value(element);
  });
  return shown.kind == TypeKind::Array || shown.isList() ? "[" + elements + "]"
                                                         : "{" + elements + "}";
}

std::string CodePrinter::arguments(llvm::ArrayRef<ExprId> operands) const {
  return "(" + joined(operands, [&](ExprId each) { return value(each); }) + ")";
}

std::string CodePrinter::delay(ExprId id) const {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::Constant || expr.kind == ExprKind::Variable)
    if (std::string name = bare(expr); isIdentifier(name) || name.starts_with('`'))
      return name;
  if (expr.kind == ExprKind::Literal && expr.value >= 0)
    for (auto [unit, length] : TimeUnits)
      if (expr.value % length == 0 && (expr.value != 0 || length == 1))
        return fmt::format("{}{}", expr.value / length, unit);
  return "(" + bare(expr) + ")";
}

std::string CodePrinter::statement(StmtId id, Indent indent) const {
  const Stmt &stmt = model[id];
  const std::vector<ExprId> &operands = stmt.operands;
  switch (stmt.kind) {
  case StmtKind::Declare:
    return "var " + field({model[stmt.variable()].name, model[stmt.variable()].type}) +
           (operands.empty() ? "" : " = " + value(operands[0]));
  case StmtKind::Assign: return value(operands[0]) + " = " + value(operands[1]);
  case StmtKind::Update:
    return fmt::format("{} {}= {}", value(operands[0]), spelling(stmt.op), value(operands[1]));
  case StmtKind::If: return conditional(stmt, indent);
  case StmtKind::While:
    return fmt::format("while ({}) {}", value(operands[0]), block(stmt.blocks[0], indent));
  case StmtKind::For:
  case StmtKind::ForDown: return loop(stmt, indent);
  case StmtKind::Either:
    return "either " +
           joined(stmt.blocks, [&](const Block &each) { return block(each, indent); }, " or ");
  case StmtKind::Emit: return emit(stmt);
  case StmtKind::Send: return send(stmt);
  case StmtKind::Cancel:
    return stmt.tag ? "cancel " + spellName(model.strings[stmt.tag]) : "cancel";
  case StmtKind::Call: return spellCodeName(model[stmt.routine()].name) + arguments(operands);
  case StmtKind::Return: return operands.empty() ? "return" : "return " + value(operands[0]);
  case StmtKind::Unbound: return "...";
  case StmtKind::Fail: return "fail";
  case StmtKind::All:
  case StmtKind::ForOne:
  case StmtKind::Output:
  case StmtKind::Init:
  case StmtKind::Connect:
  case StmtKind::Attach:
  case StmtKind::Disconnect:
  case StmtKind::Detach:
  case StmtKind::Release:
  case StmtKind::Terminate: return moduleStatement(stmt, indent);
  }
  llvm_unreachable("every kind of statement is printed");
}

std::string CodePrinter::block(const Block &block, Indent indent) const {
  if (block.empty())
    return "{}";
  Indent inner = indent ? Indent(*indent + 2) : std::nullopt;
  auto newLine = [](Indent at) { return at ? "\n" + std::string(*at, ' ') : " "; };
  std::string text = "{";
  for (StmtId stmt : block)
    text += newLine(inner) + statement(stmt, inner) + (model[stmt].blocks.empty() ? ";" : "");
  return text + newLine(indent) + "}";
}

std::string CodePrinter::conditional(const Stmt &stmt, Indent indent) const {
  std::string text =
      fmt::format("if ({}) {}", value(stmt.operands[0]), block(stmt.blocks[0], indent));
  const Block &otherwise = stmt.blocks[1];
  if (otherwise.size() == 1 && model[otherwise[0]].kind == StmtKind::If)
    return text + " else " + statement(otherwise[0], indent);
  return otherwise.empty() ? text : text + " else " + block(otherwise, indent);
}

std::string CodePrinter::loop(const Stmt &stmt, Indent indent) const {
  const Variable &counter = model[stmt.variable()];
  return fmt::format("for ({} {} {} {}) {}",
                     counter.type == IntType ? spellCodeName(counter.name) + " in"
                                             : field({counter.name, counter.type}) + " =",
                     value(stmt.operands[0]), stmt.kind == StmtKind::For ? ".." : "downto",
                     value(stmt.operands[1]), block(stmt.blocks[0], indent));
}

std::string CodePrinter::emit(const Stmt &stmt) const {
  if (model[stmt.event()].isProse)
    return event(stmt.event());
  return "emit " + event(stmt.event()) + (stmt.operands.empty() ? "" : arguments(stmt.operands));
}

std::string CodePrinter::send(const Stmt &stmt) const {
  std::string text = "send " + event(stmt.event());
  if (stmt.operands.size() > 1)
    text += arguments(llvm::ArrayRef(stmt.operands).drop_front());
  const Expr &wait = model[stmt.operands[0]];
  if (wait.kind != ExprKind::Literal || wait.value != 0)
    text += " after " + delay(stmt.operands[0]);
  return stmt.tag ? text + " as " + spellName(model.strings[stmt.tag]) : text;
}

} // namespace ambit
