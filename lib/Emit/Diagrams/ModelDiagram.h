// A model as a state diagram in DOT.
#pragma once

#include "Emit/Diagrams/Folding.h"

namespace ambit {

/// Each box, arrow and row within a box is a numbered shape. In SVG its id is `shapeN`, which
/// Graphviz prefixes with `a_` for a row; a shape's further parts are `shapeN_K`.
struct ModelDiagram {
  /// A graph for each panel. One that is drawn Alone has only one.
  std::vector<std::string> graphs;
  size_t shapeCount = 0;
  IdVector<StateId, uint32_t> stateShapes;
  IdVector<TransitionId, uint32_t> transitionShapes;
  std::string note;
  /// Some states have no box of their own.
  bool hidesStates = false;
};

enum class DiagramUse {
  /// Has a heading, and whole labels.
  Alone,
  /// Has panels, no actions, no made-up names and shortened labels, for a page that shows the rest.
  InPage
};

ModelDiagram drawModel(const Model &model, DiagramLimits limits, DiagramUse use);

} // namespace ambit
