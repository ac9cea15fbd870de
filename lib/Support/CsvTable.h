// Reading CSV, as spreadsheets save it.
#pragma once

#include "Support/Diagnostics.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ambit {

struct CsvRecord {
  /// Without the space around them.
  std::vector<std::string> cells;
  /// Its first line.
  Location location;

  /// The number of cells, up to the last that is not empty.
  size_t width() const;
};

struct CsvTable {
  /// Blank ones are left out.
  std::vector<CsvRecord> records;
  char separator = ',';
};

/// Cells are separated by commas, semicolons, tabs or bars: whichever gives the first records the
/// best `score`. Nothing after an error.
std::optional<CsvTable> parseCsv(Diagnostics &diags, FileId file,
                                 llvm::function_ref<size_t(llvm::ArrayRef<CsvRecord>)> score);

} // namespace ambit
