#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace ambit {

/// A number from 0 to 100, with or without its `%`.
inline std::optional<double> parsePercentage(llvm::StringRef text) {
  double value = 0;
  text.consume_back("%");
  bool isValid = !text.trim().getAsDouble(value) && value >= 0 && value <= 100;
  return isValid ? std::optional(value) : std::nullopt;
}

} // namespace ambit
