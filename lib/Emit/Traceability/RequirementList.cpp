#include "Emit/Traceability/RequirementList.h"

#include "Support/CsvTable.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind BadRequirements{"bad-requirements"};
}

namespace {

// The likeliest first. Spaces, marks and case do not count.
constexpr llvm::StringLiteral IdHeadings[] = {
    "requirementid", "reqid", "issuekey",  "key",         "id",  "identifier",  "uid",
    "tag",           "ref",   "reference", "requirement", "req", "requirements"};
constexpr llvm::StringLiteral DescriptionHeadings[] = {
    "title", "summary",         "name",       "description",
    "text",  "requirementtext", "objecttext", "requirement"};

std::optional<size_t> columnHeaded(const CsvRecord &record,
                                   llvm::ArrayRef<llvm::StringLiteral> headings,
                                   std::optional<size_t> taken = {}) {
  std::vector<std::string> words;
  for (llvm::StringRef cell : record.cells)
    std::erase_if(words.emplace_back(cell.lower()),
                  [](char c) { return llvm::isASCII(c) && !llvm::isAlnum(c); });
  for (llvm::StringRef heading : headings)
    if (size_t column = llvm::find(words, heading) - words.begin();
        column < words.size() && column != taken)
      return column;
  return std::nullopt;
}

/// Without the apostrophe that keeps a spreadsheet from running it.
llvm::StringRef cellText(const CsvRecord &record, size_t column) {
  llvm::StringRef cell = column < record.cells.size() ? llvm::StringRef(record.cells[column]) : "";
  return cell.drop_front(cell.size() > 1 && cell[0] == '\'' &&
                         llvm::StringRef("=+-@").contains(cell[1]));
}

struct ListLayout {
  size_t firstRow = 0;
  size_t idColumn = 0;
  std::optional<size_t> descriptionColumn;
  /// How many cells of that column are tags of the model.
  size_t matches = 0;
  bool hasIdHeading = false;
};

ListLayout layoutOf(llvm::ArrayRef<CsvRecord> records, const llvm::StringSet<> &tags) {
  // A sheet may have a few lines of title above its headings.
  constexpr size_t MaxTitleRows = 5;
  auto isTag = [&](const CsvRecord &record, size_t column) {
    return tags.contains(cellText(record, column).lower());
  };
  std::vector<size_t> matches(1);
  size_t firstMatch = records.size();
  for (auto [row, record] : llvm::enumerate(records))
    for (size_t column = 0; column < record.cells.size(); ++column)
      if (isTag(record, column)) {
        matches.resize(std::max(matches.size(), column + 1));
        ++matches[column];
        firstMatch = std::min(firstMatch, row);
      }
  ListLayout layout{.idColumn = static_cast<size_t>(llvm::max_element(matches) - matches.begin())};
  layout.matches = matches[layout.idColumn];

  for (auto [row, record] :
       llvm::enumerate(records.take_front(std::min(firstMatch, MaxTitleRows)))) {
    std::optional<size_t> id = columnHeaded(record, IdHeadings);
    if (!id && (row != 0 || !columnHeaded(record, DescriptionHeadings)))
      continue;
    if (id && (layout.matches == 0 || (*id < matches.size() && matches[*id] != 0)))
      layout.idColumn = *id;
    layout.firstRow = row + 1;
    layout.descriptionColumn = columnHeaded(record, DescriptionHeadings, layout.idColumn);
    layout.hasIdHeading = id.has_value();
    // A lone word may be the title of a sheet whose headings follow.
    if (record.width() > 1)
      break;
  }
  // Headings in another language: the ids have digits, and the first row has none.
  auto hasDigit = [&](const CsvRecord &record) {
    return llvm::any_of(cellText(record, layout.idColumn), llvm::isDigit);
  };
  if (layout.firstRow == 0 && firstMatch != 0 && records.size() > 1 && !hasDigit(records[0]) &&
      llvm::all_of(records.drop_front(), hasDigit))
    layout.firstRow = 1;
  if (!layout.descriptionColumn && !layout.hasIdHeading)
    layout.descriptionColumn = layout.idColumn + 1;
  return layout;
}

} // namespace

std::optional<std::vector<ListedRequirement>>
parseRequirementList(Diagnostics &diags, FileId file, llvm::ArrayRef<std::string> tags) {
  llvm::StringSet<> known;
  for (llvm::StringRef tag : tags)
    known.insert(tag.lower());
  std::optional<CsvTable> table = parseCsv(diags, file, [&](llvm::ArrayRef<CsvRecord> records) {
    constexpr size_t Decisive = 1000;
    ListLayout layout = layoutOf(records, known);
    size_t split = llvm::count_if(records, [](const CsvRecord &each) { return each.width() > 1; });
    return (layout.matches + layout.hasIdHeading) * Decisive + split;
  });
  if (!table)
    return std::nullopt;
  ListLayout layout = layoutOf(table->records, known);
  std::vector<ListedRequirement> listed;
  for (const CsvRecord &record : llvm::drop_begin(table->records, layout.firstRow))
    if (llvm::StringRef id = cellText(record, layout.idColumn); !id.empty())
      listed.push_back(
          {id.str(),
           layout.descriptionColumn ? cellText(record, *layout.descriptionColumn).str() : "",
           record.location});
  if (!listed.empty())
    return listed;
  diags.report(diag::BadRequirements, {file}, "this file lists no requirement")
      .note({}, "give one a row, with its id in the first column or under the heading 'id'");
  return std::nullopt;
}

} // namespace ambit
