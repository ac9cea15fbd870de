// Tests by requirements, with costs: all that reduction, selection and prioritisation see.
#pragma once

#include "Optimize/SetCover.h"

#include <map>
#include <string>

namespace ambit {

/// Costs are whole millionths, so that sums and ties are exact.
inline constexpr Cost UnitCost = 1'000'000;

inline double costAsNumber(Cost cost) { return static_cast<double>(cost) / UnitCost; }

/// Things that tests cover, reveal or kill.
struct Relation {
  std::vector<std::string> names;
  /// A set for each test (see IndexLists::addSet), with names.size() as the bound.
  IndexLists ofTest;

  explicit operator bool() const { return !ofTest.empty(); }
};

struct Matrix {
  std::vector<std::string> tests;
  std::vector<Cost> costs;
  Relation requirements;
  /// Whether a limit left out some of its tests, requirements or mutants.
  bool isPartial = false;
  /// By file, where a report tells: the lines that run outside all tests, as declarations do on
  /// import, or that it does not watch. Any test may depend on them.
  std::map<std::string, Indices> sharedLines;

  // Each of the rest is either empty or has an entry for every test.

  /// The elements that a test passes through, repeats included. Without them, similarity is judged
  /// on the requirements.
  IndexLists sequences;
  /// The logarithm of a test's probability: a product along a path would underflow.
  std::vector<double> logWeights;
  /// The criterion for which `rsr` keeps tests that are otherwise redundant.
  Relation secondary;
  /// Mutants may guide a method. Those whose names agree up to the last '#' change one element.
  Relation mutants;
  /// Faults only judge a result: no method looks at them.
  Relation faults;

  uint32_t size() const { return tests.size(); }
  const IndexLists &covers() const { return requirements.ofTest; }
  const IndexLists &paths() const { return sequences.empty() ? covers() : sequences; }
  double logWeight(uint32_t test) const { return logWeights.empty() ? 0 : logWeights[test]; }
  Cost costOf(llvm::ArrayRef<uint32_t> chosen) const { return totalCost(costs, chosen); }
};

} // namespace ambit
