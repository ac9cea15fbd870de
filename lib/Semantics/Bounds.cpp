#include "Semantics/Bounds.h"

namespace ambit {

bool queuesEvents(const Model &model) {
  return llvm::any_of(model.stmts, [](const Stmt &each) { return each.kind == StmtKind::Send; }) ||
         llvm::any_of(model.states, [](const State &each) { return !each.deferred.empty(); });
}

bool hasBounds(const Model &model, const SystemOptions &options) {
  bool hasTester = model.harness && model.harness->whole;
  return !options.queueBounds.empty() || options.instanceBound || hasTester || queuesEvents(model);
}

} // namespace ambit
