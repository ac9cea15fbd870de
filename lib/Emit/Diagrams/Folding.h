// Decides how much of a model a drawing can show and still be read.
#pragma once

#include "IR/Model.h"

namespace ambit {

using BoxId = Id<struct BoxTag>;

struct DiagramLimits {
  size_t boxes = SIZE_MAX;
  size_t arrows = SIZE_MAX;
};

struct Folding {
  /// A state, or many that are drawn as one.
  struct Box {
    std::string title;
    /// Absent for a group of states that is no state itself.
    StateId state;
    BoxId parent;
    std::vector<BoxId> children;
    size_t hiddenStates = 0;
  };

  /// The first is the whole model.
  IdVector<BoxId, Box> boxes;
  IdVector<StateId, BoxId> boxOf;
  /// Whether all transitions between two boxes share one arrow.
  bool bundles = false;
  /// Tells the reader what was folded, if anything.
  std::string note;
};

/// Bundles transitions if that is enough; else closes composite states; else groups states by their
/// distance from the start.
Folding fold(const Model &model, DiagramLimits limits);

} // namespace ambit
