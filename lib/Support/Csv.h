// Writing CSV.
#pragma once

#include <string>
#include <string_view>

namespace ambit {

/// Quoted where needed. A spreadsheet would run a cell that starts like a formula, so such a cell
/// gets an apostrophe in front.
std::string csvCell(std::string text);

/// A partial table ends in an empty column, headed by this and the reason. A further row would pass
/// for data, and CSV has no comments.
inline constexpr std::string_view IncompleteHeading = "incomplete: ";

} // namespace ambit
