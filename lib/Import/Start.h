// Where a machine starts, if the user says so or its file does not.
#pragma once

#include "Support/Diagnostics.h"
#include "Support/Snippet.h"

#include <optional>

namespace ambit {

/// A machine's states in the order of the file, and which of them lead to which.
struct Outline {
  std::vector<Snippet> states;
  std::vector<std::pair<size_t, size_t>> arrows;
};

/// The state that `--start` names. Nothing after an error, which is reported at `machine`.
std::optional<size_t> findStart(Diagnostics &diags, Location machine,
                                llvm::ArrayRef<Snippet> states, llvm::StringRef wanted);

/// The state that leads to the most others. Among equals it is one that nothing leads to, then one
/// that is named like a start, then the first. There must be a state.
size_t likeliestStart(const Outline &outline);

/// Warns that the file gives no start, and that `state` is taken.
void reportAssumedStart(Diagnostics &diags, const Snippet &state);

} // namespace ambit
