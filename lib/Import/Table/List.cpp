// A table with a row for each transition.
#include "Import/Table/Table.h"
#include "Support/Warnings.h"

#include <map>

namespace ambit::table {
namespace {

class ListReader {
public:
  ListReader(Diagnostics &diags, const Sheet &sheet) : diags(diags), sheet(sheet) {}

  std::vector<Entry> read() {
    assignColumns();
    for (const Cells &row : sheet.rows)
      addRow(row);
    return std::move(entries);
  }

private:
  void assignColumns() {
    for (auto [column, heading] : llvm::enumerate(sheet.header)) {
      Role role = roleOf(heading.text);
      auto isFilled = [at = column](const Cells &row) { return !isNothing(row[at].text); };
      if (role == Role::Action)
        actionColumns.push_back(column);
      else if (role == Role::Unknown && llvm::any_of(sheet.rows, isFilled))
        diags
            .report(diag::Assumed, heading.location, "column {}, '{}', is not used", column + 1,
                    heading.text)
            .note({}, "the headings are State, Event, Guard, Action, Next state and Comment");
      else if (role > Role::Remark && !columns.try_emplace(role, column).second)
        diags.report(diag::DuplicateName, heading.location,
                     "'{}' and '{}' head the same kind of column; rename one",
                     sheet.header[columns[role]].text, heading.text);
    }
    if (columns.contains(Role::Event) || columns.contains(Role::Guard) || actionColumns.empty())
      return;
    const Snippet &heading = sheet.header[actionColumns.front()];
    if (!heading.view().starts_with_insensitive("action"))
      return;
    diags.report(diag::Assumed, heading.location,
                 "no column is headed Event, so '{}' is taken to hold the events", heading.text);
    columns[Role::Event] = actionColumns.front();
    actionColumns.erase(actionColumns.begin());
  }

  Snippet cell(const Cells &row, Role role) const {
    auto column = columns.find(role);
    return column == columns.end() ? Snippet() : row[column->second];
  }

  void addRow(const Cells &row) {
    Entry entry{cell(row, Role::Source), cell(row, Role::Event), cell(row, Role::Guard),
                cell(row, Role::Target)};
    entry.location = entry.event ? entry.event.location : row.front().location;
    entry.isLabel = actionColumns.empty();
    for (size_t column : actionColumns)
      if (!isNothing(row[column].text))
        entry.actions.push_back(row[column]);
    if (isNothing(entry.guard.text))
      entry.guard = {};
    bool onlyActs = !entry.source && !entry.event && !entry.guard && !entry.target;
    if (onlyActs && !entries.empty())
      return llvm::append_range(entries.back().actions, entry.actions);
    if (!entries.empty())
      fillMergedCells(entry, entries.back());
    entries.push_back(std::move(entry));
  }

  /// A spreadsheet saves cells that are merged as the first of them, and blanks.
  void fillMergedCells(Entry &entry, const Entry &above) {
    bool isBranch = !entry.source && (entry.guard || above.guard);
    bool isGroupedByEvent =
        columns.contains(Role::Event) && columns[Role::Event] < columns[Role::Source];
    if (!entry.event && !isNothing(above.event.text) && (isBranch || isGroupedByEvent)) {
      entry.event = above.event;
      diags.report(diag::Assumed, entry.location,
                   "this row's event is taken to be '{}', as above; write '-' for none",
                   above.event.text);
    }
    if (!entry.source)
      entry.source = above.source;
  }

  Diagnostics &diags;
  const Sheet &sheet;
  std::map<Role, size_t> columns;
  std::vector<size_t> actionColumns;
  std::vector<Entry> entries;
};

} // namespace

std::vector<Entry> readList(Diagnostics &diags, const Sheet &sheet) {
  return ListReader(diags, sheet).read();
}

} // namespace ambit::table
