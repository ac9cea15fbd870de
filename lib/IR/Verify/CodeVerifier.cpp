#include "IR/Verify/CodeVerifier.h"

#include "IR/Lists.h"
#include "IR/Walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Nothing where the number varies.
std::optional<size_t> operandCount(ExprKind kind) {
  switch (kind) {
  case ExprKind::Call:
  case ExprKind::Join:
  case ExprKind::Aggregate: return std::nullopt;
  case ExprKind::Count:
  case ExprKind::Current:
  case ExprKind::Unary:
  case ExprKind::Exists:
  case ExprKind::Exported:
  case ExprKind::Member: return 1;
  case ExprKind::Binary:
  case ExprKind::Index:
  case ExprKind::Remove:
  case ExprKind::Contains: return 2;
  case ExprKind::Conditional: return 3;
  default: return 0;
  }
}

} // namespace

void CodeVerifier::verifyValue(ExprId id, TypeId expected, Location owner,
                               llvm::ArrayRef<VariableId> visible) {
  scope.assign(visible);
  routine = nullptr;
  value(id, expected, owner);
}

void CodeVerifier::verifyBlock(const Block &stmts, Location owner,
                               llvm::ArrayRef<VariableId> visible, const Routine *within) {
  scope.assign(visible);
  routine = within;
  block(stmts, owner);
}

void CodeVerifier::value(ExprId id, TypeId expected, Location parent) {
  const Expr &node = expr(id, parent);
  ensure(compatible(model, node.type, expected), node.location, "a value has the expected type");
}

void CodeVerifier::assigned(ExprId id, TypeId expected, Location parent) {
  if (!model.exprs.contains(id) ||
      (model[id].kind != ExprKind::Choice && model[id].kind != ExprKind::Fresh))
    return value(id, expected, parent);
  const Expr &node = model[id];
  ensure(!std::exchange(seenExprs[id], true) && model.types.contains(node.type) &&
             compatible(model, node.type, expected) && (!routine || !routine->isPure()) &&
             (node.kind == ExprKind::Fresh ? model[node.type].kind == TypeKind::Opaque
                                           : canBeChosen(model, node.type)),
         node.location, "'any' and 'fresh' suit their type, and stand outside pure routines");
}

const Expr &CodeVerifier::expr(ExprId id, Location parent, bool isIndexed) {
  llvm::SaveAndRestore deeper(exprDepth, exprDepth + 1);
  ensure(exprDepth <= MaxNesting, parent, "expressions nest within the limit");
  ensure(model.exprs.contains(id) && !std::exchange(seenExprs[id], true), parent,
         "an expression exists and has one parent");
  const Expr &node = model[id];
  auto require = [&](bool holds, llvm::StringRef rule) { ensure(holds, node.location, rule); };
  require(model.types.contains(node.type), "an expression has a type");
  require(operandCount(node.kind).value_or(node.operands.size()) == node.operands.size(),
          "an expression has the right number of operands");
  bool isBool = model[node.type].kind == TypeKind::Bool;
  switch (node.kind) {
  case ExprKind::Literal: literal(node); break;
  case ExprKind::Constant:
    require(model.constants.contains(node.constant()) &&
                compatible(model, node.type, model[node.constant()].type),
            "a constant exists and has its declared type");
    ensureVisible(model[node.constant()].name, {}, node.location);
    break;
  case ExprKind::Variable: variable(node); break;
  case ExprKind::Conditional:
    value(node.operands[0], BoolType, node.location);
    value(node.operands[1], node.type, node.location);
    [[fallthrough]];
  case ExprKind::Current: value(node.operands.back(), node.type, node.location); break;
  case ExprKind::Unary:
  case ExprKind::Binary: operation(node); break;
  case ExprKind::Index:
  case ExprKind::Member: part(node, isIndexed); break;
  case ExprKind::Count:
    require(model[node.type].kind == TypeKind::Int &&
                model[expr(node.operands[0], node.location).type].kind == TypeKind::Set,
            "only a set has its members counted");
    break;
  case ExprKind::Join:
  case ExprKind::Remove: listOperation(node); break;
  case ExprKind::Call:
    call(node.routine(), node.operands, node.location);
    require(model[node.routine()].result &&
                compatible(model, node.type, model[node.routine()].result),
            "a call has its function's type");
    break;
  case ExprKind::Aggregate: aggregate(node); break;
  case ExprKind::Contains: {
    const Type &set = model[expr(node.operands[1], node.location).type];
    require(isBool && (set.kind == TypeKind::Set || set.isList()), "'in' tests a set or a list");
    value(node.operands[0], set.element, node.location);
    break;
  }
  case ExprKind::InState:
    require(isBool && model.states.contains(node.state()) && node.state() != RootState &&
                !model[node.state()].isHistory(),
            "'in' tests a state that can be active");
    break;
  case ExprKind::NotYet:
    require(isBool && model.events.contains(node.event()) &&
                model[node.event()].kind != EventKind::Output,
            "'not_yet' tests an event that can be received");
    break;
  case ExprKind::Unbound: break;
  case ExprKind::Exists:
    require(isBool, "'exist' is a condition");
    quantified(node.variable(), node.location);
    value(node.operands[0], BoolType, node.location);
    scope.truncate(scope.size() - 1);
    break;
  case ExprKind::Exported:
    require(llvm::is_contained(child(node.operands[0], node.location).exports, node.variable()) &&
                node.type == model[node.variable()].type,
            "a child's variable is exported, and has its declared type");
    break;
  case ExprKind::Point:
  case ExprKind::ChildPoint: require(false, "an interaction point is not a value"); break;
  case ExprKind::Choice:
  case ExprKind::Fresh: require(false, "'any' and 'fresh' are all that is assigned"); break;
  case ExprKind::Any: require(false, "'any' is a whole argument of an output");
  }
  return node;
}

