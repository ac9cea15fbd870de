// The reader of each foreign format.
#pragma once

#include "Import/Formats.h"

namespace ambit {

std::optional<Model> readAut(Diagnostics &diags, FileId file, llvm::StringRef modelName);
std::optional<Model> readDot(Diagnostics &diags, FileId file, llvm::StringRef modelName);

/// An empty model, for a format that need not name it.
Model modelNamedAfter(const Sources &sources, FileId file);

} // namespace ambit
