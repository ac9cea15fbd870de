// Finds the tests that a user names.
#pragma once

#include "Optimize/Matrix.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// Each of the `patterns` is a name with the wildcards `*` and `?`, or `@FILE` for a file of those,
/// one a line. One that matches nothing is an error. The result is sorted.
Indices findTests(Diagnostics &diags, const Matrix &matrix, llvm::ArrayRef<Location> patterns);

} // namespace ambit
