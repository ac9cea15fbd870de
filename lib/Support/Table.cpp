#include "Support/Table.h"

#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ambit {

void printTable(llvm::raw_ostream &out, const TableRows &rows, unsigned indent) {
  struct Column {
    size_t width = 0;
    bool numeric = true;
  };
  std::vector<Column> columns;
  for (const auto &row : rows) {
    columns.resize(std::max(columns.size(), row.size()));
    bool isHeading = &row == &rows.front() && rows.size() > 1;
    for (auto [column, cell] : llvm::zip(columns, row)) {
      column.width = std::max(column.width, displayWidth(cell));
      column.numeric &= isHeading || cell.empty() || llvm::isDigit(cell.front());
    }
  }
  for (const auto &row : rows) {
    std::string line(indent, ' ');
    for (auto [column, cell] : llvm::zip(columns, row)) {
      std::string padding(column.width - displayWidth(cell), ' ');
      line += (column.numeric ? padding + cell : cell + padding) + "  ";
    }
    out << llvm::StringRef(line).rtrim(' ') << '\n';
  }
}

} // namespace ambit
