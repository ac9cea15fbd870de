// Turns runs into a suite of tests with ids and titles.
#pragma once

#include "Semantics/Run.h"
#include "Suite/Suite.h"

namespace ambit {

/// A suite with an empty summary. The first tests have the given ids, and the rest get new ones.
/// It holds up to `heldSteps`. Further tests stream, and their runs must outlive them.
Suite suiteOf(const Model &model, SystemOptions options, const Sources &sources,
              llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids = {},
              uint64_t heldSteps = UINT64_MAX);

} // namespace ambit
