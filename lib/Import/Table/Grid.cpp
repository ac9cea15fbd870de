// A table with a cell for each pair of a state and an event, or of two states. Which side holds the
// states shows in the cells, since those name them.
#include "Import/Script/Script.h"
#include "Import/Table/Table.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringSet.h>

namespace ambit::table {
namespace {

constexpr size_t Absent = llvm::StringRef::npos;

class StateNames {
public:
  void add(Snippet label) {
    stripMarks(label);
    if (label)
      names.insert(singleSpaced(label.view().lower()));
  }
  bool contains(llvm::StringRef name) const { return names.contains(singleSpaced(name.lower())); }

private:
  llvm::StringSet<> names;
};

StateNames rowLabels(const Sheet &sheet) {
  StateNames labels;
  for (const Cells &row : sheet.rows)
    labels.add(row.front());
  return labels;
}

/// `[guard] Next / action`, with the guard on either side; `action / Next`; or `action -> Next`.
Entry splitOutcome(const Snippet &outcome, const StateNames &states) {
  Entry entry{.location = outcome.location};
  llvm::StringRef text = outcome.text;
  if (size_t close = text.find(']');
      text.starts_with("[") && !text.starts_with("[*]") && close != Absent) {
    entry.guard = outcome.slice(text.take_front(close + 1));
    text = text.substr(close + 1).ltrim();
  } else if (text.starts_with_insensitive("else ") || text.starts_with_insensitive("else:")) {
    entry.guard = outcome.slice(text.take_front(4));
    text = text.substr(5).ltrim();
  }
  llvm::StringRef before;
  for (llvm::StringRef arrow : {"->", "→"})
    if (text.contains(arrow))
      std::tie(before, text) = text.split(arrow);
  size_t end = states.contains(text) ? Absent : findOutsideBrackets(text, "/\n");
  llvm::StringRef target = text.substr(0, end).trim(),
                  after = end == Absent ? "" : text.substr(end + 1);
  if (size_t open = target.find('[', 1); !entry.guard && open != Absent && target.ends_with("]")) {
    entry.guard = outcome.slice(target.substr(open));
    target = target.take_front(open);
  }
  if (!states.contains(target) && states.contains(after))
    std::swap(target, after);
  entry.target = outcome.slice(target);
  for (llvm::StringRef action : {before.trim(" /"), after.trim()})
    if (!isNothing(action))
      entry.actions.push_back(outcome.slice(action));
  return entry;
}

/// Whether what follows a new line or a semicolon is another outcome, and not more of this one.
bool startsOutcome(const Snippet &before, const Snippet &after, const StateNames &states) {
  auto isWhole = [&](const Entry &entry) {
    return entry.guard || states.contains(entry.target.text);
  };
  Entry first = splitOutcome(before, states);
  return (isWhole(first) || !first.target) &&
         (isWhole(splitOutcome(after, states)) ||
          (after.view().starts_with("/") && !first.actions.empty()));
}

std::vector<Entry> outcomesIn(const Snippet &cell, const StateNames &states) {
  std::vector<Entry> outcomes;
  llvm::StringRef text = cell.text;
  if (!states.contains(text) &&
      (isNothing(text) || isAnyOf(text, {"x", "ignore", "ignored", "can't happen"})))
    return outcomes;
  size_t start = 0;
  for (size_t from = 0, at = 0; (at = findOutsideBrackets(text.substr(from), ";\n")) != Absent;) {
    from += at + 1;
    llvm::StringRef rest = text.substr(from);
    Snippet outcome = cell.slice(text.slice(start, from - 1));
    if (startsOutcome(outcome, cell.slice(rest.substr(0, findOutsideBrackets(rest, ";\n"))),
                      states)) {
      outcomes.push_back(splitOutcome(outcome, states));
      start = from;
    }
  }
  outcomes.push_back(splitOutcome(cell.slice(text.substr(start)), states));
  return outcomes;
}

/// How many outcomes in the column lead to one of `states`, and how many there are.
std::pair<size_t, size_t> countTargets(const Sheet &sheet, size_t column,
                                       const StateNames &states) {
  std::pair<size_t, size_t> counts;
  for (const Cells &row : sheet.rows)
    for (const Entry &outcome : outcomesIn(row[column], states)) {
      counts.first += states.contains(outcome.target.text);
      ++counts.second;
    }
  return counts;
}

class GridReader {
public:
  GridReader(Diagnostics &diags, const Sheet &sheet)
      : diags(diags), sheet(sheet), down(rowLabels(sheet)) {
    for (const Snippet &heading : llvm::drop_begin(sheet.header))
      across.add(heading);
  }

