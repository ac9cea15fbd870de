// Rows of text in aligned columns.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
}

namespace ambit {

using TableRow = std::vector<std::string>;
using TableRows = std::vector<TableRow>;

/// Columns whose cells below the first row all start with a digit are aligned to the right.
void printTable(llvm::raw_ostream &out, const TableRows &rows, unsigned indent = 0);

/// Prints a table that is too long to hold, in parts. A column may widen from one to the next.
class TablePrinter {
public:
  TablePrinter(llvm::raw_ostream &out, unsigned indent) : out(out), indent(indent) {}

  void print(llvm::ArrayRef<TableRow> rows);

private:
  struct Column {
    size_t width = 0;
    bool numeric = true;
  };

  llvm::raw_ostream &out;
  unsigned indent;
  std::vector<Column> columns;
};

} // namespace ambit
