#include "Emit/ModelWriters/ModelWriters.h"

#include "IR/Names.h"
#include "IR/Printer.h"
#include "Support/Warnings.h"

#include <llvm/Support/ConvertUTF.h>

namespace ambit {
namespace {

void writeModelAsAmbit(Diagnostics & /*diags*/, const Model &model, llvm::raw_ostream &out) {
  Printer(model).printModel(out);
}

} // namespace

void warnOfLostClaims(Diagnostics &diags, const Model &model, llvm::StringRef format) {
  for (const Assumption &assumption : model.assumptions)
    diags.report(diag::NotWritten, assumption.location, "{} cannot hold this assumption", format);
  for (const TemporalProperty &property : model.properties)
    diags.report(diag::NotWritten, property.location, "{} cannot hold this property", format);
}

std::string identifierFrom(llvm::StringRef name) {
  std::string word;
  while (!name.empty()) {
    size_t length = wordLength(name);
    word += length == 0 ? "_" : name.take_front(length);
    name = name.substr(length == 0 ? llvm::getNumBytesForUTF8(name.front()) : length);
  }
  return isIdentifier(word) ? word : "_" + word;
}

llvm::ArrayRef<ModelWriter> modelWriters() {
  static constexpr ModelWriter Writers[] = {
      {"amb", ".amb", writeModelAsAmbit, true},    {"dot", ".dot", writeModelAsDot, true},
      {"svg", ".svg", writeModelAsSvg, true},      {"aut", ".aut", writeModelAsAut},
      {"json", ".json", writeModelAsJson, true},   {"scxml", ".scxml", writeModelAsScxml},
      {"plantuml", ".puml", writeModelAsPlantUml}, {"mermaid", ".mmd", writeModelAsMermaid},
  };
  return Writers;
}

} // namespace ambit
