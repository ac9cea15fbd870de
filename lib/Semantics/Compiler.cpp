#include "Semantics/Compiler.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

const Encoding addressEncoding(Interval{0, UINT32_MAX});

Place displaced(Place place, uint32_t offset) { return {place.space, place.address + offset}; }

} // namespace

Compiler::Compiler(const Model &model, const Layout &layout, Program &program, bool noteStatements)
    : model(model), layout(layout), program(program), noteStatements(noteStatements) {
  program.routines.resize(model.routines.size());
  program.places.resize(model.variables.size());
}

size_t Compiler::emit(Instruction instruction) {
  program.code.push_back(instruction);
  return program.code.size() - 1;
}

void Compiler::emit(Opcode opcode, Place place, Encoding encoding, ExprId site) {
  emit({.opcode = opcode,
        .space = place.space,
        .site = site,
        .operand = place.address,
        .encoding = encoding});
}

template <typename Body>
CodeId Compiler::unit(Body body) {
  frame = {};
  size_t enter = emit(Opcode::Enter);
  body();
  emit(Opcode::Return);
  program.code[enter].operand = frame.next;
  if (!currentRoutine)
    while (!uncompiled.empty()) {
      RoutineId next = uncompiled.back();
      uncompiled.pop_back();
      compileRoutine(next);
    }
  return CodeId(enter);
}

CodeId Compiler::compile(ExprId expr) {
  return expr ? unit([&] { value(expr); }) : CodeId();
}

CodeId Compiler::compile(ExprId expr, Interval allowed) {
  return unit([&] {
    value(expr);
    emit({.opcode = Opcode::Check, .site = expr, .encoding = Encoding(allowed)});
  });
}

CodeId Compiler::compile(const Block &block) {
  return block.empty() ? CodeId() : unit([&] { statements(block); });
}

CodeId Compiler::compileInitial(VariableId id) {
  const Variable &variable = model[id];
  if (!variable.initial)
    return {};
  return unit([&] { initialise(program.places[id], variable.type, variable.initial); });
}

CodeId Compiler::compileDifference(ExprId comparison, int64_t difference) {
  return unit([&] {
    value(model[comparison].operands[0]);
    applyTo(Operator::Subtract, model[comparison].operands[1], comparison);
    emit({.opcode = Opcode::BinaryWith, .op = Operator::Equal, .operand = difference});
  });
}

