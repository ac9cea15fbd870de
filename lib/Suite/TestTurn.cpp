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
    for (size_t position = first; position <= last; ++position) {
      if (roleAt(position) == StepRole::Condition)
        turn.conditions.push_back(test.at(position).precondition);
      llvm::append_range(turn.expected, test.at(position).output);
    }
  }
  return turns;
}

} // namespace ambit
