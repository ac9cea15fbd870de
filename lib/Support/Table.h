// Rows of text in aligned columns.
#pragma once

#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
}

namespace ambit {

using TableRows = std::vector<std::vector<std::string>>;

/// Columns whose cells below the first row all start with a digit are aligned to the right.
void printTable(llvm::raw_ostream &out, const TableRows &rows, unsigned indent = 0);

} // namespace ambit
