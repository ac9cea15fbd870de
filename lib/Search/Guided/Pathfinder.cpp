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

Pathfinder::Outcome Pathfinder::search(const Task &task) {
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
