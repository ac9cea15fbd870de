// Reads a large JSON document piece by piece. LLVM's values carry no positions, and take four
// kilobytes for each object.
#pragma once

#include "Support/Json.h"

namespace ambit {

/// A member of an object, or without a key an element of an array.
struct JsonStep {
  std::string_view key;
  size_t index = 0;
};
using JsonPath = llvm::ArrayRef<JsonStep>;

/// Visits the whole of each string, object and array in `range`, after what it holds. Gives up, and
/// returns false, where brackets do not balance or nest too deeply.
bool forEachJsonValue(const Sources &sources, Location range,
                      llvm::function_ref<void(JsonPath, Location)> visit);

/// Parses the file with `{}` in place of each value for which `cutsOut` says so. That is asked as
/// forEachJsonValue visits, and must not choose one value inside another.
std::optional<llvm::json::Value>
parseJsonOutline(Diagnostics &diags, FileId file,
                 llvm::function_ref<bool(JsonPath, Location)> cutsOut);

/// Parses a value that has been cut out.
std::optional<llvm::json::Value> parseJsonPart(Diagnostics &diags, Location part);

} // namespace ambit
