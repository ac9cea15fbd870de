// Warnings are declared together, because users refer to them by name.
#pragma once

#include "Support/Diagnostics.h"

namespace ambit::diag {

#define WARNING(constant, name) inline constexpr DiagnosticKind constant{name, Severity::Warning};
#include "Support/Warnings.def"
#undef WARNING

} // namespace ambit::diag
