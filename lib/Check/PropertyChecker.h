// Decides a statechart's temporal properties.
#pragma once

#include "Check/Checker.h"

namespace ambit {

/// Its search is of a copy of the graph's model, and ends once it has had about its `allowance`.
/// The result is absent if more work might then have decided it.
std::optional<Property> checkProperty(const Graph &graph, PropertyId property,
                                      const SearchOptions &options, Work allowance);

/// `granted comes after crash, before reset`
std::string violationText(const Model &model, PropertyId property);

} // namespace ambit
