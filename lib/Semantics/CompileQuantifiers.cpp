// `all`, `exist` and `forone`, over an ordinal type or over children.
#include "Semantics/Compiler.h"

namespace ambit {

void Compiler::add(Place counter, int64_t amount, TypeId type) {
  load(counter, type);
  emit({.opcode = Opcode::BinaryWith, .op = Operator::Add, .operand = amount});
  store(counter, type, {});
}

void Compiler::forEach(VariableId id, ExprId site, llvm::function_ref<void()> body) {
  TypeId type = model[id].type;
  ModuleId module = model[type].module;
  Place variable = program.places[id] = allocate(layout.size(type));
  TypeId counting = isWide(model, type) ? type : IntType;
  Place cursor = allocate(layout.size(counting));
  emit(Opcode::Push, module ? 0 : model[type].low);
  store(cursor, counting, {});
  int64_t top = program.code.size();
  load(cursor, counting);
  size_t whenDone = 0;
  if (module) {
    emit(Opcode::NextChild, module.index);
    store(cursor, counting, {});
    load(cursor, counting);
    whenDone = emit(Opcode::JumpUnless);
    load(cursor, counting);
    emit({.opcode = Opcode::BinaryWith, .op = Operator::BitAnd, .operand = MaxChildren});
  }
  store(variable, type, {});
  body();
  if (!module) {
    load(cursor, counting);
    emit({.opcode = Opcode::BinaryWith, .op = Operator::NotEqual, .operand = model[type].high});
    whenDone = emit(Opcode::JumpUnless);
    add(cursor, 1, counting);
  }
  emit({.opcode = Opcode::Jump, .site = site, .operand = top});
  land(whenDone);
}

void Compiler::exists(ExprId id) {
  size_t whenFound = 0;
  forEach(model[id].variable(), id, [&] {
    value(model[id].operands[0]);
    size_t toNext = emit(Opcode::JumpUnless);
    emit(Opcode::Push, 1);
    whenFound = emit(Opcode::Jump);
    land(toNext);
  });
  emit(Opcode::Push, 0);
  land(whenFound);
}

/// Counts the values that meet the condition, chooses a number, and counts down to that one.
void Compiler::forOne(const Stmt &stmt) {
  ExprId condition = stmt.operands[0];
  Place count = allocate(layout.size(IntType));
  initialise(count, IntType, {});
  forEach(stmt.variable(), condition, [&] {
    value(condition);
    size_t toNext = emit(Opcode::JumpUnless);
    add(count, 1);
    land(toNext);
  });
  load(count, IntType);
  size_t whenNone = emit(Opcode::JumpUnless);
  noteWay(condition, true);
  load(count, IntType);
  emit(Opcode::Choose);
  store(count, IntType, {});
  size_t toEnd = 0;
  forEach(stmt.variable(), condition, [&] {
    value(condition);
    size_t toNext = emit(Opcode::JumpUnless);
    add(count, -1);
    load(count, IntType);
    emit({.opcode = Opcode::BinaryWith, .op = Operator::Less, .operand = 0});
    size_t toLater = emit(Opcode::JumpUnless);
    statements(stmt.blocks[0]);
    toEnd = emit(Opcode::Jump);
    land(toNext);
    land(toLater);
  });
  land(whenNone);
  noteWay(condition, false);
  statements(stmt.blocks[1]);
  land(toEnd);
}

} // namespace ambit
