// A spreadsheet with a row for each test and a column for each requirement.
#include "Support/Csv.h"
#include "Optimize/Formats/Sheet.h"

#include <llvm/ADT/StringExtras.h>

#include <csv.h>

namespace ambit {
namespace {

struct CsvRecord {
  std::vector<std::string> cells;
  Location location;
};

struct CsvTable {
  /// Blank ones are left out.
  std::vector<CsvRecord> records;
  /// Where a quotation opens that is never closed.
  Location unclosed;

  CsvTable(const Sheet &sheet, char separator, size_t maxRecords) {
    csv_parser parser;
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char c) -> int { return c == ' '; });
    // Fed a line at a time, so that each record knows where it starts.
    bool valid = true;
    for (llvm::StringRef rest = sheet.text;
         valid && !rest.empty() && records.size() < maxRecords;) {
      llvm::StringRef line = rest.take_front(std::min(rest.find('\n'), rest.size() - 1) + 1);
      rest = rest.drop_front(line.size());
      if (!pending.location && !line.trim().empty())
        pending.location = sheet.locate(line.rtrim());
      valid = csv_parse(&parser, line.data(), line.size(), onCell, onRecord, this) == line.size();
    }
    if (!valid || csv_fini(&parser, onCell, onRecord, this) != 0)
      unclosed = pending.location ? pending.location : sheet.start();
    csv_free(&parser);
  }

private:
  static void onCell(void *text, size_t size, void *self) {
    llvm::StringRef cell(static_cast<const char *>(text), size);
    static_cast<CsvTable *>(self)->pending.cells.push_back(cell.trim().str());
  }
  static void onRecord(int /*terminator*/, void *self) {
    auto &table = *static_cast<CsvTable *>(self);
    CsvRecord record = std::exchange(table.pending, {});
    if (llvm::any_of(record.cells, [](const std::string &cell) { return !cell.empty(); }))
      table.records.push_back(std::move(record));
  }

  CsvRecord pending;
};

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

size_t filledWidth(const CsvRecord &record) {
  auto last = llvm::find_if(llvm::reverse(record.cells), [](auto &cell) { return !cell.empty(); });
  return record.cells.rend() - last;
}

/// The record that heads a column of tests, or else the widest above the first row of marks.
const CsvRecord *findHeader(llvm::ArrayRef<CsvRecord> records) {
  const CsvRecord *widest = nullptr;
  for (const CsvRecord &record : records) {
    if (filledWidth(record) < 2)
      continue;
    if (llvm::any_of(record.cells, namesTests))
      return &record;
    if (widest && llvm::all_of(llvm::drop_begin(record.cells), parseMark))
      break;
    if (!widest || filledWidth(record) > filledWidth(*widest))
      widest = &record;
  }
  return widest;
}

char findSeparator(const Sheet &sheet) {
  constexpr size_t Sample = 20;
  std::pair<size_t, char> best(0, ',');
  for (char separator : {',', ';', '\t', '|'}) {
    CsvTable table(sheet, separator, Sample);
    if (const CsvRecord *header = findHeader(table.records))
      best = std::max(best, {filledWidth(*header), separator});
  }
  return best.second;
}

class CsvReader {
public:
  CsvReader(Sheet &sheet, const CsvRecord &header, char separator)
      : sheet(sheet), header(header), separator(separator), itemOf(filledWidth(header)) {
    if (auto named = llvm::find_if(header.cells, namesTests); named != header.cells.end())
      nameColumn = named - header.cells.begin();
    else if (llvm::StringRef(header.cells.front()).starts_with_insensitive("requirement"))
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
    if (record.cells.size() < itemOf.size() || filledWidth(record) > itemOf.size()) {
      sheet.diags
          .report(diag::RaggedRow, record.location, "this row has {} cells, but the header has {}",
                  record.cells.size(), itemOf.size())
          .note(header.location, "the header is here");
      return;
    }
    const std::string &name = record.cells[nameColumn];
    if (isTotal(name))
      return;
    if (name.empty())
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
  size_t nameColumn = 0;
  std::optional<size_t> costColumn;
  std::optional<size_t> weightColumn;
};

} // namespace

void readCsv(Sheet &sheet) {
  char separator = findSeparator(sheet);
  CsvTable table(sheet, separator, SIZE_MAX);
  const CsvRecord *header = findHeader(table.records);
  if (table.unclosed) {
    sheet.diags.report(diag::Syntax, table.unclosed, "a quotation mark in this row is not paired");
  } else if (!header) {
    sheet.diags.report(diag::Syntax, sheet.start(), "no row names the requirements");
  } else {
    CsvReader reader(sheet, *header, separator);
    for (const CsvRecord &record : llvm::drop_begin(table.records, header - &table.records[0] + 1))
      if (!sheet.diags.saturated())
        reader.read(record);
  }
}

} // namespace ambit
