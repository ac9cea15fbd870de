// A test as mutation sees it, and what can become of a mutant.
#pragma once

#include "Observe/Observation.h"

namespace ambit {

/// The first observation is that of the reset.
using Trial = std::vector<Observation>;

/// The runs are of `system`.
std::vector<Trial> trialsOf(const TransitionSystem &system, llvm::ArrayRef<Run> runs,
                            bool seesStates);
Run runOf(TransitionSystem &system, const Trial &trial, bool seesStates);

/// Appends `more`. A sensor keeps its value until it is set again, and a mutant may read it.
void extend(Trial &trial, Trial more);
/// As `simulate --inputs` takes them.
std::string stimuliText(const Model &model, const Trial &trial);

/// Whether tests see the active states unless the user says otherwise: if there is nothing else.
bool seesStatesByDefault(const Model &model);

enum class Fate : uint8_t { Undecided, Equivalent, Alive, Narrowed, Killed };

inline std::string_view fateName(Fate fate) {
  constexpr std::string_view Names[] = {"undecided", "equivalent", "alive", "narrowed", "killed"};
  return Names[static_cast<int>(fate)];
}

} // namespace ambit
