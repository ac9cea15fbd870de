// Writing CSV.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>
#include <string_view>

namespace ambit {

/// Quoted where needed. A spreadsheet would run a cell that starts like a formula, so such a cell
/// gets an apostrophe in front.
std::string csvCell(std::string text);

/// A partial table ends in an empty column, headed by this and the reason. A further row would pass
/// for data, and CSV has no comments.
inline constexpr std::string_view IncompleteHeading = "incomplete: ";

/// What ends the row of headings: a comma and that heading, or nothing if no limit was hit.
std::string incompleteColumn(llvm::ArrayRef<std::string> limits);

} // namespace ambit
