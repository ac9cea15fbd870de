// Tests one version of a model with all that a tester of the other may do.
#pragma once

#include "Diff/DifferingRun.h"
#include "Search/Mutants/KillFinder.h"
#include "Search/Mutants/Seeds.h"

namespace ambit {

class OneWaySearch {
public:
  /// `sites` are the states of the tester's `model` in which changes are known to lie. The model
  /// and the options must outlive it.
  OneWaySearch(Version tester, const Model &model, Counterpart counterpart,
               std::vector<StateId> sites, const JudgeOptions &options);

  /// Lists the product breadth-first, for up to so many steps.
  void list(uint64_t maxSteps);
  /// Follows runs that cover the tester's model, and searches from places along them.
  void guide(Work allowance);
  /// For models that share their ids: whether the counterpart does only what the model may.
  bool prove(Work allowance);
  Seeds::Listing listing() { return seeds.listing(); }

  std::vector<DifferingRun> runs;
  /// Listing has shown that there is no difference.
  bool isProved = false;
  /// No run that differs has fewer steps, with its start.
  size_t leastSteps = 1;
  /// A bound on queues or instances has left steps out.
  bool isWithinBounds = false;
  /// Why listing has not tried everything, besides any limit.
  std::set<Gap> gaps;

private:
  /// Does nothing if the tester cannot choose its values here.
  void withProduct(llvm::function_ref<void(Product &, TranslatedObserver &)> search);

  Version tester;
  const Model &model;
  Counterpart counterpart;
  std::vector<StateId> sites;
  const JudgeOptions &options;
  Seeds seeds;
  KillFinder finder;
};

} // namespace ambit
