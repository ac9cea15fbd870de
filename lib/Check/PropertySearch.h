// One search of a statechart that watches a property.
#pragma once

#include "Search/Portfolio.h"

namespace ambit {

class PropertySearch {
public:
  enum Goal : uint32_t {
    Violation,
    /// A step ends with a trigger still waiting for what is expected.
    Suspense,
    Triggering,
    Goals
  };

  /// Watches the property with `bound` in place of its own.
  PropertySearch(const Graph &original, PropertyId property, std::optional<int64_t> bound,
                 llvm::ArrayRef<Goal> wanted, const SearchOptions &options);

  bool isReached(Goal goal) const { return portfolio.ledger.reached()[goal]; }
  bool isImpossible(Goal goal) const { return portfolio.ledger.infeasible()[goal]; }
  bool isPending(Config config) const { return system->evaluate(watch.isPending, config).holds; }
  /// Whether the step has what a pending trigger expects.
  bool answers(Facts step) const;
  int64_t breachIn(Config config) const;
  /// The configuration of the original model.
  Config unwatched(Config config) const { return config + system->words() - original.words(); }
  /// The same run of the original model. It owns its facts.
  Run unwatched(const Run &run) const;

  const TransitionSystem &original;
  Model model;
  const PropertyWatch watch;
  const std::unique_ptr<TransitionSystem> system;
  Graph graph;

private:
  const std::vector<Mention> mentions;
  const std::unique_ptr<Monitor> conditions, triggers;
  const CriterionOptions anyRun;

public:
  Portfolio portfolio;
};

} // namespace ambit
