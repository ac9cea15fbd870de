#include "Emit/Bindings/Exchanges.h"

namespace ambit {

TestExchange::TestExchange(const TestTurn &turn, const Signature &signature)
    : number(turn.number), line(turn.line), conditions(turn.conditions),
      settings((turn.stimulus ? turn.stimulus : turn.last)->set), isReset(!turn.stimulus),
      outputs(turn.expected), states(turn.last->states), variables(turn.last->variables),
      outputLines(turn.expectedLines), stateLines(turn.last->stateLines),
      alternatives(turn.last->alternatives) {
  if (isReset)
    return;
  waitMs = turn.stimulus->waitMs;
  quietMs = turn.stimulus->quietMs;
  if (waitMs)
    return;
  inputs = turn.stimulus->input;
  callsStep = signature.endsWithStep(inputs.size());
}

std::vector<TestExchange> exchangesOf(const Test &test, const Signature &signature) {
  std::vector<TestExchange> exchanges;
  for (const TestTurn &turn : turnsOf(test))
    exchanges.emplace_back(turn, signature);
  return exchanges;
}

} // namespace ambit
