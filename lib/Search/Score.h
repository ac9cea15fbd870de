// Judges any runs against any criteria.
#pragma once

#include "Search/Objective.h"

namespace ambit {

enum class Status { Covered, Missed, Infeasible, Unknown };

std::string_view statusName(Status status);

/// How some runs fare against one part of an objective.
class Score {
public:
  /// Settles what the runs leave unmet, if that has not been done.
  Score(Objective &objective, Objective::Part &part, llvm::ArrayRef<Run> runs);

  /// For a part that is settled.
  Score(Objective &objective, Objective::Part &part, std::vector<std::vector<uint64_t>> metBy);

  const Objective::Part &part;
  /// For each run, the requirements that it meets.
  const std::vector<std::vector<uint64_t>> metBy;
  Tally tally;

  Status status(uint64_t requirement) const;

private:
  void collect();
  void tallyUnmet();

  std::vector<uint64_t> covered;
  /// Paths of a projection that the full model cannot follow.
  std::vector<uint64_t> unwitnessed;
  bool hasWholeGraph;
};

std::vector<Score> scoreAll(Objective &objective, llvm::ArrayRef<Run> runs);
/// For runs too long to keep, that have met these of the goals of the objective's monitors.
std::vector<Score> scoreGoals(Objective &objective, const llvm::BitVector &met);

/// The tallies, the first requirements that are not covered, and the limits that matter.
Summary summarise(Objective &objective, llvm::ArrayRef<Score> scores, const Sources &sources);

} // namespace ambit
