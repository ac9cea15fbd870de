#include "Run/Turn.h"

#include "Semantics/StepText.h"

namespace ambit {

FactList Turn::expected() const {
  FactList outputs;
  for (Facts step : steps)
    llvm::copy_if(step, std::back_inserter(outputs), [](const Fact &f) { return f.isOutput(); });
  return outputs;
}

std::vector<EventId> Turn::conditions() const {
  std::vector<EventId> events;
  for (Facts step : steps)
    for (const Fact &condition : factsOf(step, FactKind::Condition))
      events.push_back(condition.event());
  return events;
}

bool isPassive(const TransitionSystem &system, Facts step) {
  return hasFact(stimulusOf(step), FactKind::Condition) ||
         (system.hasOutputSteps() && stimulusOf(step).empty());
}

std::vector<Turn> turnsOf(const TransitionSystem &system, const Run &run) {
  std::vector<Turn> turns;
  turns.reserve(run.size());
  // A condition belongs to whatever follows it.
  llvm::SmallVector<Facts, 1> pending;
  for (size_t position = 0; position < run.size(); ++position) {
    Facts step = run.facts(position);
    if (position == 0 || !isPassive(system, step))
      turns.push_back({.stimulusAt = pending.size(), .number = position});
    pending.push_back(step);
    if (hasFact(stimulusOf(step), FactKind::Condition) && position < run.length())
      continue;
    turns.back().steps.append(pending);
    turns.back().target.assign(run.target(position), run.target(position) + system.words());
    pending.clear();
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
