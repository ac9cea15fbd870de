// Lays out text in the Ambit language.
#pragma once

#include "Support/Diagnostics.h"

#include <optional>

namespace ambit {

/// The text of `file` with the same tokens and comments, in the one layout. Its lines end as the
/// first line of `file` does. Imports are not read, and names are not checked. Absent after a
/// syntax error.
std::optional<std::string> formatSource(Diagnostics &diags, FileId file);

} // namespace ambit