void CodeVerifier::literal(const Expr &node) {
  const Type &type = model[node.type];
  ensure(type.kind == TypeKind::Int || (type.isScalar() && type.kind != TypeKind::Opaque &&
                                        valuesOf(model, node.type).contains(node.value)),
         node.location, "a literal is a value of its scalar type");
}

void CodeVerifier::variable(const Expr &node) {
  VariableId id = node.variable();
  ensure(model.variables.contains(id) && compatible(model, node.type, model[id].type),
         node.location, "a variable exists and has its declared type");
  ensure(!model[id].owner || model[id].owner == body, node.location,
         "a body reads only its own variables");
  if (!model[id].isProse)
    ensureVisible(model[id].name, model[id].storage <= Storage::Sensor ? VariableId() : id,
                  node.location);
}

/// `meant` is absent for a name at model level.
void CodeVerifier::ensureVisible(llvm::StringRef name, VariableId meant, Location location) {
  ensure(scope.find(name) == meant, location, "a name is in scope, and not hidden by a local");
}

void CodeVerifier::operation(const Expr &node) {
  TypeId left = expr(node.operands[0], node.location).type;
  if (node.kind == ExprKind::Binary)
    value(node.operands[1], left, node.location);
  ensure(isUnary(node.op) == (node.kind == ExprKind::Unary) &&
             appliesTo(node.op, model[left].kind) &&
             compatible(model, node.type, isComparison(node.op) ? BoolType : left),
         node.location, "an operator suits its operands and its result");
}

void CodeVerifier::part(const Expr &node, bool isIndexed) {
  bool isIndex = node.kind == ExprKind::Index;
  const Type &whole = model[expr(node.operands[0], node.location, isIndex).type];
  ensure(!whole.isList() || node.value == SizeField || isIndexed, node.location,
         "the array within a list is only indexed");
  ensure(isIndex ? whole.kind == TypeKind::Array
                 : static_cast<uint64_t>(node.value) < whole.fields.size(),
         node.location, "an index applies to an array, and a field to its record");
  if (isIndex)
    value(node.operands[1], whole.index, node.location);
  ensure(sameType(model, node.type, isIndex ? whole.element : whole.fields[node.value].type),
         node.location, "a part has its declared type");
}

