#include "Observe/PassiveSteps.h"
#include "Support/BreadthFirst.h"

namespace ambit {

PassiveSteps::Exits &PassiveSteps::exitsOf(const PackedConfig &config) {
  auto [entry, isNew] = known.try_emplace(config);
  Exits &exits = entry->second;
  if (!isNew || !allowsPassiveSteps(system.model()))
    return exits;
  buffer.clear();
  system.successors(config.data(), buffer);
  for (size_t step = 0; step < buffer.size(); ++step) {
    if (!system.labels().isArc(buffer.label(step)))
      continue;
    Facts facts = system.labels()[buffer.label(step)];
    StepRole role = roleOf(system, facts);
    exits.takesInput |= role == StepRole::Stimulated;
    exits.hasSpontaneous |= role == StepRole::Spontaneous;
    exits.hasOutput |= role == StepRole::Spontaneous && hasFact(facts, FactKind::Output);
    if (role != StepRole::Stimulated)
      exits.passive.push_back({facts, PackedConfig(buffer.targetWords(step))});
  }
  return exits;
}

bool PassiveSteps::mayRest(const PackedConfig &config, llvm::ArrayRef<EventId> conditions) {
  Exits &exits = exitsOf(config);
  if (exits.takesInput)
    return true;
  for (const RunStep &step : exits.passive)
    if (roleOf(system, step.facts) == StepRole::Condition &&
        llvm::is_contained(conditions, step.facts.front().event()))
      return false;
  return !exits.hasSpontaneous || diverges(exits);
}

bool PassiveSteps::diverges(Exits &start) {
  if (start.diverges)
    return *start.diverges;
  BreadthFirst<Exits *> search;
  for (search.reach(&start); Exits *here = search.next().value_or(nullptr);) {
    if (here->takesInput || here->hasOutput || !here->hasSpontaneous || here->diverges == false) {
      for (Exits *each : search.path())
        each->diverges = false;
      return false;
    }
    for (const RunStep &step : here->passive)
      if (roleOf(system, step.facts) == StepRole::Spontaneous)
        search.reach(&exitsOf(step.target));
  }
  for (Exits *each : search.reached())
    each->diverges = true;
  return true;
}

} // namespace ambit
