// A model as it was written.
#pragma once

#include "IR/Harness.h"
#include "IR/Model.h"

namespace ambit {

/// With the transitions that a border has taken out, since they play the tester.
inline const Model &wholeModel(const Model &model) {
  return model.harness && model.harness->whole ? *model.harness->whole : model;
}

} // namespace ambit
