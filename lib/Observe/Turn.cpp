#include "Observe/Turn.h"

#include "Semantics/StepText.h"

namespace ambit {

TurnExtent extentFrom(size_t first, size_t count, llvm::function_ref<StepRole(size_t)> roleAt) {
  size_t stimulus = first;
  while (stimulus != 0 && roleAt(stimulus) != StepRole::Stimulated)
    ++stimulus;
  size_t last = stimulus;
  for (size_t position = last + 1; position < count; ++position) {
    StepRole role = roleAt(position);
    if (role == StepRole::Stimulated)
      break;
    if (role == StepRole::Spontaneous || position + 1 == count)
      last = position;
  }
  return {first, stimulus, last};
}

StepRole roleOf(const TransitionSystem &system, Facts step) {
  if (!step.empty() && step.front().isStimulus())
    return step.front().kind == FactKind::Condition ? StepRole::Condition : StepRole::Stimulated;
  return system.hasOutputSteps() ? StepRole::Spontaneous : StepRole::Stimulated;
}

std::vector<TurnExtent> groupIntoTurns(size_t count, llvm::function_ref<StepRole(size_t)> roleAt) {
  std::vector<TurnExtent> turns;
  for (size_t first = 0; first < count; first = turns.back().last + 1)
    turns.push_back(extentFrom(first, count, roleAt));
  return turns;
}

Stimulus Turn::stimulus() const {
  Stimulus given = Stimulus::of(stimulusOf(facts()));
  given.isReset = number == 0;
  // The start reads sensors, but a tester cannot set them.
  if (given.isReset)
    llvm::erase_if(given.facts, [](const Fact &fact) { return fact.kind != FactKind::Picked; });
  given.established = stimulusAt;
  for (Facts step : steps)
    for (const Fact &condition : factsOf(stimulusOf(step), FactKind::Condition))
      given.conditions.push_back(condition.event());
  return given;
}

FactList Turn::reply() const {
  FactList outputs;
  for (Facts step : steps)
    llvm::copy_if(step, std::back_inserter(outputs), [](const Fact &f) { return f.isOutput(); });
  return outputs;
}

Turn turnFrom(const TransitionSystem &system, const Run &run, size_t begin) {
  auto [first, stimulus, last] = extentFrom(
      begin, run.size(), [&](size_t position) { return roleOf(system, run.facts(position)); });
  Turn turn{.stimulusAt = stimulus - first, .number = stimulus};
  for (size_t position = first; position <= last; ++position)
    turn.steps.push_back(run.facts(position));
  turn.target.assign(run.target(last), run.target(last) + system.words());
  return turn;
}

std::vector<Turn> turnsOf(const TransitionSystem &system, const Run &run) {
  std::vector<Turn> turns;
  for (size_t begin = 0; begin < run.size(); begin = turns.back().end())
    turns.push_back(turnFrom(system, run, begin));
  return turns;
}

std::string turnText(const Model &model, const Turn &turn) {
  std::string text = turn.number == 0 ? "(reset)" : "";
  for (auto [position, step] : llvm::enumerate(turn.steps))
    if (position == turn.stimulusAt ? turn.number != 0 : hasFact(step, FactKind::Condition))
      text += (text.empty() ? "" : " ") + stimulusText(model, step);
  return text;
}

} // namespace ambit
