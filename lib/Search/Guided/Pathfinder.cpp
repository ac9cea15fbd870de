#include "Search/Guided/Pathfinder.h"

#include "Search/Guided/BestFirstSearch.h"

namespace ambit {

Pathfinder::Pathfinder(TransitionSystem &system, Goals &goals, uint64_t seed, const Budget &budget)
    : system(system), goals(goals), sampler(system, seed), kept(system.words()),
      wanted(goals.size()), budget(budget), surveyed(20), seen(20), seenSinceRecord(17) {
  if (!system.options().probes.values)
    return;
  for (uint32_t goal = 0; goal < goals.size(); ++goal)
    if (goals[goal].first->reads() == Monitor::Reads::Facts)
      for (const Prerequisite &signs : goals.prerequisites(goal))
        if (const auto *report = std::get_if<sign::Reports>(&signs.front()))
          goalsOfValues.emplace(report->fact, goal);
  sampler.isSought = [this](Fact fact) { return seeks(fact, fact); };
}

bool Pathfinder::seeks(Fact first, Fact last) const {
  return std::any_of(goalsOfValues.lower_bound(first), goalsOfValues.upper_bound(last),
                     [&](const auto &entry) { return wanted[entry.second]; });
}

Pathfinder::Outcome Pathfinder::search(Task task) {
  task.reach = std::min(task.reach, longestReach);
  sampler.releaseLabels();
  return BestFirstSearch(*this, task).run();
}

std::vector<VisitId> Pathfinder::addStarts() {
  Steps starts(system.words());
  system.start(starts);
  std::vector<VisitId> added;
  llvm::SmallVector<uint32_t> met;
  for (size_t at = 0; at < starts.size(); ++at)
    if (Facts facts = system.labels()[starts.label(at)]; !system.labels().fault(starts.label(at)))
      if (auto memory = goals.observe(0, nullptr, facts, starts.target(at), met))
        added.push_back(kept.add({{}, facts, *memory}, starts.target(at)));
  return added;
}

void Pathfinder::adopt(const Run &run) {
  VisitId last;
  Features features;
  Steps outcomes(system.words());
  llvm::SmallVector<uint32_t> met;
  for (uint32_t step = 0; step < run.size() && step <= goals.maxLength().value_or(step); ++step) {
    // A test's step may also set sensors that the model does not read.
    outcomes.clear();
    Config source = last ? run.target(step - 1) : nullptr;
    last ? system.step(source, stimulusOf(run.facts(step)), outcomes) : system.start(outcomes);
    size_t at = 0;
    while (at < outcomes.size() &&
           (system.labels().fault(outcomes.label(at)) ||
            !areSame(outcomes.target(at), run.target(step), system.words())))
      ++at;
    if (at == outcomes.size())
      return;
    Facts facts = system.labels()[outcomes.label(at)];
    std::optional<Goals::Memory> memory =
        goals.observe(last ? kept[last].memory : 0, source, facts, run.target(step), met);
    if (!memory)
      return;
    last = kept.add({last, facts, *memory, step}, run.target(step));
    reader.read(system, facts, run.target(step), features);
    if (survey(features) && step != 0)
      milestones.push_back(last);
  }
}

bool Pathfinder::survey(const Features &features) {
  return llvm::count_if(features.coarse, [&](uint64_t each) { return surveyed.add(each); }) != 0;
}

void Pathfinder::forgetRuns() {
  kept.clear();
  isClaimed.clear();
  milestones.clear();
}

void Pathfinder::claim(VisitId end, llvm::function_ref<void(uint32_t, VisitId)> visit) {
  isClaimed.resize(kept.size());
  std::vector<VisitId> backwards;
  for (VisitId at = end; at && !isClaimed[at.index]; at = kept[at].previous)
    backwards.push_back(at);
  llvm::SmallVector<uint32_t> met;
  for (VisitId at : llvm::reverse(backwards)) {
    isClaimed.set(at.index);
    VisitId previous = kept[at].previous;
    goals.observe(previous ? kept[previous].memory : 0, previous ? kept.config(previous) : nullptr,
                  kept[at].facts, kept.config(at), met);
    for (uint32_t goal : met)
      if (wanted[goal]) {
        wanted.reset(goal);
        // Only the whole run is sure to realise a purpose.
        visit(goal, goals.hasPurpose() ? end : at);
      }
  }
}

} // namespace ambit
