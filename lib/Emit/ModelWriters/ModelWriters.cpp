#include "Emit/ModelWriters/ModelWriters.h"

#include "IR/Printer.h"

namespace ambit {
namespace {

void writeModelAsAmbit(Diagnostics & /*diags*/, const Model &model, llvm::raw_ostream &out) {
  Printer(model).printModel(out);
}

} // namespace

llvm::ArrayRef<ModelWriter> modelWriters() {
  static constexpr ModelWriter Writers[] = {
      {"amb", ".amb", writeModelAsAmbit},
      {"dot", ".dot", writeModelAsDot},
      {"aut", ".aut", writeModelAsAut},
      {"json", ".json", writeModelAsJson},
  };
  return Writers;
}

} // namespace ambit
