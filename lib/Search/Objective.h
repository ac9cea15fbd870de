// Some criteria applied to a model: their requirements, and which of those can be met.
#pragma once

#include "Search/GoalGraph.h"
#include "Semantics/GuardAnalysis.h"
#include "Semantics/Run.h"
#include "Suite/Suite.h"

namespace ambit {

class Objective {
public:
  struct Part {
    const Criterion *criterion;
    std::unique_ptr<Requirements> requirements;
    /// Of a monitor, once settle() has looked at them. What is in neither is unknown.
    llvm::BitVector feasible, infeasible;
  };

  /// Null after an error. An incremental strategy leaves out stages that do not apply.
  static std::unique_ptr<Objective> create(const Model &model, llvm::ArrayRef<std::string> criteria,
                                           CriterionOptions options, SystemOptions systemOptions,
                                           const Budget &budget, Diagnostics &diags);

  llvm::MutableArrayRef<Part> parts() { return allParts; }
  void dropPartsFrom(const Part *first) { allParts.resize(first - allParts.data()); }
  const CriterionOptions &options() const { return settings; }
  bool isIncremental() const { return incremental; }
  /// Runs that are to be scored must come from this system, which has the probes that are needed.
  TransitionSystem &system() { return *source; }
  Graph &graph() { return explored; }

  /// For each run, the requirements of `part` that it meets.
  std::vector<std::vector<uint64_t>> metBy(Part &part, llvm::ArrayRef<Run> runs);

  /// Finds out which of the monitors' requirements can be met, other than those that `runs` meet.
  /// Explores only as far as that takes, and returns the graph that has their witnesses.
  std::unique_ptr<GoalGraph> settle(llvm::ArrayRef<Part *> monitors, llvm::ArrayRef<Run> runs);

  /// Why a requirement may be unknown, or missing altogether.
  std::vector<std::string> limits() const;
  /// Whether the requirements themselves are all known.
  bool isFullyListed() const;

private:
  Objective(const Model &model, CriterionOptions options, SystemOptions systemOptions,
            const Budget &budget);

  llvm::BitVector impossibleAmong(llvm::ArrayRef<Monitor *> monitors, const llvm::BitVector &open);
  llvm::BitVector beyondReach(const GoalGraph &goals, llvm::ArrayRef<Part *> parts,
                              llvm::ArrayRef<Monitor *> monitors, llvm::BitVector open);

  CriterionOptions settings;
  Printer printer;
  std::unique_ptr<TransitionSystem> source;
  Graph explored;
  std::optional<View> view;
  std::optional<GuardAnalysis> analysis;
  std::vector<Part> allParts;
  std::set<std::string> searchLimits;
  bool incremental = false;
};

} // namespace ambit
