#include "Support/Table.h"

#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ambit {

void printTable(llvm::raw_ostream &out, const TableRows &rows, unsigned indent) {
  TablePrinter(out, indent).print(rows);
}

void TablePrinter::print(llvm::ArrayRef<TableRow> rows) {
  bool isHeading = columns.empty() && rows.size() > 1;
  for (const TableRow &row : rows) {
    columns.resize(std::max(columns.size(), row.size()));
    for (auto [column, cell] : llvm::zip(columns, row)) {
      // No text is wider than it has bytes.
      if (cell.size() > column.width)
        column.width = std::max(column.width, displayWidth(cell));
      column.numeric &= isHeading || cell.empty() || llvm::isDigit(cell.front());
    }
    isHeading = false;
  }
  std::string line;
  for (const TableRow &row : rows) {
    size_t end = indent;
    line.clear();
    for (auto [column, cell] : llvm::zip(columns, row)) {
      size_t padding = column.width - displayWidth(cell);
      size_t begin = end + (column.numeric ? padding : 0);
      end += padding + cell.size() + 2;
      if (!cell.empty())
        line.append(begin - line.size(), ' ').append(cell);
    }
    while (line.ends_with(' '))
      line.pop_back();
    line += '\n';
    out << line;
  }
}

} // namespace ambit
