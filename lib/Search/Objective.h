// Some criteria applied to a model: their requirements, and which of those can be met.
#pragma once

#include "Search/Mutants/Judgement.h"
#include "Search/Portfolio.h"
#include "Suite/Suite.h"

namespace ambit {

class Objective {
public:
  struct Part {
    const Criterion *criterion;
    std::unique_ptr<Requirements> requirements;
    /// Unless they are paths, once settle() has looked at them. What is in neither is unknown.
    llvm::BitVector feasible, infeasible;
    /// If they were asked for: why the first few hundred others are infeasible or unknown.
    std::map<uint64_t, std::string> reasons;

    std::string reasonFor(uint64_t requirement) const {
      auto found = reasons.find(requirement);
      return found == reasons.end() ? "" : found->second;
    }
  };

  /// Null after an error. Criteria that do not apply are left out, unless none does.
  static std::unique_ptr<Objective> create(const Model &model, llvm::ArrayRef<std::string> criteria,
                                           CriterionOptions options, SystemOptions systemOptions,
                                           const Budget &budget, Diagnostics &diags,
                                           SearchOptions search = {});

  llvm::MutableArrayRef<Part> parts() { return allParts; }
  void dropPartsFrom(const Part *first) { allParts.resize(first - allParts.data()); }
  const CriterionOptions &options() const { return settings; }
  bool isIncremental() const { return incremental; }
  bool isThorough() const { return thorough; }
  /// What one search may take, where others are to follow it.
  Work shareOfWork(double partOfTimeLimit) const {
    return secondsOfWork(partOfTimeLimit * explored.budget().limits().seconds);
  }
  /// Runs that are to be scored must come from this system, which has the probes that are needed.
  TransitionSystem &system() { return *source; }
  Graph &graph() { return explored; }

  /// The runs as the requirements of `part` see them.
  std::vector<Walk> walksOf(const Part &part, llvm::ArrayRef<Run> runs);
  /// For each run, the requirements of `part` that it meets.
  std::vector<std::vector<uint64_t>> metBy(Part &part, llvm::ArrayRef<Run> runs);

  /// The parts whose requirements are monitors.
  std::vector<Part *> monitorParts();
  /// The requirements of such parts, numbered as goals, that the runs do not meet and that are not
  /// known to be infeasible.
  llvm::BitVector unmetBy(llvm::ArrayRef<Part *> parts, llvm::ArrayRef<Run> runs);
  /// For a search that is to add to these runs.
  SearchScope scopeFor(llvm::ArrayRef<Part *> parts, llvm::ArrayRef<Run> runs) const;
  /// Finds out which of the `wanted` requirements can be met; the others count as feasible, unless
  /// they are known not to be. Returns the search, which has the witnesses.
  std::unique_ptr<Portfolio> settle(llvm::ArrayRef<Part *> parts, const llvm::BitVector &wanted,
                                    Portfolio::Use use, const SearchScope &scope = {});
  /// The same for a part whose requirements are mutants, of those that the runs do not meet.
  /// Returns the verdicts on all.
  std::vector<Judgement> settleMutants(Part &part, llvm::ArrayRef<Run> runs);
  Seeds &seeds() { return mutantSeeds; }
  /// The runs outside the graph that searches have found to go wrong in their last step.
  llvm::ArrayRef<Run> faults() const { return foundFaults; }

  /// Why a requirement may be unknown, or missing altogether.
  std::vector<std::string> limits() const;
  /// Whether the requirements themselves are all known.
  bool isFullyListed() const;

private:
  Objective(const Model &model, CriterionOptions options, SystemOptions systemOptions,
            const Budget &budget);

  CriterionOptions settings;
  Printer printer;
  std::unique_ptr<TransitionSystem> source;
  Graph explored;
  std::optional<View> view;
  SearchOptions searchOptions;
  std::vector<Run> foundFaults;
  std::vector<Part> allParts;
  std::set<std::string> searchLimits;
  JudgeOptions judgeOptions;
  Seeds mutantSeeds;
  bool incremental = false, thorough = false;
};

std::vector<Monitor *> monitorsOf(llvm::ArrayRef<Objective::Part *> parts);

} // namespace ambit
