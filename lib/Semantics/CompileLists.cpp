// The code that makes lists, and counts the members of a set.
#include "IR/Lists.h"
#include "Semantics/Compiler.h"

namespace ambit {

void Compiler::emitOnList(Opcode opcode, ExprId list, ExprId site) {
  emit({.opcode = opcode, .site = site, .operand = model[list].type.index});
}

void Compiler::appendItems(ExprId list, ExprId other) {
  value(other);
  emit(Opcode::Push, model[other].type.index);
  emitOnList(Opcode::Append, list, list);
}

void Compiler::makeList(ExprId id) {
  const Expr &expr = model[id];
  const Type &type = model[expr.type];
  Place whole = allocate(layout.size(expr.type));
  initialise(whole, expr.type, expr.kind == ExprKind::Remove ? expr.operands[0] : ExprId());
  if (expr.kind == ExprKind::Remove) {
    load(whole, expr.type);
    value(expr.operands[1]);
    emitOnList(Opcode::Remove, id, expr.operands[1]);
  } else if (expr.kind == ExprKind::Join) {
    for (ExprId operand : expr.operands) {
      load(whole, expr.type);
      appendItems(id, operand);
    }
  } else {
    TypeId size = type.fields[SizeField].type;
    emit(Opcode::Push, expr.operands.size());
    store(whole, size, id);
    Place next = whole.displaced(layout.size(size));
    for (ExprId item : expr.operands) {
      initialise(next, type.element, item);
      next = next.displaced(layout.size(type.element));
    }
  }
  load(whole, expr.type);
}

void Compiler::countMembers(ExprId set) {
  TypeId type = model[set].type;
  Place kept = allocate(layout.size(type));
  initialise(kept, type, set);
  emit(Opcode::Push, 0);
  for (int64_t bit = model[model[type].element].size(); bit-- > 0;) {
    load(kept, type);
    emit({.opcode = Opcode::BinaryWith, .op = Operator::ShiftRight, .operand = bit});
    emit({.opcode = Opcode::BinaryWith, .op = Operator::BitAnd, .operand = 1});
    emit({.opcode = Opcode::Binary, .op = Operator::Add});
  }
}

} // namespace ambit
