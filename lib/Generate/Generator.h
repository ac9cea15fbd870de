// Finds runs that meet an objective.
#pragma once

#include "Search/Mutants/KillingSuite.h"
#include "Search/Score.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind TooManyRequirements{"too-many-requirements"};
}

enum class GeneratorStrategy { Tour, Tree };

struct GeneratorOptions {
  GeneratorStrategy strategy = GeneratorStrategy::Tour;
  double resetCost = 1;
  uint64_t seed = 1;
};

struct Generated {
  /// Those that were given, and then the new ones.
  std::vector<Run> runs;
  Summary summary;
};

KillingOptions killingOptionsFor(const Objective &objective, const GeneratorOptions &options);

/// Adds to the `kept` runs what they miss. Absent after an error.
std::optional<Generated> generate(Objective &objective, std::vector<Run> kept,
                                  const GeneratorOptions &options, Diagnostics &diags);

} // namespace ambit
