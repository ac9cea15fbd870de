#include "Suite/TestTurn.h"

#include "Observe/Turn.h"

namespace ambit {
namespace {

StepRole roleOfStep(const TestStep &step) {
  return !step.passive               ? StepRole::Stimulated
         : step.precondition.empty() ? StepRole::Spontaneous
                                     : StepRole::Condition;
}

/// `stepAt` gives the steps by their positions in the test.
TestTurn testTurnOf(TurnExtent extent, llvm::function_ref<const TestStep &(size_t)> stepAt) {
  auto [first, stimulus, last] = extent;
  TestTurn turn{stimulus == 0 ? nullptr : &stepAt(stimulus), &stepAt(last), stimulus, last};
  turn.line = stepAt(stimulus == 0 ? last : stimulus).line;
  for (size_t position = first; position <= last; ++position) {
    const TestStep &step = stepAt(position);
    if (roleOfStep(step) == StepRole::Condition)
      turn.conditions.push_back(step.precondition);
    llvm::append_range(turn.expected, step.output);
    llvm::append_range(turn.expectedLines, step.outputLines);
    turn.expectedLines.resize(turn.expected.size(), step.line);
  }
  if (llvm::all_of(turn.expectedLines, [&](unsigned line) { return line == turn.line; }))
    turn.expectedLines.clear();
  return turn;
}

} // namespace

std::vector<TestTurn> turnsOf(const Test &test) {
  auto stepAt = [&](size_t position) -> const TestStep & { return test.at(position); };
  std::vector<TestTurn> turns;
  for (TurnExtent extent : groupIntoTurns(
           test.steps.size() + 1, [&](size_t position) { return roleOfStep(test.at(position)); }))
    turns.push_back(testTurnOf(extent, stepAt));
  return turns;
}

void forEachTurn(const Test &test, llvm::function_ref<void(const TestTurn &)> visit) {
  // The steps from the position `first` on. A turn is whole once the next stimulus has come.
  std::deque<TestStep> pending = {test.start};
  size_t first = 0;
  auto stepAt = [&](size_t position) -> const TestStep & { return pending[position - first]; };
  auto visitFirstTurn = [&] {
    TurnExtent extent = extentFrom(first, first + pending.size(),
                                   [&](size_t position) { return roleOfStep(stepAt(position)); });
    visit(testTurnOf(extent, stepAt));
    for (; first <= extent.last; ++first)
      pending.pop_front();
  };
  test.forEachStep([&](const TestStep &step) {
    if (roleOfStep(pending.emplace_back(step)) == StepRole::Stimulated)
      visitFirstTurn();
  });
  visitFirstTurn();
}

} // namespace ambit
