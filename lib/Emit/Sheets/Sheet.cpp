#include "Emit/Sheets/Sheet.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

bool sheetsNeedRuns(const Model &model) {
  return llvm::any_of(model.variables, [](auto &v) { return v.storage == Storage::Sensor; }) ||
         llvm::any_of(model.events, [](const Event &event) { return event.isMadeUp; }) ||
         llvm::any_of(model.states, [](const State &state) { return state.isUnnamed; });
}

void addStimulus(SheetRow &row, const TestStep &step, MessageWords &words) {
  row.line = step.line;
  row.isIgnored = step.ignored && !step.waitMs;
  if (!step.waitMs) {
    row.kind = step.input.empty() ? SheetRow::Kind::Reaction : SheetRow::Kind::Input;
    row.stimulus =
        llvm::join(words.describe(EventKind::Input, step.input, row.number), " together with ");
    return;
  }
  row.kind = SheetRow::Kind::Wait;
  row.stimulus = durationInWords(*step.waitMs);
  if (step.quietMs > 0) {
    row.earliest = durationInWords(step.quietMs + 1);
    row.isWindow = step.quietMs + 1 < *step.waitMs;
  }
}

void addReply(SheetRow &row, const TestTurn &turn, MessageWords &words) {
  const Alternatives &others = turn.last->alternatives;
  for (const Messages &reply : others.replies)
    row.otherReplies.push_back(
        reply.empty() ? "nothing"
                      : llvm::join(words.describeOther(reply, turn.expected, row.number), ", "));
  if (others.anything)
    row.otherReplies = {"anything"};
  for (const StateNames &states : others.states)
    row.otherStates.push_back(llvm::join(states, ", "));
  row.expected = words.describe(EventKind::Output, turn.expected, row.number);
  row.mayContinue = !others.continuations.empty();
}

} // namespace

std::string SheetRow::action() const {
  switch (kind) {
  case Kind::Start: return "Start afresh";
  case Kind::Wait: return "Wait " + stimulus;
  case Kind::Reaction: return "Let the system react";
  case Kind::Input:
  case Kind::Unlabelled: break;
  }
  return stimulus;
}

std::vector<std::string> SheetRow::result() const {
  std::vector<std::string> lines;
  if (!earliest.empty() && !expected.empty())
    lines.push_back(isWindow ? fmt::format("Between {} and {}:", earliest, stimulus)
                             : fmt::format("Nothing before {}, then:", earliest));
  llvm::append_range(lines, expected);
  if (mayContinue)
    lines.emplace_back("(more may follow)");
  return lines;
}

void forEachSheetRow(const Wording &wording, const Test &test, TransitionSystem *system,
                     const Run *run, SheetRowVisitor visit) {
  constexpr size_t FewStates = 3;
  std::vector<StateNames> states;
  if (run)
    states = wording.stateNames(*system, *run);
  MessageWords words(wording.vocabulary);
  StateNames before;
  auto addRow = [&](const TestTurn &turn, std::vector<std::string> conditions) {
    SheetRow row{.number = turn.number,
                 .line = turn.last->line,
                 .preconditions = std::move(conditions),
                 .states = states.empty() ? turn.last->states : states[turn.lastNumber]};
    if (turn.stimulus)
      addStimulus(row, *turn.stimulus, words);
    addReply(row, turn, words);
    if (std::string action = run ? wording.madeUpAction(run->facts(turn.number)) : "";
        !action.empty()) {
      row.kind = SheetRow::Kind::Unlabelled;
      row.stimulus = action;
      row.marksEnd = turn.lastNumber == test.length() && system->inspector().isFinal(run->end()) &&
                     row.expected.empty() && row.preconditions.empty() && row.states == before;
    }
    if (turn.stimulus && row.states.size() > FewStates) {
      row.newStates = row.states;
      std::erase_if(*row.newStates,
                    [&](const std::string &state) { return llvm::is_contained(before, state); });
    }
    before = row.states;
    visit(row);
  };
  forEachTurnWithPreconditions(wording, test, system, run, addRow);
}

bool sheetsCanStream(const Model &model) { return !sheetsNeedRuns(model); }

Sheets::Sheets(const SuiteJob &job) : suite(job.suite), wording(job.model) {
  if (sheetsNeedRuns(job.model))
    runs = replayTests(job, {}, system);
}

void Sheets::forEachRow(size_t position, SheetRowVisitor visit) {
  const Test &test = suite.tests[position];
  bool isWhole = !runs.empty() && runs[position].size() == test.length() + 1;
  forEachSheetRow(wording, test, system.get(), isWhole ? &runs[position] : nullptr,
                  [&](SheetRow &row) {
                    if (!row.marksEnd)
                      visit(row);
                  });
}

std::vector<std::string> Sheets::preamble() const {
  std::string summary;
  llvm::raw_string_ostream out(summary);
  writeSummaryText(out, suite);
  std::vector<std::string> lines;
  for (llvm::StringRef line : llvm::split(llvm::StringRef(summary).rtrim(), '\n'))
    lines.push_back(line.str());
  for (const Assumption &assumption : wording.model.assumptions)
    lines.push_back("Assumed: " + wording.describe(assumption));
  return lines;
}

} // namespace ambit
