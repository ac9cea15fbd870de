// A run that shows that something can happen.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

struct Witness {
  /// A last step that faults has its source in place of a target.
  Run run;
  /// Only listing the graph can show that.
  bool isShortest;
};

} // namespace ambit
