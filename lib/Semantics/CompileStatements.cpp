#include "Semantics/Compiler.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

void Compiler::statements(const Block &block) {
  for (StmtId id : block)
    statement(id);
}

void Compiler::statement(StmtId id) {
  const Stmt &stmt = model[id];
  bool branches = stmt.kind == StmtKind::If || stmt.kind == StmtKind::While;
  if (noteStatements && !currentRoutine && !branches) {
    emit(Opcode::Push, 0);
    emit(Opcode::Note, id.index);
  }
  switch (stmt.kind) {
  case StmtKind::Declare: {
    TypeId type = model[stmt.variable()].type;
    Place place = program.places[stmt.variable()] = allocate(layout.size(type));
    return initialise(place, type, stmt.operands.empty() ? ExprId() : stmt.operands[0]);
  }
  case StmtKind::Assign: value(stmt.operands[1]); return assign(stmt.operands[0]);
  case StmtKind::Update:
    if (model[model[stmt.operands[0]].type].isList()) {
      address(stmt.operands[0]);
      return appendItems(stmt.operands[0], stmt.operands[1]);
    }
    value(stmt.operands[0]);
    applyTo(stmt.op, stmt.operands[1], stmt.operands[0]);
    return assign(stmt.operands[0]);
  case StmtKind::If: {
    size_t toElse = branch(id);
    noteWay(stmt.operands[0], true);
    statements(stmt.blocks[0]);
    if (stmt.blocks[1].empty() && !noteBranches)
      return land(toElse);
    size_t toEnd = emit(Opcode::Jump);
    land(toElse);
    noteWay(stmt.operands[0], false);
    statements(stmt.blocks[1]);
    return land(toEnd);
  }
  case StmtKind::While: {
    openLoop(stmt.operands[0]);
    size_t top = program.code.size();
    size_t toEnd = branch(id);
    countRound();
    statements(stmt.blocks[0]);
    emit({.opcode = Opcode::Jump, .site = stmt.operands[0], .operand = static_cast<int64_t>(top)});
    land(toEnd);
    return closeLoop();
  }
  case StmtKind::For:
  case StmtKind::ForDown: return loop(stmt);
  case StmtKind::Either: return either(stmt);
  case StmtKind::Emit:
  case StmtKind::Send:
  case StmtKind::Cancel:
  case StmtKind::Output:
  case StmtKind::Init:
  case StmtKind::Connect:
  case StmtKind::Attach:
  case StmtKind::Disconnect:
  case StmtKind::Detach:
  case StmtKind::Release:
  case StmtKind::Terminate: return perform(id);
  case StmtKind::All: return forEach(stmt.variable(), {}, [&] { statements(stmt.blocks[0]); });
  case StmtKind::ForOne: return forOne(stmt);
  case StmtKind::Unbound:
  case StmtKind::Fail: emit(Opcode::Stop, id.index); return;
  case StmtKind::Call: return call(stmt.routine(), stmt.operands);
  case StmtKind::Return:
    if (!stmt.operands.empty()) {
      value(stmt.operands[0]);
      if (TypeId result = model[currentRoutine].result; model[result].isScalar())
        emit(Opcode::Check, {}, layout.encoding(result), stmt.operands[0]);
    }
    for (const OpenLoop &loop : openLoops)
      noteLoop(loop);
    emit(Opcode::Return);
    return;
  }
}

size_t Compiler::branch(StmtId id) {
  ExprId condition = model[id].operands[0];
  if (noteStatements && !currentRoutine) {
    value(condition);
    emit(Opcode::Note, id.index);
  }
  value(condition);
  return emit(Opcode::JumpUnless);
}

void Compiler::assign(ExprId place) {
  TypeId type = model[place].type;
  if (std::optional<Place> fixed = fixedPlace(place))
    return store(*fixed, type, place);
  address(place);
  if (model[type].isScalar())
    emit(Opcode::Store, {}, layout.encoding(type), place);
  else
    emit(Opcode::Copy, layout.size(type));
}

