// Tells the formats of suites apart.
#pragma once

#include "Suite/Suite.h"
#include "Support/Diagnostics.h"

namespace ambit {

/// A suite in JSON, as a path list, or else with one test a line.
std::optional<Suite> parseSuite(Diagnostics &diags, FileId file);

/// "json", "lines" or "pathlist".
std::string_view storedFormatOf(const Sources &sources, FileId file);

} // namespace ambit
