// Finds a transition table in a CSV file, and tells a list from a grid.
#include "Import/Readers.h"
#include "Import/Table/Table.h"
#include "Support/CsvTable.h"

namespace ambit {
namespace table {
namespace {

bool hasRole(const CsvRecord &record, Role role) {
  return llvm::any_of(record.cells, [&](const std::string &cell) { return roleOf(cell) == role; });
}

bool headsList(const CsvRecord &record) {
  return hasRole(record, Role::Source) && hasRole(record, Role::Target);
}

/// The headings of a list; or else the widest record that starts like a grid, or the first that is
/// no mere title.
const CsvRecord *findHeader(llvm::ArrayRef<CsvRecord> records) {
  constexpr size_t MaxTitles = 20;
  records = records.take_front(MaxTitles);
  if (const auto *list = llvm::find_if(records, headsList); list != records.end())
    return list;
  const CsvRecord *best = nullptr;
  auto rank = [](const CsvRecord &record) {
    Role role = roleOf(record.cells.front());
    bool isCorner = record.cells.front().empty() || role == Role::Source || role == Role::Event;
    return std::pair(record.width(), isCorner);
  };
  for (const CsvRecord &record : records)
    if (record.width() > 1 && (!best || (rank(record).second && rank(record) > rank(*best)) ||
                               (!rank(*best).second && record.width() > best->width())))
      best = &record;
  return best;
}

size_t scoreSeparator(llvm::ArrayRef<CsvRecord> records) {
  const CsvRecord *header = findHeader(records);
  return !header ? 0 : header->width() + (headsList(*header) ? UINT32_MAX : 0);
}

/// A cell that is not written as it reads, or not in the record's first line, has that line's
/// place.
Cells cellsOf(const Sources &sources, const CsvRecord &record, FileId file) {
  Location place = record.location ? record.location : Location{file};
  Snippet line{std::string(sources.text(place)), place};
  llvm::StringRef rest = line.text;
  Cells cells;
  for (const std::string &text : record.cells) {
    size_t start = rest.find(text);
    // Text that was pasted into a sheet often has no-break spaces.
    Snippet cell{llvm::join(llvm::split(text, "\u00A0"), " "),
                 line.locate(rest.substr(start, text.size()))};
    cells.push_back(cell.slice(cell.text));
    rest = rest.substr(std::min(start, rest.size()) + text.size());
  }
  return cells;
}

bool isComment(const CsvRecord &record) {
  return record.cells.front().starts_with("# ") || record.cells.front().starts_with("//");
}

/// What follows the header, without comments, rules and repeats of the header.
Sheet sheetOf(Diagnostics &diags, FileId file, llvm::ArrayRef<CsvRecord> records) {
  constexpr size_t MaxCellBytes = 10'000;
  const CsvRecord &header = records.front();
  Sheet sheet{cellsOf(diags.sources, header, file)};
  size_t width = header.cells.size();
  for (const CsvRecord &record : records.drop_front()) {
    if (record.cells == header.cells || isComment(record) || llvm::all_of(record.cells, isNothing))
      continue;
    Cells cells = cellsOf(diags.sources, record, file);
    for (const Snippet &cell : cells)
      if (cell.text.size() > MaxCellBytes)
        diags.report(diag::TooLarge, cell.location, "this cell has more than {} bytes",
                     MaxCellBytes);
    if (record.width() > width)
      diags.report(diag::Syntax, cells[record.width() - 1].location,
                   "this row has {} cells, but the header has {}", record.width(), width);
    if (diags.saturated())
      break;
    cells.resize(width, {"", cells.back().location});
    sheet.rows.push_back(std::move(cells));
  }
  return sheet;
}

/// A table need not start in the sheet's first column.
void dropEmptyMargins(Sheet &sheet) {
  auto isEmpty = [&](size_t column) {
    return !sheet.header[column] &&
           llvm::none_of(sheet.rows, [&](const Cells &row) { return bool(row[column]); });
  };
  size_t first = 0, end = sheet.header.size();
  while (first + 1 < end && isEmpty(first))
    ++first;
  while (first + 1 < end && isEmpty(end - 1))
    --end;
  auto crop = [&](Cells &cells) { cells = Cells(cells.begin() + first, cells.begin() + end); };
  crop(sheet.header);
  llvm::for_each(sheet.rows, crop);
}

/// A grid's states may come after its numbers, or anywhere else.
void bringStatesToFront(Sheet &sheet) {
  auto states = llvm::find_if(sheet.header, [](const Snippet &heading) {
    return isAnyOf(heading.text, {"state", "current state"});
  });
  if (states == sheet.header.end())
    return;
  auto rotate = [column = states - sheet.header.begin()](Cells &cells) {
    std::rotate(cells.begin(), cells.begin() + column, cells.begin() + column + 1);
  };
  rotate(sheet.header);
  llvm::for_each(sheet.rows, rotate);
}

/// A grid may have an event called `next`, but then its other columns hold states too.
bool isList(const CsvRecord &header, const Sheet &sheet) {
  if (!headsList(header) || hasRole(header, Role::Event))
    return headsList(header);
  for (size_t column = 1; column < sheet.header.size(); ++column)
    if (roleOf(sheet.header[column].text) != Role::Target)
      return roleOf(sheet.header.front().text) != Role::Source || !holdsRowStates(sheet, column);
  return true;
}

} // namespace
} // namespace table

std::optional<Model> readTable(Diagnostics &diags, FileId file, const ReadOptions &options) {
  constexpr size_t MaxCells = 10'000'000;
  std::optional<CsvTable> csv = parseCsv(diags, file, table::scoreSeparator);
  if (!csv)
    return std::nullopt;
  const CsvRecord *header = table::findHeader(csv->records);
  if (!header || header == &csv->records.back()) {
    diags.report(diag::Syntax, {file},
                 "expected rows of transitions, under the headings State, Event and Next state");
    return std::nullopt;
  }
  if (header->cells.size() * csv->records.size() > MaxCells) {
    diags.report(diag::TooLarge, {file}, "this table has more than {} cells", MaxCells);
    return std::nullopt;
  }
  table::Sheet sheet = table::sheetOf(
      diags, file, llvm::ArrayRef(csv->records).drop_front(header - csv->records.data()));
  if (diags.hasErrors())
    return std::nullopt;
  table::dropEmptyMargins(sheet);
  bool isList = table::isList(*header, sheet);
  if (!isList)
    table::bringStatesToFront(sheet);
  std::vector<table::Entry> entries =
      isList ? table::readList(diags, sheet) : table::readGrid(diags, sheet);
  if (diags.hasErrors())
    return std::nullopt;
  Snippet name{nameOfFile(diags.sources, file), sheet.header.front().location};
  uml::Chart chart = table::makeChart(diags, name, std::move(entries));
  return diags.hasErrors() ? std::nullopt : uml::toModel(diags, std::move(chart), options);
}

} // namespace ambit
