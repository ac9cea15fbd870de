#include "Suite/TestTurn.h"

#include "Observe/Turn.h"

namespace ambit {

std::vector<TestTurn> turnsOf(const Test &test) {
  auto roleAt = [&](size_t position) {
    const TestStep &step = test.at(position);
    return !step.passive               ? StepRole::Stimulated
           : step.precondition.empty() ? StepRole::Spontaneous
                                       : StepRole::Condition;
  };
  std::vector<TestTurn> turns;
  for (auto [first, stimulus, last] : groupIntoTurns(test.steps.size() + 1, roleAt)) {
    TestTurn &turn = turns.emplace_back(
        TestTurn{stimulus == 0 ? nullptr : &test.at(stimulus), &test.at(last), stimulus});
    turn.line = test.at(stimulus == 0 ? last : stimulus).line;
    for (size_t position = first; position <= last; ++position) {
      const TestStep &step = test.at(position);
      if (roleAt(position) == StepRole::Condition)
        turn.conditions.push_back(step.precondition);
      llvm::append_range(turn.expected, step.output);
      llvm::append_range(turn.expectedLines, step.outputLines);
      turn.expectedLines.resize(turn.expected.size(), step.line);
    }
    if (llvm::all_of(turn.expectedLines, [&](unsigned line) { return line == turn.line; }))
      turn.expectedLines.clear();
  }
  return turns;
}

} // namespace ambit
