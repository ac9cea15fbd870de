// A test as a person carries it out: one row for each action.
#pragma once

#include "Emit/Sheets/Preconditions.h"
#include "Emit/Suites/SuiteFormat.h"

namespace ambit {

struct SheetRow {
  enum class Kind : uint8_t { Start, Input, Wait, Reaction, Unlabelled };

  /// Of the step in its test.
  size_t number = 0;
  unsigned line = 0;
  std::vector<std::string> preconditions;
  Kind kind = Kind::Start;
  /// The inputs, the length of the wait, or what takes an arrow that has no label.
  std::string stimulus;

  std::vector<std::string> expected;
  /// The least time from the start of a wait to the first output. Empty if there is none.
  std::string earliest;
  /// The outputs may come at any time from then to the end of the wait.
  bool isWindow = false;
  bool isIgnored = false;
  bool mayContinue = false;
  StateNames states;
  /// Among many states, those that the row before lacks. Absent if there are only a few.
  std::optional<StateNames> newStates;

  /// Whole replies, and whole lists of states, that end the test as inconclusive.
  std::vector<std::string> otherReplies, otherStates;
  /// Its arrow only says that the state before is an end, so there is nothing to do or to see.
  bool marksEnd = false;

  /// `Wait 30 min`
  std::string action() const;
  /// The outputs, after a line on when they come.
  std::vector<std::string> result() const;
};

using SheetRowVisitor = llvm::function_ref<void(SheetRow &)>;

/// Without the test's `run` on `system`, it names every sensor that is set, and made-up names stay.
void forEachSheetRow(const Wording &wording, const Test &test, TransitionSystem *system,
                     const Run *run, SheetRowVisitor visit);

class Sheets {
public:
  explicit Sheets(const SuiteJob &job);

  /// Of the test at this position in the suite.
  void forEachRow(size_t position, SheetRowVisitor visit);
  /// The suite's summary and the model's assumptions, a line each. A detail starts with a space.
  std::vector<std::string> preamble() const;

private:
  const Suite &suite;
  Wording wording;
  std::unique_ptr<TransitionSystem> system;
  /// Only if the model has sensors or made-up names.
  std::vector<Run> runs;
};

} // namespace ambit
