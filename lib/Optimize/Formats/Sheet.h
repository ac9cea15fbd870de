// What one file says about its tests, and the readers that fill it in.
#pragma once

#include "Optimize/Formats/Marks.h"
#include "Optimize/MatrixFile.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace ambit {

/// Numbers names in the order of their first appearance.
class NameTable {
public:
  uint32_t intern(llvm::StringRef name);
  /// Adds a name that will never be looked up.
  void append(std::string name) { names.push_back(std::move(name)); }

  std::vector<std::string> names;

private:
  llvm::StringMap<uint32_t> byText;
  /// Many tools number their tests and requirements. So short a name is its own key, and is found
  /// in one look at memory.
  llvm::DenseMap<uint64_t, uint32_t> byShortText;
};

struct Sheet {
  struct Row {
    Location location;
    std::optional<Cost> cost;
    std::optional<double> weight;
  };

  Sheet(Diagnostics &diags, FileId file)
      : diags(diags), file(file), text(diags.sources.text(file)) {}

  Location locate(llvm::StringRef part) const { return diags.sources.locate(file, part); }
  Location start() const { return {file, 0, 0}; }
  /// The row of the test called `name`, made if there is none.
  uint32_t row(llvm::StringRef name, Location location);
  /// A new row; it is an error if the name is taken. Without a name, the test is given its number.
  uint32_t newRow(llvm::StringRef name, Location location);
  /// A requirement that each of the `covering` rows meets.
  void addItem(llvm::StringRef name, llvm::ArrayRef<uint32_t> covering);
  /// A requirement that one of the `suspects` meets, though the file does not say which. Only
  /// keeping them all is sure to keep it, so it becomes one requirement for each.
  void addUnattributed(llvm::StringRef name, llvm::ArrayRef<uint32_t> suspects);
  /// Reports text that is not a number from 0 to 10^9.
  std::optional<Cost> parseCost(llvm::StringRef number, Location location) const;

  Diagnostics &diags;
  FileId file;
  llvm::StringRef text;
  std::vector<Row> rows;
  /// The name of each row.
  NameTable tests;
  NameTable items;
  Marks marks;
  /// Whether the file names any test.
  bool named = false;
  /// Blank lines at the end, which may or may not be unnamed tests that cover nothing.
  size_t spareRows = 0;
  /// Whether it says that a limit cut it short.
  bool isPartial = false;
  /// See Matrix::sharedLines.
  std::map<std::string, Indices> sharedLines;

private:
  /// By newRow, those with a name that was taken included.
  size_t rowsGiven = 0;
};

void readLines(Sheet &sheet);
void readCsv(Sheet &sheet);
void readOrLibrary(Sheet &sheet);
void readRail(Sheet &sheet);
void readLcov(Sheet &sheet);
void readCoveragePy(Sheet &sheet);
void readPit(Sheet &sheet);
void readStryker(Sheet &sheet);

/// Sets the costs of `matrix` to the times in the JUnit report that `sheet` holds.
void readJUnitTimes(Sheet &sheet, Matrix &matrix);

} // namespace ambit
