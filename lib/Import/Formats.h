// The formats that a model can be read from.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

namespace ambit {

struct ModelFormat {
  std::string_view name;
  std::vector<std::string_view> extensions;
  /// `modelName` picks one of several models in the file, and may be empty.
  std::optional<Model> (*read)(Diagnostics &, FileId, llvm::StringRef modelName);
};

/// The first is the Ambit language.
llvm::ArrayRef<ModelFormat> modelFormats();

/// The format that has this file's extension, or null.
const ModelFormat *formatOfPath(llvm::StringRef path);

/// Reads a model and verifies it. Nothing after an error.
std::optional<Model> readModel(Diagnostics &diags, FileId file, const ModelFormat &format,
                               llvm::StringRef modelName = {});

} // namespace ambit
