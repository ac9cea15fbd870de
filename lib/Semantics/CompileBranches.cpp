// The code that reports which way a condition goes, and how often a loop runs.
#include "Semantics/Compiler.h"

namespace ambit {

void Compiler::noteWay(ExprId condition, bool truth) {
  if (!noteBranches)
    return;
  emit(Opcode::Push, truth);
  emit({.opcode = Opcode::Branch, .site = condition});
}

void Compiler::openLoop(ExprId site) {
  if (!noteBranches)
    return;
  openLoops.push_back({site, allocate(layout.size(IntType))});
  initialise(openLoops.back().rounds, IntType, {});
}

void Compiler::countRound() {
  if (noteBranches)
    add(openLoops.back().rounds, 1);
}

void Compiler::noteLoop(const OpenLoop &loop) {
  load(loop.rounds, IntType);
  emit({.opcode = Opcode::Branch, .site = loop.site});
}

void Compiler::closeLoop() {
  if (noteBranches)
    noteLoop(openLoops.pop_back_val());
}

} // namespace ambit
