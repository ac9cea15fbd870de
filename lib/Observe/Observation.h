// What a tester notes of one turn. Unlike a Turn it names no steps, so it suits any variant of the
// model.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

/// Stands first in the piece that ends a reply, where a reply is heard one output at a time.
inline constexpr Fact EndOfReply{FactKind::Wait};

struct Observation {
  /// Empty for the reset.
  FactList stimulus;
  /// The outputs, and the conditions that held among and after them. A test states the conditions
  /// that it relies on, so they count as seen.
  FactList reply;
  /// The active states afterwards, if they are seen; and whether the stimulus was refused.
  FactList aftermath;
  /// The test ends in the middle of this reply.
  bool isUnfinished = false;

  struct Piece {
    FactList stimulus, seen;
  };
  /// One piece; or for a tester who `listens`, the stimulus, each output, and the end of the reply.
  std::vector<Piece> pieces(bool listens) const;
};

/// One for each turn.
std::vector<Observation> observationsOf(const TransitionSystem &system, const Run &run,
                                        bool seesStates);

/// The reverse of Observation::pieces.
void appendPiece(std::vector<Observation> &observations, Facts stimulus, Facts seen, bool listens);

/// Appends what is seen after the `last` step of a turn, besides outputs.
void addAftermath(const TransitionSystem &system, Facts last, Config target, bool seesStates,
                  FactList &facts);

} // namespace ambit
