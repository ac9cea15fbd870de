#include "Semantics/Compiler.h"

#include "Semantics/TransitionSystem.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

Compiler::Compiler(const Model &model, const Layout &layout, Program &program, const Probes &probes)
    : model(model), layout(layout), program(program), noteStatements(probes.statements),
      noteBranches(probes.branches) {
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
  program.longestUnit = std::max(program.longestUnit, program.code.size() - enter);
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

CodeId Compiler::compileDelay(ExprId expr) {
  return expr ? unit([&] { delay(expr); }) : CodeId();
}

void Compiler::delay(ExprId expr) {
  value(expr);
  emit(Opcode::Delay, {}, Encoding(Interval{0, INT32_MAX}), expr);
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

CodeId Compiler::compileSides(ExprId comparison, uint32_t site) {
  return unit([&] {
    for (ExprId side : model[comparison].operands)
      value(side);
    emit(Opcode::Compare, site);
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
      Place place = allocate(byReference ? addressEncoding().width : layout.size(type));
      program.places[parameter] = place;
      if (byReference)
        emit(Opcode::StoreTo, place, addressEncoding());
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
