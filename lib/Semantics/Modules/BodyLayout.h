// How the points, queues and variables of one body are numbered.
#pragma once

#include "Semantics/Layout.h"
#include "Semantics/Modules/World.h"

namespace ambit {

struct BodyLayout {
  BodyLayout(const Model &model, const Layout &layout, BodyId body);

  /// One point, or one element of an array of them.
  struct Element {
    PointId point;
    /// `N[2]`.
    std::string name;
    /// 0 is the common one.
    uint32_t queue;
  };
  /// One scalar of a module variable.
  struct ChildSlot {
    VariableId variable;
    std::string name;
    BitSpan bits;
  };

  /// Consumes an index for each of the point's dimensions.
  uint32_t elementOf(const Model &model, PointId point, llvm::ArrayRef<int64_t> &indices) const;
  /// Null if the queue is empty.
  const QueueEntry *headOf(const Part &part, uint32_t queue) const;
  void enqueue(Part &part, QueueEntry entry) const;

  /// Those of the header come first in all three, so they lie alike in each of its bodies.
  std::vector<Element> elements;
  std::vector<std::pair<PointId, uint32_t>> firstElements;
  std::vector<std::pair<VariableId, BitSpan>> variables;
  std::vector<ChildSlot> childSlots;
  uint32_t externalElements = 0;
  uint32_t bits = 0;
};

using BodyLayouts = IdVector<BodyId, BodyLayout>;

BodyLayouts layOutBodies(const Model &model, const Layout &layout);

} // namespace ambit
