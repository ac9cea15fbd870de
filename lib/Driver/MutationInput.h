// The options that choose and judge mutants, and mutation as other commands use it.
#pragma once

#include "Driver/Session.h"
#include "Mutation/KillingSuite.h"
#include "Suite/Suite.h"

namespace ambit {

/// The name that stands for mutation among the criteria.
inline constexpr llvm::StringLiteral MutationCriterion = "mutation";

/// A command's `own` options, and those that Mutation reads.
std::vector<const Option *> withMutationOptions(std::vector<const Option *> own);

/// Whether `--criterion` names mutation.
bool wantsMutation(const Session &session);

/// The mutants of a session's model.
class Mutation {
public:
  /// Null after an error, or if a limit stops the listing.
  static std::unique_ptr<Mutation> open(Session &session);

  void keepShard(uint64_t index, uint64_t count);
  /// Scores `suite` if there is one, and searches for what it does not kill.
  void judge(const std::vector<Run> *suite);
  /// Adds to `runs` the tests that kill what they do not. It needs verdicts without a suite.
  KillingSuite addKillingRuns(std::vector<Run> &runs, const KillingOptions &killing);
  /// Adds a stage in which each mutant is a requirement. Those at `missed` could be killed.
  void addStage(Summary &summary, llvm::ArrayRef<Run> runs, llvm::ArrayRef<size_t> missed) const;
  /// Why some mutants are undecided. Empty if none is.
  std::vector<std::string> limits() const;
  /// Tells this model and these options from any other.
  std::string fingerprint() const;
  /// Whether a queue's bound may have cut off a difference.
  bool isWithinBounds() const;

  JudgeOptions options;
  std::unique_ptr<Catalogue> catalogue;
  std::vector<const Mutant *> mutants;
  std::vector<Judgement> judgements;

private:
  explicit Mutation(Session &session) : session(session) {}

  Session &session;
  /// Holds the facts of the runs that it has made.
  std::optional<Arena> arena;
};

} // namespace ambit
