// What the user says about how to search.
#pragma once

#include "Semantics/Run.h"
#include "Support/Work.h"

namespace ambit {

struct SearchOptions {
  uint64_t seed = 1;
  /// Which engines may be used.
  bool lists = true, guides = true, unrolls = true, induces = true, slices = true;
  /// Whether to say why each goal is infeasible or unknown.
  bool explains = false;
};

/// What one search starts from, and how far it goes.
struct SearchScope {
  /// Guided search may set out from along these. They must last while it solves.
  llvm::ArrayRef<Run> knownRuns;
  Work allowance = EndlessWork;
  /// The most steps that guided search takes for one goal, from anywhere that it has been.
  std::optional<uint32_t> longestDetour;
};

} // namespace ambit
