#include "IR/Lists.h"
#include "Semantics/Compiler.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

void Compiler::value(ExprId id) {
  const Expr &expr = model[id];
  switch (expr.kind) {
  case ExprKind::Literal: emit(Opcode::Push, expr.value); return;
  case ExprKind::Constant: return constant(id);
  case ExprKind::Variable:
  case ExprKind::Index:
  case ExprKind::Member:
  case ExprKind::Exported:
    if (std::optional<Place> fixed = fixedPlace(id))
      return load(*fixed, expr.type);
    if (!model[expr.type].isScalar())
      return address(id);
    if (expr.kind != ExprKind::Member) {
      address(id);
      return emit(Opcode::Load, {}, layout.encoding(expr.type));
    }
    value(expr.operands[0]);
    return emit(Opcode::Load, {.address = fieldOffset(expr)}, layout.encoding(expr.type));
  case ExprKind::Current:
    emit(Opcode::Present, 1);
    value(expr.operands[0]);
    emit(Opcode::Present, -1);
    return;
  case ExprKind::Unary:
    value(expr.operands[0]);
    emit({.opcode = Opcode::Unary, .op = expr.op, .site = id});
    return;
  case ExprKind::Binary: return binary(id);
  case ExprKind::Conditional: {
    value(expr.operands[0]);
    size_t toElse = emit(Opcode::JumpUnless);
    noteWay(expr.operands[0], true);
    value(expr.operands[1]);
    size_t toEnd = emit(Opcode::Jump);
    land(toElse);
    noteWay(expr.operands[0], false);
    value(expr.operands[2]);
    return land(toEnd);
  }
  case ExprKind::Call:
    call(expr.routine(), expr.operands);
    if (!model[expr.type].isScalar()) {
      // The result lies in a frame that the next call overwrites.
      Place kept = allocate(layout.size(expr.type));
      store(kept, expr.type, id);
      load(kept, expr.type);
    }
    return;
  case ExprKind::Aggregate: return model[expr.type].isList() ? makeList(id) : aggregate(id);
  case ExprKind::Join:
  case ExprKind::Remove: return makeList(id);
  case ExprKind::Count: return countMembers(expr.operands[0]);
  case ExprKind::Contains:
    value(expr.operands[0]);
    value(expr.operands[1]);
    if (model[model[expr.operands[1]].type].isList())
      return emitOnList(Opcode::Find, expr.operands[1], id);
    return emit(Opcode::Contains, {}, layout.encoding(model[model[expr.operands[1]].type].element));
  case ExprKind::InState: emit(Opcode::InState, expr.value); return;
  case ExprKind::NotYet: emit(Opcode::NotYet, expr.value); return;
  case ExprKind::Choice: return choice(id);
  case ExprKind::Fresh: emit({.opcode = Opcode::Fresh, .site = id}); return;
  case ExprKind::Unbound: emit({.opcode = Opcode::Stop, .site = id}); return;
  case ExprKind::Exists: return exists(id);
  case ExprKind::Point:
  case ExprKind::ChildPoint: {
    // Leaves the child, if there is one, and each index.
    llvm::ArrayRef<TypeId> dimensions = model[expr.point()].dimensions;
    for (auto [position, operand] : llvm::enumerate(expr.operands)) {
      value(operand);
      if (size_t left = expr.operands.size() - position; left <= dimensions.size())
        emit(Opcode::Check, {}, layout.encoding(dimensions.take_back(left).front()), operand);
    }
    return;
  }
  case ExprKind::Any: llvm_unreachable("only an output's argument can be `any`");
  }
}

/// It is folded, since constants that name each other would take exponentially long to spell out.
void Compiler::constant(ExprId id) {
  TypeId type = model[id].type;
  std::optional<Scalars> scalars = folder.fold(id);
  if (!scalars)
    return value(openPartOf(id));
  if (model[type].isScalar()) {
    emit(Opcode::Push, scalars->front());
    return;
  }
  Place whole = allocate(layout.size(type));
  for (auto [slot, scalar] : llvm::zip(layout.slots(type), *scalars)) {
    emit(Opcode::Push, scalar);
    emit(Opcode::StoreTo, whole.displaced(slot.offset), slot.encoding, id);
  }
  load(whole, type);
}

ExprId Compiler::openPartOf(ExprId id) {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::Constant)
    return openPartOf(model[expr.constant()].value);
  auto open = llvm::find_if(expr.operands, [&](ExprId operand) { return !folder.fold(operand); });
  return open == expr.operands.end() ? id : openPartOf(*open);
}

void Compiler::binary(ExprId id) {
  const Expr &expr = model[id];
  ExprId left = expr.operands[0];
  ExprId right = expr.operands[1];
  value(left);
  if (isLogical(expr.op)) {
    bool isOr = expr.op == Operator::Or;
    size_t whenFalse = emit(Opcode::JumpUnless);
    if (isOr)
      emit(Opcode::Push, 1);
    else
      value(right);
    size_t toEnd = emit(Opcode::Jump);
    land(whenFalse);
    if (isOr)
      value(right);
    else
      emit(Opcode::Push, 0);
    return land(toEnd);
  }
  if (model[model[left].type].isScalar())
    return applyTo(expr.op, right, id);
  value(right);
  emit(Opcode::Same, layout.size(model[left].type));
  if (expr.op == Operator::NotEqual)
    emit({.opcode = Opcode::Unary, .op = Operator::Not});
}

