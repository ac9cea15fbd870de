// Tests as people write or log them: one a line, in the notation of `simulate --inputs`.
#pragma once

#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// Reads one test from `text`, which may span lines.
std::optional<Test> parseInputs(Diagnostics &diags, Location text);

/// Reads a test from each line, or part of one up to a semicolon. It may start with `name:`, and
/// `#` starts a comment.
std::optional<Suite> parsePlainSuite(Diagnostics &diags, FileId file);

void writePlainSuite(llvm::raw_ostream &out, const Suite &suite);

} // namespace ambit
