// Runs that go on for ever, with time passing, and never give what a trigger expects.
#pragma once

#include "Check/PropertySearch.h"

namespace ambit {

struct LassoSearch {
  /// On the original model.
  std::optional<Witness> lasso;
  /// No part of the graph can hold such a run, even with waits that the graph leaves out.
  bool isExcluded = false;
};

/// Looks through the search's own graph as far as it goes, or through the untimed one.
LassoSearch findLasso(const PropertySearch &search, const Graph &graph);

/// For a run that ends with a trigger pending: a loop in it, or after it if the tester only waits.
std::optional<Witness> extendToLasso(const PropertySearch &search, const Run &run);

} // namespace ambit
