// A transition table, as a spreadsheet has it: a list of transitions, or a grid.
#pragma once

#include "Import/Uml/Chart.h"

namespace ambit::table {

/// What a column's heading says that it holds.
enum class Role : uint8_t { Unknown, Remark, Source, Event, Guard, Action, Target };

Role roleOf(llvm::StringRef heading);

/// In any letter case.
bool isAnyOf(llvm::StringRef text, std::initializer_list<llvm::StringRef> words);
/// Whether the text is a way to write "nothing", such as a dash.
bool isNothing(llvm::StringRef text);
/// Whether, as a next state, it says that the state stays or that the machine ends.
bool meansNoState(llvm::StringRef text);
/// Whether, as an event, it stands for entering or leaving the state.
bool isStateAction(llvm::StringRef text);

/// Removes what textbooks put before a state's name: an arrow for the start, and a star if it
/// accepts. Says whether there was an arrow.
bool stripMarks(Snippet &state);

/// The cells of a record, with empty ones added up to the header's width.
using Cells = std::vector<Snippet>;

struct Sheet {
  Cells header;
  std::vector<Cells> rows;
};

/// One transition, or a state alone. Any part may be empty.
struct Entry {
  Snippet source, event, guard, target;
  std::vector<Snippet> actions;
  Location location;
  /// The table has no other place for actions, so a slash in `event` starts one.
  bool isLabel = false;
};

/// A row for each transition.
std::vector<Entry> readList(Diagnostics &diags, const Sheet &sheet);
/// States along one side, and events or next states along the other.
std::vector<Entry> readGrid(Diagnostics &diags, const Sheet &sheet);
/// Whether most cells of the column name a state that heads a row.
bool holdsRowStates(const Sheet &sheet, size_t column);

uml::Chart makeChart(Diagnostics &diags, const Snippet &name, std::vector<Entry> entries);

} // namespace ambit::table
