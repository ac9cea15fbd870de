// A test as mutation sees it, and what can become of a mutant.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

/// A stimulus with the whole reply to it. The first of a trial starts the model.
struct Round {
  FactList stimulus;
  /// Outputs, and the conditions of an LTS among them.
  FactList reply;
  /// The active states afterwards, if they are seen; or that the stimulus was refused.
  FactList aftermath;
  /// The test ends in the middle of this reply.
  bool isUnfinished = false;
};

using Trial = std::vector<Round>;

/// Adds a round. A sensor keeps its value until it is set again, and a mutant may read it.
void addRound(Trial &trial, Round round);

/// Each stimulus with the sight that is expected after it. See Sensitivity for `listens`.
std::vector<std::pair<FactList, FactList>> stepsOf(const Round &round, bool listens);

enum class Fate : uint8_t { Undecided, Equivalent, Alive, Narrowed, Killed };

inline std::string_view fateName(Fate fate) {
  constexpr std::string_view Names[] = {"undecided", "equivalent", "alive", "narrowed", "killed"};
  return Names[static_cast<int>(fate)];
}

} // namespace ambit