void CodeVerifier::listOperation(const Expr &node) {
  ensure(model[node.type].isList() && !node.operands.empty() && node.operands.size() <= 2,
         node.location, "an operation on lists has one or two operands, and gives a list");
  if (node.kind == ExprKind::Remove) {
    value(node.operands[0], node.type, node.location);
    return value(node.operands[1], IntType, node.location);
  }
  for (ExprId operand : node.operands)
    ensure(haveSameItems(model, node.type, expr(operand, node.location).type), node.location,
           "lists that are joined have one type of item");
}

void CodeVerifier::aggregate(const Expr &node) {
  const Type &type = model[node.type];
  size_t count = node.operands.size();
  ensure(type.kind == TypeKind::Set ||
             (type.kind == TypeKind::Array && count == model[type.index].size()) ||
             (type.kind == TypeKind::Record &&
              (type.isList() ? count <= type.capacity : count == type.fields.size())),
         node.location, "an aggregate has all its parts");
  for (auto [position, operand] : llvm::enumerate(node.operands))
    value(operand, type.partType(position), node.location);
}

void CodeVerifier::call(RoutineId callee, llvm::ArrayRef<ExprId> arguments, Location location) {
  ensure(model.routines.contains(callee) && model[callee].parameters.size() == arguments.size(),
         location, "a call has an argument for each parameter");
  for (auto [argument, parameter] : llvm::zip(arguments, model[callee].parameters)) {
    value(argument, model[parameter].type, location);
    if (model[parameter].storage != Storage::Reference)
      continue;
    ensureWritable(argument, location);
    ensure(sameType(model, model[argument].type, model[parameter].type), location,
           "a 'var' argument has exactly its parameter's type");
  }
}

void CodeVerifier::ensureWritable(ExprId place, Location location) {
  VariableId id = variableOfPlace(model, place);
  ensure(id && model[id].storage != Storage::Sensor && model[id].storage != Storage::Bound &&
             !counters.contains(id),
         location, "what is changed is a writable variable");
  ensure(!listOfSize(model, model[place]), location, "the size of a list is not assigned");
  ensure(!body || !llvm::is_contained(model[model[body].module].parameters, id), location,
         "a module's parameter is not changed");
  ensure(!routine || !routine->isPure() || model[id].storage != Storage::State, location,
         "a pure routine changes no state variable");
}

void CodeVerifier::block(const Block &stmts, Location parent) {
  llvm::SaveAndRestore deeper(blockDepth, blockDepth + 1);
  ensure(blockDepth <= MaxNesting || stmts.empty(), parent, "blocks nest within the limit");
  size_t outer = scope.size();
  for (StmtId id : stmts) {
    ensure(model.stmts.contains(id) && !std::exchange(seenStmts[id], true), parent,
           "a statement exists and has one parent");
    const Stmt &node = model[id];
    shape(node);
    stmt(node);
    if (node.kind != StmtKind::Declare)
      continue;
    ensure(!scope.find(model[node.variable()].name, outer), node.location,
           "a block declares a name once");
    scope.add(node.variable());
  }
  scope.truncate(outer);
}

void CodeVerifier::shape(const Stmt &node) {
  size_t operands = node.operands.size();
  size_t blocks = node.blocks.size();
  bool isFunction = routine && routine->result;
  bool isPure = routine && routine->isPure();
  auto holds = [&] {
    switch (node.kind) {
    case StmtKind::Declare: return operands <= 1 && blocks == 0;
    case StmtKind::Assign:
    case StmtKind::Update: return operands == 2 && blocks == 0;
    case StmtKind::If: return operands == 1 && blocks == 2;
    case StmtKind::While: return operands == 1 && blocks == 1;
    case StmtKind::For:
    case StmtKind::ForDown: return operands == 2 && blocks == 1;
    case StmtKind::Either: return operands == 0 && blocks >= 2 && !isPure;
    case StmtKind::Emit: return blocks == 0 && !isPure && !body;
    case StmtKind::Call: return blocks == 0;
    case StmtKind::Send: return operands >= 1 && blocks == 0 && !isPure;
    case StmtKind::Cancel: return operands == 0 && blocks == 0 && !isPure;
    case StmtKind::Return: return routine && operands == isFunction && blocks == 0;
    case StmtKind::Unbound:
    case StmtKind::Fail: return operands == 0 && blocks == 0;
    case StmtKind::All: return operands == 0 && blocks == 1;
    case StmtKind::ForOne: return operands == 1 && blocks == 2 && !isPure;
    case StmtKind::Output:
    case StmtKind::Init: return operands >= 1 && blocks == 0;
    case StmtKind::Connect:
    case StmtKind::Attach: return operands == 2 && blocks == 0;
    case StmtKind::Disconnect:
    case StmtKind::Detach:
    case StmtKind::Release:
    case StmtKind::Terminate: return operands == 1 && blocks == 0;
    }
    return false;
  };
  ensure(holds() && node.tag < model.strings.size(), node.location,
         "a statement has its operands and blocks, and is allowed where it stands");
}

