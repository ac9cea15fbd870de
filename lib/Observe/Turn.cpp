#include "Observe/Turn.h"

#include "Semantics/StepText.h"

namespace ambit {

StepRole roleOf(const TransitionSystem &system, Facts step) {
  if (!step.empty() && step.front().isStimulus())
    return step.front().kind == FactKind::Condition ? StepRole::Condition : StepRole::Stimulated;
  return system.hasOutputSteps() ? StepRole::Spontaneous : StepRole::Stimulated;
}

std::vector<TurnExtent> groupIntoTurns(size_t count, llvm::function_ref<StepRole(size_t)> roleAt) {
  if (count == 0)
    return {};
  std::vector<TurnExtent> turns = {{0, 0, 0}};
  for (size_t position = 1; position < count; ++position) {
    StepRole role = roleAt(position);
    if (role == StepRole::Stimulated)
      turns.push_back({turns.back().last + 1, position, position});
    else if (role == StepRole::Spontaneous || position + 1 == count)
      turns.back().last = position;
  }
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

std::vector<Turn> turnsOf(const TransitionSystem &system, const Run &run) {
  std::vector<TurnExtent> extents = groupIntoTurns(
      run.size(), [&](size_t position) { return roleOf(system, run.facts(position)); });
  std::vector<Turn> turns(extents.size());
  for (auto [turn, extent] : llvm::zip(turns, extents)) {
    for (size_t position = extent.first; position <= extent.last; ++position)
      turn.steps.push_back(run.facts(position));
    turn.stimulusAt = extent.stimulus - extent.first;
    turn.number = extent.stimulus;
    turn.target.assign(run.target(extent.last), run.target(extent.last) + system.words());
  }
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
