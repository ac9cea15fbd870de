// A model as a state diagram in DOT.
#pragma once

#include "Emit/Diagrams/Folding.h"

namespace ambit {

/// Each box, arrow and row within a box is a numbered shape. In SVG its id is `shapeN`, which
/// Graphviz prefixes with `a_` for a row; a transition's further arrows are `shapeN_K`.
struct ModelDiagram {
  std::string dot;
  size_t shapeCount = 0;
  IdVector<StateId, uint32_t> stateShapes;
  IdVector<TransitionId, uint32_t> transitionShapes;
  std::string note;
};

enum class DiagramUse {
  /// Has a heading, and whole labels.
  Alone,
  /// Has no actions and shortened labels, for a page that shows the rest.
  InPage
};

ModelDiagram drawModel(const Model &model, DiagramLimits limits, DiagramUse use);

} // namespace ambit