void Compiler::applyTo(Operator op, ExprId right, ExprId site) {
  bool isPlain = model[right].kind == ExprKind::Literal || model[right].kind == ExprKind::Constant;
  std::optional<int64_t> immediate = isPlain ? folder.foldScalar(right) : std::nullopt;
  if (!immediate)
    value(right);
  emit({.opcode = immediate ? Opcode::BinaryWith : Opcode::Binary,
        .op = op,
        .site = site,
        .operand = immediate.value_or(0)});
}

void Compiler::aggregate(ExprId id) {
  const Expr &expr = model[id];
  const Type &type = model[expr.type];
  if (type.kind == TypeKind::Set) {
    Encoding element = layout.encoding(type.element);
    emit(Opcode::Push, 0);
    for (ExprId member : expr.operands) {
      emit(Opcode::Push, 1);
      value(member);
      emit(Opcode::Check, {}, element, member);
      emit({.opcode = Opcode::BinaryWith, .op = Operator::Subtract, .operand = element.values.low});
      emit({.opcode = Opcode::Binary, .op = Operator::ShiftLeft, .site = member});
      emit({.opcode = Opcode::Binary, .op = Operator::BitOr});
    }
    return;
  }
  Place whole = allocate(layout.size(expr.type));
  Place next = whole;
  for (auto [position, part] : llvm::enumerate(expr.operands)) {
    TypeId partType = type.partType(position);
    initialise(next, partType, part);
    next = next.displaced(layout.size(partType));
  }
  load(whole, expr.type);
}

void Compiler::choice(ExprId id) {
  TypeId type = model[id].type;
  int64_t count = layout.countValues(type);
  auto pick = [&](Encoding encoding) {
    emit({.opcode = Opcode::Pick, .site = id, .operand = count, .encoding = encoding});
  };
  if (model[type].isScalar())
    return pick(layout.encoding(type));
  Place whole = allocate(layout.size(type));
  for (const Slot &slot : layout.slots(type)) {
    pick(slot.encoding);
    emit(Opcode::StoreTo, whole.displaced(slot.offset), slot.encoding, id);
  }
  load(whole, type);
}

void Compiler::call(RoutineId routine, llvm::ArrayRef<ExprId> arguments) {
  for (auto [parameter, argument] : llvm::zip(model[routine].parameters, arguments)) {
    const Variable &declared = model[parameter];
    if (declared.storage == Storage::Reference) {
      address(argument);
      continue;
    }
    value(argument);
    if (model[declared.type].isScalar())
      emit(Opcode::Check, {}, layout.encoding(declared.type), argument);
  }
  uncompiled.push_back(routine);
  emit(Opcode::Call, routine.index);
}

uint32_t Compiler::fieldOffset(const Expr &member) const {
  const Type &record = model[model[member.operands[0]].type];
  return layout.size(llvm::ArrayRef(record.fields).take_front(member.value));
}

std::optional<Place> Compiler::fixedPlace(ExprId id) {
  const Expr &expr = model[id];
  if (expr.kind == ExprKind::Variable) {
    Storage storage = model[expr.variable()].storage;
    if (storage == Storage::Reference || storage == Storage::Sensor)
      return std::nullopt;
    return program.places[expr.variable()];
  }
  uint32_t offset = 0;
  if (expr.kind == ExprKind::Member) {
    offset = fieldOffset(expr);
  } else if (expr.kind == ExprKind::Index && !listOfItem(model, expr) &&
             model[expr.operands[1]].kind == ExprKind::Literal) {
    Interval indices = valuesOf(model, model[model[expr.operands[0]].type].index);
    int64_t index = model[expr.operands[1]].value;
    if (!indices.contains(index))
      return std::nullopt;
    offset = (index - indices.low) * layout.size(expr.type);
  } else {
    return std::nullopt;
  }
  std::optional<Place> whole = fixedPlace(expr.operands[0]);
  return whole ? std::optional(whole->displaced(offset)) : std::nullopt;
}

void Compiler::address(ExprId id) {
  const Expr &expr = model[id];
  if (std::optional<Place> fixed = fixedPlace(id))
    return emit(Opcode::Address, *fixed);
  if (expr.kind == ExprKind::Variable) {
    Place place = program.places[expr.variable()];
    if (model[expr.variable()].storage == Storage::Reference)
      return emit(Opcode::LoadFrom, place, addressEncoding());
    emit(Opcode::Sense, expr.value);
    return emit(Opcode::Address, place);
  }
  if (ExprId list = listOfItem(model, expr)) {
    value(list);
    value(expr.operands[1]);
    return emitOnList(Opcode::Item, list, expr.operands[1]);
  }
  value(expr.operands[0]);
  if (expr.kind == ExprKind::Exported) {
    emit({.opcode = Opcode::Exports, .site = expr.operands[0]});
    emit(Opcode::Offset, program.places[expr.variable()].address);
    return;
  }
  if (expr.kind == ExprKind::Member) {
    emit(Opcode::Offset, fieldOffset(expr));
    return;
  }
  value(expr.operands[1]);
  emit({.opcode = Opcode::Index,
        .site = expr.operands[1],
        .operand = layout.size(expr.type),
        .encoding = layout.encoding(model[model[expr.operands[0]].type].index)});
}

} // namespace ambit