void Compiler::initialise(Place place, TypeId type, ExprId initial) {
  if (initial && model[initial].kind != ExprKind::Any) {
    value(initial);
    return store(place, type, initial);
  }
  emit(Opcode::Address, place);
  emit(Opcode::Clear, layout.size(type));
}

void Compiler::loop(const Stmt &stmt) {
  bool down = stmt.kind == StmtKind::ForDown;
  TypeId type = model[stmt.variable()].type;
  Encoding counting(loopBoundsOf(model, type));
  Place counter = allocate(counting.width), last = allocate(counting.width);
  bool isCopied = type != IntType;
  Place variable = program.places[stmt.variable()] =
      isCopied ? allocate(layout.size(type)) : counter;
  for (auto [place, bound] : {std::pair(counter, stmt.operands[0]), {last, stmt.operands[1]}}) {
    value(bound);
    emit(Opcode::StoreTo, place, counting, bound);
  }
  openLoop(stmt.operands[0]);
  emit(Opcode::LoadFrom, counter, counting);
  emit(Opcode::LoadFrom, last, counting);
  emit({.opcode = Opcode::Binary, .op = down ? Operator::GreaterEqual : Operator::LessEqual});
  size_t whenEmpty = emit(Opcode::JumpUnless);
  int64_t top = program.code.size();
  countRound();
  if (isCopied) {
    emit(Opcode::LoadFrom, counter, counting);
    store(variable, type, stmt.operands[1]);
  }
  statements(stmt.blocks[0]);
  emit({.opcode = Opcode::Count,
        .op = down ? Operator::Subtract : Operator::Add,
        .space = counter.space,
        .operand = counter.address,
        .encoding = counting});
  emit({.opcode = Opcode::Jump, .site = stmt.operands[1], .operand = top});
  land(whenEmpty);
  closeLoop();
}

void Compiler::either(const Stmt &stmt) {
  std::vector<size_t> toEnd;
  for (const Block &block : llvm::ArrayRef(stmt.blocks).drop_back()) {
    emit(Opcode::Push, 2);
    emit(Opcode::Choose);
    emit({.opcode = Opcode::Unary, .op = Operator::Not});
    size_t toNext = emit(Opcode::JumpUnless);
    statements(block);
    toEnd.push_back(emit(Opcode::Jump));
    land(toNext);
  }
  statements(stmt.blocks.back());
  for (size_t jump : toEnd)
    land(jump);
}

Place Compiler::record(llvm::ArrayRef<TypeId> types, llvm::ArrayRef<ExprId> arguments) {
  uint32_t bits = 0;
  for (TypeId type : types)
    bits += layout.size(type);
  Place whole = allocate(bits);
  Place next = whole;
  for (auto [type, argument] : llvm::zip(types, arguments.take_back(types.size()))) {
    initialise(next, type, argument);
    next = next.displaced(layout.size(type));
  }
  return whole;
}

void Compiler::perform(StmtId id) {
  const Stmt &stmt = model[id];
  std::vector<TypeId> types;
  if (stmt.kind == StmtKind::Init)
    for (VariableId parameter : model[model[stmt.body()].module].parameters)
      types.push_back(model[parameter].type);
  else if (stmt.kind != StmtKind::Cancel && !changesStructure(stmt.kind))
    for (const Field &parameter : model[stmt.event()].parameters)
      types.push_back(parameter.type);
  Place arguments = record(types, stmt.operands);
  if (stmt.kind >= StmtKind::Output)
    for (ExprId operand : llvm::ArrayRef(stmt.operands).drop_back(types.size()))
      stmt.kind == StmtKind::Init ? address(operand) : value(operand);
  emit(Opcode::Address, arguments);
  if (stmt.kind == StmtKind::Send)
    delay(stmt.operands.front());
  emit(Opcode::Perform, id.index);
}

} // namespace ambit
