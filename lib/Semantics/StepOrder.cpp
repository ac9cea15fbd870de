#include "Semantics/StepOrder.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

bool guardsSeeStartOfStep(const Model &model) { return model.notation == Notation::Synchronous; }

bool hasOneThreadOfControl(const Model &model) {
  return model.notation == Notation::RunToCompletion &&
         llvm::none_of(model.states,
                       [](const State &state) { return state.kind == StateKind::Parallel; });
}

} // namespace ambit