TypeId CodeVerifier::local(const Stmt &node) {
  ensure(model.variables.contains(node.variable()) &&
             model[node.variable()].storage == Storage::Local,
         node.location, "a statement declares a local");
  return model[node.variable()].type;
}

void CodeVerifier::stmt(const Stmt &node) {
  auto operandsAre = [&](TypeId type) {
    for (ExprId operand : node.operands)
      value(operand, type, node.location);
  };
  size_t outer = scope.size();
  switch (node.kind) {
  case StmtKind::Declare:
    if (TypeId type = local(node); !node.operands.empty())
      assigned(node.operands[0], type, node.location);
    break;
  case StmtKind::Assign:
  case StmtKind::Update: {
    TypeId type = expr(node.operands[0], node.location).type;
    ensureWritable(node.operands[0], node.location);
    if (node.kind == StmtKind::Update && model[type].isList())
      return ensure(node.op == Operator::Add &&
                        haveSameItems(model, type, expr(node.operands[1], node.location).type),
                    node.location, "a list is updated by adding items of its type");
    if (node.kind == StmtKind::Assign)
      assigned(node.operands[1], type, node.location);
    else
      value(node.operands[1], type, node.location);
    ensure(node.kind == StmtKind::Assign ||
               (node.op >= Operator::Add && node.op < Operator::Equal &&
                appliesTo(node.op, model[type].kind)),
           node.location, "an update's operator suits its place");
    break;
  }
  case StmtKind::If:
  case StmtKind::While: operandsAre(BoolType); break;
  case StmtKind::For:
  case StmtKind::ForDown:
    ensure(model[local(node)].isOrdinal(), node.location, "a loop counts in an ordinal type");
    operandsAre(local(node));
    scope.add(node.variable());
    counters.insert(node.variable());
    break;
  case StmtKind::Emit:
  case StmtKind::Send: emit(node); break;
  case StmtKind::Call:
    call(node.routine(), node.operands, node.location);
    ensure(!model[node.routine()].result, node.location, "a statement calls a procedure");
    ensure(!routine || !routine->isPure() || model[node.routine()].isPure(), node.location,
           "a pure routine calls only pure ones");
    break;
  case StmtKind::Return: operandsAre(routine->result); break;
  case StmtKind::All:
  case StmtKind::ForOne:
    quantified(node.variable(), node.location);
    operandsAre(BoolType);
    break;
  case StmtKind::Either:
  case StmtKind::Cancel:
  case StmtKind::Unbound:
  case StmtKind::Fail: break;
  default: moduleStmt(node);
  }
  for (const Block &nested : node.blocks) {
    block(nested, node.location);
    scope.truncate(outer);
  }
}

void CodeVerifier::emit(const Stmt &node) {
  bool isSend = node.kind == StmtKind::Send;
  ensure(model.events.contains(node.event()), node.location, "an event exists");
  const Event &event = model[node.event()];
  llvm::ArrayRef<ExprId> arguments = llvm::ArrayRef(node.operands).drop_front(isSend);
  ensure((event.kind == EventKind::Internal ||
          event.kind == (isSend ? EventKind::Input : EventKind::Output)) &&
             arguments.size() == event.parameters.size(),
         node.location, "an event goes in its direction, with an argument for each parameter");
  if (isSend)
    value(node.operands[0], IntType, node.location);
  for (auto [argument, parameter] : llvm::zip(arguments, event.parameters))
    if (event.kind != EventKind::Output || !model.exprs.contains(argument) ||
        model[argument].kind != ExprKind::Any)
      value(argument, parameter.type, node.location);
}

} // namespace ambit
