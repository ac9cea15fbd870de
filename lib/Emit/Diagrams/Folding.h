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
    /// Whether all transitions from here to one box share an arrow.
    bool bundles = false;
    /// The one that draws it. Its children may be in others.
    size_t panel = 0;
  };

  /// The first is the whole model.
  IdVector<BoxId, Box> boxes;
  IdVector<StateId, BoxId> boxOf;
  /// Each is laid out by itself, and shows this box or its inside.
  std::vector<BoxId> panels = {BoxId(0)};
  /// Tells the reader what was folded, if anything.
  std::string note;
};

/// Bundles transitions if that is enough; else closes composite states; else groups states by their
/// distance from the start.
Folding fold(const Model &model, DiagramLimits limits);

/// Hides no state, but gives regions and large composite states panels of their own, each within
/// the limits. Nothing if the model has no such parts, or if they are still too large.
std::optional<Folding> splitIntoPanels(const Model &model, DiagramLimits limits);

} // namespace ambit