  std::vector<Entry> read() {
    size_t namingRows = 0, namingColumns = 0, onBothSides = 0;
    for (size_t column = 1; column < sheet.header.size(); ++column) {
      namingRows += countTargets(sheet, column, down).first;
      namingColumns += countTargets(sheet, column, across).first;
      onBothSides += down.contains(sheet.header[column].text);
    }
    bool isSquare = 2 * onBothSides >= sheet.header.size() && namingRows <= onBothSides;
    if (!isSquare && namingRows + namingColumns == 0)
      refuse(sheet.header.front().location);
    else if (isSquare)
      readStatesByStates();
    else if (namingColumns > namingRows)
      readEventsByStates();
    else
      readStatesByEvents();
    return std::move(entries);
  }

private:
  void refuse(Location at) {
    diags.report(diag::Syntax, at, "expected columns headed State, Event and Next state")
        .note({}, "or write a grid of states and events, with the next state in each cell");
  }

  /// Visits each filled cell. A row without a label is merged with the one above.
  void forEachCell(llvm::function_ref<void(const Snippet &label, size_t, const Snippet &)> visit) {
    Snippet label;
    for (const Cells &row : sheet.rows) {
      label = row.front() ? row.front() : label;
      for (size_t column = 1; column < row.size(); ++column)
        if (row[column] && label && sheet.header[column])
          visit(label, column, row[column]);
        else if (row[column])
          diags.report(diag::Syntax, row[column].location, "this cell's {} has no heading",
                       label ? "column" : "row");
    }
  }

  void addState(const Snippet &label) {
    if (label)
      entries.push_back({.source = label, .location = label.location});
  }

  void addOutcomes(const Snippet &state, const Snippet &event, const Snippet &cell,
                   const StateNames &states) {
    for (Entry &entry : outcomesIn(cell, states)) {
      entry.source = state;
      entry.event = event;
      if (entry.target.view().equals_insensitive("defer") && !states.contains("defer"))
        entry.actions = {std::exchange(entry.target, {})};
      if (!states.contains(entry.target.text) && !meansNoState(entry.target.text) &&
          unlisted.insert(entry.target.text).second)
        diags.report(diag::Assumed, cell.location,
                     "'{0}' is taken for a state, though the grid does not list it; write '/ {0}' "
                     "for an action",
                     entry.target.text);
      entries.push_back(std::move(entry));
    }
  }

  /// A column that names no state may be for comments, or for the outputs of a Moore machine.
  void readStatesByEvents() {
    std::vector<Role> roles(sheet.header.size());
    for (size_t column = 1; column < roles.size(); ++column) {
      const Snippet &heading = sheet.header[column];
      if (isAnyOf(heading.text, {"event", "trigger", "guard"}))
        return refuse(heading.location);
      if (countTargets(sheet, column, down).first == 0)
        roles[column] = isStateAction(heading.text) ? Role::Action : roleOf(heading.text);
    }
    for (const Cells &row : sheet.rows)
      addState(row.front());
    forEachCell([&](const Snippet &state, size_t column, const Snippet &cell) {
      const Snippet &heading = sheet.header[column];
      if (roles[column] != Role::Action && roles[column] != Role::Remark)
        addOutcomes(state, heading, cell, down);
      else if (roles[column] == Role::Action && !isNothing(cell.text))
        entries.push_back(
            {.source = state,
             .event = isStateAction(heading.text) ? heading : Snippet{"entry", heading.location},
             .actions = {cell},
             .location = cell.location});
    });
  }

  void readEventsByStates() {
    for (const Snippet &heading : llvm::drop_begin(sheet.header))
      if (roleOf(heading.text) != Role::Remark)
        addState(heading);
    forEachCell([&](const Snippet &event, size_t column, const Snippet &cell) {
      if (roleOf(sheet.header[column].text) != Role::Remark)
        addOutcomes(sheet.header[column], event, cell, across);
    });
  }

  /// Each line of a cell is the label of an arrow. A mere tick is an arrow without one.
  void readStatesByStates() {
    for (const Cells &row : sheet.rows)
      addState(row.front());
    forEachCell([&](const Snippet &state, size_t column, const Snippet &cell) {
      for (llvm::StringRef label : llvm::split(cell.text, '\n'))
        if (!isNothing(label.trim()))
          entries.push_back({.source = state,
                             .event = cell.slice(label.equals_insensitive("x") ? "" : label),
                             .target = sheet.header[column],
                             .location = cell.location,
                             .isLabel = true});
    });
  }

  Diagnostics &diags;
  const Sheet &sheet;
  StateNames down, across;
  llvm::StringSet<> unlisted;
  std::vector<Entry> entries;
};

} // namespace

std::vector<Entry> readGrid(Diagnostics &diags, const Sheet &sheet) {
  return GridReader(diags, sheet).read();
}

bool holdsRowStates(const Sheet &sheet, size_t column) {
  auto [states, all] = countTargets(sheet, column, rowLabels(sheet));
  return 2 * states > all;
}

} // namespace ambit::table
