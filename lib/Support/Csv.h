// Writing CSV.
#pragma once

#include <string>

namespace ambit {

/// Quoted where needed. A spreadsheet would run a cell that starts like a formula, so such a cell
/// gets an apostrophe in front.
std::string csvCell(std::string text);

} // namespace ambit
