#include "Search/Score.h"

namespace ambit {

std::string_view statusName(Status status) {
  switch (status) {
  case Status::Covered: return "covered";
  case Status::Missed: return "missed";
  case Status::Infeasible: return "infeasible";
  case Status::Unknown: return "unknown";
  }
  return {};
}

Score::Score(Objective &objective, Objective::Part &part, llvm::ArrayRef<Run> runs)
    : part(part), metBy(objective.metBy(part, runs)),
      hasWholeGraph(objective.graph().isComplete()) {
  collect();
  if (!part.requirements->arePaths()) {
    bool isToSettle = part.feasible.empty() && tally.covered < tally.requirements;
    if (isToSettle && part.requirements->asMutants()) {
      objective.settleMutants(part, runs);
    } else if (isToSettle) {
      // One search serves all the parts that are still to be scored.
      std::vector<Objective::Part *> parts = objective.monitorParts();
      std::erase_if(parts, [](Objective::Part *each) { return !each->feasible.empty(); });
      objective.settle(parts, objective.unmetBy(parts, runs), Portfolio::Use::Deciding,
                       objective.scopeFor(parts, runs));
    }
    tallyUnmet();
  } else if (!objective.options().components.empty() && part.requirements->size() <= MaxWitnesses) {
    part.requirements->forEachWitness(
        [&](uint64_t index) { return status(index) != Status::Covered; },
        [&](uint64_t index, const Path &path) {
          if (path.empty())
            unwitnessed.push_back(index);
        });
    (hasWholeGraph ? tally.infeasible : tally.unknown) = unwitnessed.size();
  }
}

Score::Score(Objective &objective, Objective::Part &part, std::vector<std::vector<uint64_t>> met)
    : part(part), metBy(std::move(met)), hasWholeGraph(objective.graph().isComplete()) {
  collect();
  if (tally.covered < tally.requirements)
    tallyUnmet();
}

void Score::collect() {
  for (const std::vector<uint64_t> &met : metBy)
    llvm::append_range(covered, met);
  sortRequirements(covered, part.requirements->size());
  tally = {.requirements = part.requirements->size(), .covered = covered.size()};
}

void Score::tallyUnmet() {
  llvm::BitVector unmet(tally.requirements, true);
  for (uint64_t requirement : covered)
    unmet.reset(requirement);
  uint64_t withoutWitness = unmet.reset(part.feasible).count();
  tally.unknown = unmet.reset(part.infeasible).count();
  tally.infeasible = withoutWitness - tally.unknown;
}

Status Score::status(uint64_t requirement) const {
  if (llvm::binary_search(covered, requirement))
    return Status::Covered;
  if (llvm::binary_search(unwitnessed, requirement))
    return hasWholeGraph ? Status::Infeasible : Status::Unknown;
  if (part.requirements->arePaths() || part.feasible[requirement])
    return Status::Missed;
  return part.infeasible[requirement] ? Status::Infeasible : Status::Unknown;
}

std::vector<Score> scoreAll(Objective &objective, llvm::ArrayRef<Run> runs) {
  // The search for monitors may take all the time that is left.
  for (Objective::Part &part : objective.parts())
    if (part.requirements->asMutants() && part.feasible.empty())
      objective.settleMutants(part, runs);
  std::vector<Score> scores;
  for (Objective::Part &part : objective.parts())
    scores.emplace_back(objective, part, runs);
  return scores;
}

std::vector<Score> scoreGoals(Objective &objective, const llvm::BitVector &met) {
  std::vector<Objective::Part *> parts = objective.monitorParts();
  if (llvm::BitVector unmet = met; unmet.flip().any())
    objective.settle(parts, unmet, Portfolio::Use::Deciding);
  std::vector<Score> scores;
  for (uint32_t goal = 0; Objective::Part * part : parts) {
    std::vector<std::vector<uint64_t>> own(1);
    for (uint64_t index = 0; index < part->requirements->size(); ++index)
      if (met[goal++])
        own.front().push_back(index);
    scores.emplace_back(objective, *part, std::move(own));
  }
  return scores;
}

Summary summarise(Objective &objective, llvm::ArrayRef<Score> scores, const Sources &sources) {
  constexpr size_t MaxListed = 200;
  Summary summary{.cutOff = objective.graph().cutOff()};
  for (const Score &score : scores) {
    std::string criterion(score.part.criterion->name);
    summary.stages.push_back({criterion, score.tally});
    size_t listed = 0;
    if (score.tally.covered < score.tally.requirements)
      score.part.requirements->list(
          [&](uint64_t index) { return score.status(index) != Status::Covered; },
          [&](uint64_t index, const Requirement &requirement) {
            summary.uncovered.push_back(
                {criterion, requirement.text, std::string(statusName(score.status(index))),
                 sources.line(requirement.location), score.part.reasonFor(index)});
            return ++listed < MaxListed;
          });
  }
  if (summary.total().unknown != 0 || !objective.isFullyListed())
    summary.limits = objective.limits();
  return summary;
}

} // namespace ambit
