// Where the values of a JSON document stand, which LLVM's parser does not record.
#pragma once

#include "Support/Source.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace ambit {

/// A member of an object, or without a key an element of an array.
struct JsonStep {
  std::string_view key;
  size_t index = 0;
};

/// Visits the first character of each object and array, and the inside of each string. The document
/// must be well formed.
void forEachJsonValue(const Sources &sources, FileId file,
                      llvm::function_ref<void(llvm::ArrayRef<JsonStep> path, Location)> visit);

} // namespace ambit
