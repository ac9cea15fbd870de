// Path lists: the XML in which robustness tools exchange abstract tests.
#pragma once

#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// Reads each path as a test. Triggers and states go by name, so the numbers may be any tool's.
std::optional<Suite> parsePathList(Diagnostics &diags, FileId file);

} // namespace ambit