void Compiler::compileRoutine(RoutineId id) {
  if (program.routines[id])
    return;
  const Routine &routine = model[id];
  currentRoutine = id;
  program.routines[id] = unit([&] {
    for (VariableId parameter : llvm::reverse(routine.parameters)) {
      bool byReference = model[parameter].storage == Storage::Reference;
      TypeId type = model[parameter].type;
      Place place = allocate(byReference ? addressEncoding.width : layout.size(type));
      program.places[parameter] = place;
      if (byReference)
        emit(Opcode::StoreTo, place, addressEncoding);
      else
        store(place, type, {});
    }
    statements(routine.body);
    if (routine.result) {
      // Falling off the end yields the initial value.
      Place result = allocate(layout.size(routine.result));
      initialise(result, routine.result, {});
      load(result, routine.result);
    }
  });
  currentRoutine = {};
}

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
  case StmtKind::Assign: value(stmt.operands[1]); return assign(stmt.operands[0], stmt.operands[0]);
  case StmtKind::Update:
    value(stmt.operands[0]);
    applyTo(stmt.op, stmt.operands[1], stmt.operands[0]);
    return assign(stmt.operands[0], stmt.operands[0]);
  case StmtKind::If: {
    size_t toElse = branch(id);
    statements(stmt.blocks[0]);
    size_t toEnd = emit(Opcode::Jump);
    land(toElse);
    statements(stmt.blocks[1]);
    return land(toEnd);
  }
  case StmtKind::While: {
    size_t top = program.code.size();
    size_t toEnd = branch(id);
    statements(stmt.blocks[0]);
    emit({.opcode = Opcode::Jump, .site = stmt.operands[0], .operand = static_cast<int64_t>(top)});
    return land(toEnd);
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

void Compiler::assign(ExprId place, ExprId site) {
  TypeId type = model[place].type;
  if (std::optional<Place> fixed = fixedPlace(place))
    return store(*fixed, type, site);
  address(place);
  if (model[type].isScalar())
    emit(Opcode::Store, {}, layout.encoding(type), site);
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
  Place variable = program.places[stmt.variable()] = allocate(layout.size(type));
  // The variable's own type may have no room for the bounds of an empty range.
  Place counter = allocate(layout.size(IntType));
  Place last = allocate(layout.size(IntType));
  initialise(counter, IntType, stmt.operands[0]);
  initialise(last, IntType, stmt.operands[1]);
  auto leaveUnless = [&](Operator op) {
    load(counter, IntType);
    load(last, IntType);
    emit({.opcode = Opcode::Binary, .op = op});
    return emit(Opcode::JumpUnless);
  };
  size_t whenEmpty = leaveUnless(down ? Operator::GreaterEqual : Operator::LessEqual);
  int64_t top = program.code.size();
  load(counter, IntType);
  store(variable, type, stmt.operands[1]);
  statements(stmt.blocks[0]);
  size_t whenDone = leaveUnless(Operator::NotEqual);
  add(counter, down ? -1 : 1);
  emit({.opcode = Opcode::Jump, .site = stmt.operands[1], .operand = top});
  land(whenEmpty);
  land(whenDone);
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
    next = displaced(next, layout.size(type));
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
  if (stmt.kind == StmtKind::Send) {
    value(stmt.operands.front());
    emit(Opcode::Check, {}, Encoding(Interval{0, INT32_MAX}), stmt.operands.front());
  }
  emit(Opcode::Perform, id.index);
}

void Compiler::value(ExprId id) {
  const Expr &expr = model[id];
  switch (expr.kind) {
  case ExprKind::Literal: emit(Opcode::Push, expr.value); return;
  case ExprKind::Constant: return value(model[expr.constant()].value);
  case ExprKind::Variable:
  case ExprKind::Index:
  case ExprKind::Member:
  case ExprKind::Exported:
    if (std::optional<Place> fixed = fixedPlace(id))
      return load(*fixed, expr.type);
    address(id);
    if (model[expr.type].isScalar())
      emit(Opcode::Load, {}, layout.encoding(expr.type));
    return;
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
    value(expr.operands[1]);
    size_t toEnd = emit(Opcode::Jump);
    land(toElse);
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
  case ExprKind::Aggregate: return aggregate(id);
  case ExprKind::Contains:
    value(expr.operands[0]);
    value(expr.operands[1]);
    return emit(Opcode::Contains, {}, layout.encoding(model[model[expr.operands[1]].type].element));
  case ExprKind::InState: emit(Opcode::InState, expr.value); return;
  case ExprKind::NotYet: emit(Opcode::NotYet, expr.value); return;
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

void Compiler::binary(ExprId id) {
  const Expr &expr = model[id];
  ExprId left = expr.operands[0];
  ExprId right = expr.operands[1];
  value(left);
  if (isLogical(expr.op)) {
    bool isOr = expr.op == Operator::Or;
    size_t whenFalse = emit(Opcode::JumpUnless);
    isOr ? static_cast<void>(emit(Opcode::Push, 1)) : value(right);
    size_t toEnd = emit(Opcode::Jump);
    land(whenFalse);
    isOr ? value(right) : static_cast<void>(emit(Opcode::Push, 0));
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
  while (model[right].kind == ExprKind::Constant)
    right = model[model[right].constant()].value;
  bool immediate = model[right].kind == ExprKind::Literal;
  if (!immediate)
    value(right);
  emit({.opcode = immediate ? Opcode::BinaryWith : Opcode::Binary,
        .op = op,
        .site = site,
        .operand = model[right].value});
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
    TypeId partType = type.kind == TypeKind::Array ? type.element : type.fields[position].type;
    initialise(next, partType, part);
    next = displaced(next, layout.size(partType));
  }
  load(whole, expr.type);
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
  } else if (expr.kind == ExprKind::Index && model[expr.operands[1]].kind == ExprKind::Literal) {
    Interval indices = valuesOf(model, model[model[expr.operands[0]].type].index);
    int64_t index = model[expr.operands[1]].value;
    if (!indices.contains(index))
      return std::nullopt;
    offset = (index - indices.low) * layout.size(expr.type);
  } else {
    return std::nullopt;
  }
  std::optional<Place> whole = fixedPlace(expr.operands[0]);
  return whole ? std::optional(displaced(*whole, offset)) : std::nullopt;
}

void Compiler::address(ExprId id) {
  const Expr &expr = model[id];
  if (std::optional<Place> fixed = fixedPlace(id))
    return emit(Opcode::Address, *fixed);
  if (expr.kind == ExprKind::Variable) {
    Place place = program.places[expr.variable()];
    if (model[expr.variable()].storage == Storage::Reference)
      return emit(Opcode::LoadFrom, place, addressEncoding);
    emit(Opcode::Sense, expr.value);
    return emit(Opcode::Address, place);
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

void Compiler::store(Place place, TypeId type, ExprId site) {
  if (model[type].isScalar())
    return emit(Opcode::StoreTo, place, layout.encoding(type), site);
  emit(Opcode::Address, place);
  emit(Opcode::Copy, layout.size(type));
}

void Compiler::load(Place place, TypeId type) {
  if (model[type].isScalar())
    emit(Opcode::LoadFrom, place, layout.encoding(type));
  else
    emit(Opcode::Address, place);
}

} // namespace ambit
