// How opaque values are numbered. A value gets its reference when an output first shows it, so the
// numbers of a run are those of its test, whatever was made up and never shown.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// The reference that a tester sends for a value that was never issued. Others count from 1.
inline constexpr int64_t NeverIssued = 0;

/// A variable holds 0 until it is assigned, which no tester can send. A value that has not been
/// shown is negative, and any other is one more than its reference.
inline constexpr Interval OpaqueValues{-(int64_t{1} << 20), (int64_t{1} << 32) - (1 << 20) - 1};

inline constexpr int64_t storedOpaque(int64_t reference) { return reference + 1; }
inline std::optional<int64_t> referenceOf(int64_t stored) {
  return stored > 0 ? std::optional(stored - 1) : std::nullopt;
}

/// No run is followed past so many. Higher references are free to stand for values that were never
/// issued, where those must be told apart.
inline constexpr int64_t MaxReference = INT32_MAX;

inline bool hasOpaqueTypes(const Model &model) {
  return std::ranges::count(model.types, TypeKind::Opaque, &Type::kind) != 0;
}

} // namespace ambit
