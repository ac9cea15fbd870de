#include "IR/Passes.h"

#include "IR/Verifier.h"

namespace ambit {

llvm::ArrayRef<Pass> allPasses() {
  static constexpr Pass Passes[] = {
      {"fold-constants", foldConstants},
      {"remove-unreachable-states", removeUnreachableStates},
      {"remove-unused-declarations", removeUnusedDeclarations},
  };
  return Passes;
}

bool runPass(Diagnostics &diags, const Pass &pass, Model &model) {
  pass.run(model);
  return verify(diags, model, fmt::format("pass '{}'", pass.name));
}

} // namespace ambit
