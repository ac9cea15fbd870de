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

std::vector<SheetRow> sheetOf(const Wording &wording, const Test &test, TransitionSystem *system,
                              const Run *run) {
  constexpr size_t FewStates = 3;
  std::vector<TestTurn> turns = turnsOf(test);
  std::vector<StateNames> states;
  if (run)
    states = wording.stateNames(*system, *run);
  std::vector<std::vector<std::string>> preconditions =
      preconditionsOf(wording, turns, system, run);

  MessageWords words(wording.vocabulary);
  std::vector<SheetRow> rows;
  for (auto [turn, conditions] : llvm::zip(turns, preconditions)) {
    size_t end = turn.last == &test.start ? 0 : turn.last - test.steps.data() + 1;
    SheetRow row{.number = turn.number,
                 .line = turn.last->line,
                 .preconditions = std::move(conditions),
                 .states = states.empty() ? turn.last->states : states[end]};
    if (turn.stimulus)
      addStimulus(row, *turn.stimulus, words);
    addReply(row, turn, words);
    if (std::string action = run ? wording.madeUpAction(run->facts(turn.number)) : "";
        !action.empty()) {
      row.kind = SheetRow::Kind::Unlabelled;
      row.stimulus = action;
      row.marksEnd = &turn == &turns.back() && system->isFinal(run->end()) &&
                     row.expected.empty() && row.preconditions.empty() &&
                     row.states == rows.back().states;
    }
    if (!rows.empty() && row.states.size() > FewStates) {
      row.newStates = row.states;
      std::erase_if(*row.newStates, [&](const std::string &state) {
        return llvm::is_contained(rows.back().states, state);
      });
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

Sheets::Sheets(const SuiteJob &job) : suite(job.suite), wording(job.model) {
  if (sheetsNeedRuns(job.model))
    runs = replayTests(job, {}, system);
}

std::vector<SheetRow> Sheets::rowsOf(size_t position) {
  const Test &test = suite.tests[position];
  bool isWhole = !runs.empty() && runs[position].size() == test.steps.size() + 1;
  std::vector<SheetRow> rows =
      sheetOf(wording, test, system.get(), isWhole ? &runs[position] : nullptr);
  if (rows.back().marksEnd)
    rows.pop_back();
  return rows;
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
