// The mutants of one model, with their verdicts and the tests that kill them.
#pragma once

#include "Mutation/Catalogue.h"
#include "Search/Mutants/KillingSuite.h"
#include "Suite/Suite.h"

namespace ambit {

/// The name that stands for mutation among the criteria.
inline constexpr llvm::StringLiteral MutationCriterion = "mutation";

class Mutation {
public:
  /// Null after an error, or if a limit stops the listing. The system's options need a budget.
  static std::unique_ptr<Mutation> create(const Model &model, const CatalogueOptions &chosen,
                                          JudgeOptions options, Diagnostics &diags);

  void keepShard(uint64_t index, uint64_t count);
  /// Scores `suite` if there is one, and searches for what it does not kill. It leaves time for
  /// addKillingRuns if that `isToKill`.
  void judge(const TransitionSystem &system, const std::vector<Run> *suite, bool isToKill = false);
  /// Adds to `runs` the tests that kill what they do not. Returns the positions of the mutants that
  /// could be killed, but are not.
  std::vector<size_t> addKillingRuns(TransitionSystem &system, std::vector<Run> &runs,
                                     const KillingOptions &killing);
  /// Adds a stage in which each mutant is a requirement. Those at `missed` could be killed.
  void addStage(Summary &summary, llvm::ArrayRef<Run> runs, llvm::ArrayRef<size_t> missed) const;

  /// Why some mutants are undecided. Empty if none is.
  std::vector<std::string> limits() const;
  /// Tells this model, these options and any scored `suite` from all others. `settings` spells the
  /// options that shaped the model and its system.
  std::string fingerprint(llvm::StringRef settings, const std::vector<Run> *suite) const;
  /// Whether a bound may have cut off a difference.
  bool isWithinBounds() const;

  const JudgeOptions options;
  const std::unique_ptr<Catalogue> catalogue;
  std::vector<const Mutant *> mutants;
  std::vector<Judgement> judgements;
  /// While judge() runs, gets a line to show in place of the last one; and an empty one at the end.
  std::function<void(llvm::StringRef)> showProgress = [](llvm::StringRef) {};

private:
  Mutation(const Model &model, std::unique_ptr<Catalogue> catalogue, JudgeOptions options,
           const Sources &sources);

  const Model &model;
  const Sources &sources;
  const Budget &budget;
  Seeds seeds;
  StopReason stop = StopReason::None;
};

/// Prints each as a whole model. `model` must have all the transitions that it was written with.
void printMutants(llvm::raw_ostream &out, Model model, llvm::ArrayRef<const Mutant *> mutants);

} // namespace ambit
