// A spreadsheet with a row for each test and a column for each requirement.
#include "Support/Csv.h"
#include "Optimize/Formats/Sheet.h"
#include "Support/CsvTable.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Spreadsheets that separate cells with semicolons write a decimal comma.
std::string withDecimalPoint(std::string number, char separator) {
  if (separator != ',')
    std::replace(number.begin(), number.end(), ',', '.');
  return number;
}

bool isOneOf(llvm::StringRef cell, std::initializer_list<llvm::StringRef> words) {
  return llvm::any_of(words, [&](llvm::StringRef word) { return cell.equals_insensitive(word); });
}

/// A row of totals would pass for a test that covers everything.
bool isTotal(llvm::StringRef name) { return isOneOf(name, {"total", "totals", "grand total"}); }

bool namesTests(llvm::StringRef heading) {
  return isOneOf(heading, {"test", "tests", "test name", "test case", "name"});
}

std::optional<bool> parseMark(llvm::StringRef cell) {
  if (cell.size() == 1 && llvm::isDigit(cell.front()))
    return cell != "0";
  if (isOneOf(cell, {"", "-", "false", "no", "n"}))
    return false;
  if (isOneOf(cell, {"x", "true", "yes", "y", "✓", "✔"}))
    return true;
  double hits = 0;
  if (llvm::StringRef(withDecimalPoint(cell.str(), ';')).getAsDouble(hits) || !(hits >= 0))
    return std::nullopt;
  return hits != 0;
}

/// The record that heads a column of tests, or else the widest above the first row of marks.
const CsvRecord *findHeader(llvm::ArrayRef<CsvRecord> records) {
  const CsvRecord *widest = nullptr;
  for (const CsvRecord &record : records) {
    if (record.width() < 2)
      continue;
    if (llvm::any_of(record.cells, namesTests))
      return &record;
    if (widest && llvm::all_of(llvm::drop_begin(record.cells), parseMark))
      break;
    if (!widest || record.width() > widest->width())
      widest = &record;
  }
  return widest;
}

size_t headerWidth(llvm::ArrayRef<CsvRecord> records) {
  const CsvRecord *header = findHeader(records);
  return header ? header->width() : 0;
}

/// The column that is headed so, or else the first. After costs or weights it may be the next, and
/// a table of nothing but numbers and marks has none.
std::optional<size_t> findNameColumn(const CsvRecord &header, llvm::ArrayRef<CsvRecord> rows) {
  if (auto named = llvm::find_if(header.cells, namesTests); named != header.cells.end())
    return named - header.cells.begin();
  size_t column = 0;
  while (column < header.width() && isOneOf(header.cells[column], {"cost", "weight"}))
    ++column;
  auto holdsName = [&](const CsvRecord &row) {
    return column < row.cells.size() && !parseMark(row.cells[column]);
  };
  if (column == 0 || (column < header.width() && llvm::any_of(rows, holdsName)))
    return column;
  return std::nullopt;
}

class CsvReader {
public:
  CsvReader(Sheet &sheet, const CsvRecord &header, std::optional<size_t> nameColumn, char separator)
      : sheet(sheet), header(header), separator(separator), itemOf(header.width()),
        nameColumn(nameColumn) {
    if (llvm::none_of(header.cells, namesTests) &&
        llvm::StringRef(header.cells.front()).starts_with_insensitive("requirement"))
      sheet.diags.report(
          diag::Syntax, header.location,
          "the rows must be tests, and the columns requirements; transpose the table");
    for (size_t column = 0; column < itemOf.size(); ++column) {
      llvm::StringRef name = header.cells[column];
      if (column == nameColumn || isTotal(name))
        continue;
      if (name.starts_with(IncompleteHeading)) {
        sheet.isPartial = true;
        sheet.diags.report(diag::LimitReached, header.location, "this matrix is {}", name);
        continue;
      }
      dataColumns.push_back(column);
      size_t known = sheet.items.names.size();
      if (name.equals_insensitive("cost"))
        costColumn = column;
      else if (name.equals_insensitive("weight"))
        weightColumn = column;
      else if (name.empty())
        sheet.diags.report(diag::Syntax, header.location, "column {} has no name", column + 1);
      else if (itemOf[column] = sheet.items.intern(name); itemOf[column] != known)
        sheet.diags.report(diag::DuplicateName, header.location,
                           "two columns are called '{}'; the first row must name the requirements",
                           name);
    }
  }

  void read(const CsvRecord &record) {
    if (record.cells.size() < itemOf.size() || record.width() > itemOf.size()) {
      sheet.diags
          .report(diag::RaggedRow, record.location, "this row has {} cells, but the header has {}",
                  record.cells.size(), itemOf.size())
          .note(header.location, "the header is here");
      return;
    }
    llvm::StringRef name = nameColumn ? record.cells[*nameColumn] : llvm::StringRef();
    if (isTotal(name))
      return;
    if (nameColumn && name.empty())
      sheet.diags.report(diag::Syntax, record.location, "this row names no test");
    uint32_t row = sheet.newRow(name, record.location);
    for (size_t column : dataColumns) {
      const std::string &cell = record.cells[column];
      if (column == costColumn)
        sheet.rows[row].cost = sheet.parseCost(withDecimalPoint(cell, separator), record.location);
      else if (column == weightColumn)
        sheet.rows[row].weight = parseWeight(record, column);
      else if (std::optional<bool> mark = parseMark(cell); !mark)
        reject(record, column, "1, 0, x or nothing");
      else if (*mark)
        sheet.marks.add(row, itemOf[column]);
    }
  }

private:
  double parseWeight(const CsvRecord &record, size_t column) {
    double weight = 0;
    std::string number = withDecimalPoint(record.cells[column], separator);
    if (llvm::StringRef(number).getAsDouble(weight) || !(weight > 0 && weight < 1e300))
      reject(record, column, "a number above 0");
    return weight;
  }
  void reject(const CsvRecord &record, size_t column, llvm::StringRef expected) {
    sheet.diags.report(diag::Syntax, record.location, "expected {} under '{}', not '{}'", expected,
                       header.cells[column], record.cells[column]);
  }

  Sheet &sheet;
  const CsvRecord &header;
  char separator;
  Indices itemOf;
  Indices dataColumns;
  std::optional<size_t> nameColumn;
  std::optional<size_t> costColumn;
  std::optional<size_t> weightColumn;
};

} // namespace

void readCsv(Sheet &sheet) {
  std::optional<CsvTable> table = parseCsv(sheet.diags, sheet.file, headerWidth);
  if (!table)
    return;
  const CsvRecord *header = findHeader(table->records);
  if (!header) {
    sheet.diags.report(diag::Syntax, sheet.start(), "no row names the requirements");
    return;
  }
  auto rows = llvm::ArrayRef(table->records).drop_front(header - table->records.data() + 1);
  CsvReader reader(sheet, *header, findNameColumn(*header, rows), table->separator);
  for (const CsvRecord &record : rows)
    if (!sheet.diags.saturated())
      reader.read(record);
}

} // namespace ambit
