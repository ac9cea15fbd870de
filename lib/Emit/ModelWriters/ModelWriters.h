// The formats that a model can be written in.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

namespace ambit {

struct ModelWriter {
  std::string_view name;
  std::string_view extension;
  /// Reports an error, and writes nothing, if the format cannot hold the model.
  void (*write)(Diagnostics &, const Model &, llvm::raw_ostream &);
  bool takesSystems = false;
};

/// The first is the Ambit language.
llvm::ArrayRef<ModelWriter> modelWriters();

void writeModelAsDot(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);
void writeModelAsSvg(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);
void writeModelAsAut(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);
void writeModelAsJson(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);
void writeModelAsScxml(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);
void writeModelAsPlantUml(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);
void writeModelAsMermaid(Diagnostics &diags, const Model &model, llvm::raw_ostream &out);

/// For a format that cannot hold assumptions and properties.
void warnOfLostClaims(Diagnostics &diags, const Model &model, llvm::StringRef format);

/// `name` with an underscore for each character that a word cannot have.
std::string identifierFrom(llvm::StringRef name);

} // namespace ambit
