// Which tests a change to the source may affect.
#pragma once

#include "Optimize/Changes/UnifiedDiff.h"
#include "Optimize/Method.h"

namespace ambit {

struct Impact {
  struct File {
    std::string path;
    /// The matrix has lines of it, or tests that are named after it.
    bool isKnown = false;
    size_t tests = 0;
  };
  std::vector<File> files;
  /// Those that are touched, and the tests that meet them or lie in a changed file. Both sorted.
  Indices requirements, tests;
};

/// The matrix must have been recorded before the change, and name its requirements `FILE:LINE`.
/// Warns of each file for which no test is found; with `fearsUnknown`, one that the matrix cannot
/// judge affects all tests. Absent after an error.
std::optional<Impact> assessImpact(Diagnostics &diags, const Matrix &matrix,
                                   llvm::ArrayRef<ChangedFile> changes, bool fearsUnknown);

/// The method's choice among the affected tests and those that must be kept.
Selection selectAffected(const Matrix &matrix, const Impact &impact, const Method &method,
                         MethodOptions options, const Budget &budget);

} // namespace ambit
