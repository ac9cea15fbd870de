// The page's data on tests, their steps and their verdicts.
#include "Emit/Page/PageData.h"
#include "Emit/Sheets/Sheet.h"
#include "Semantics/StepText.h"
#include "Suite/Blame.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// A step as a sheet has it.
struct StepWords {
  std::string given, action, result, states;

  auto operator<=>(const StepWords &) const = default;
};

std::vector<StepWords> wordsOfSteps(const Wording &wording, TransitionSystem &system,
                                    const Test &test, const Run &run) {
  std::vector<StepWords> words(run.size());
  MessageWords messages(wording.vocabulary);
  // An output or a condition that is a step of its own has no row.
  for (auto [position, each] : llvm::enumerate(words))
    if (const TestStep &step = test.at(position); step.passive)
      each = {step.precondition, "",
              llvm::join(messages.describe(EventKind::Output, step.output, position), ", "),
              llvm::join(step.states, ", ")};
  forEachSheetRow(wording, test, &system, &run, [&](SheetRow &row) {
    // The wait itself says when a deadline is.
    if (!row.isWindow)
      row.earliest.clear();
    const TestStep &step = test.at(row.number);
    StepWords &each = words[row.number];
    std::vector<std::string> result = row.result();
    for (const std::string &other : row.otherReplies)
      result.push_back("or " + other);
    each = {llvm::join(row.preconditions, "; "), row.action(), llvm::join(result, "\n"),
            llvm::join(row.newStates.value_or(row.states), ", ")};
    if (row.number + 1 < run.size() && test.at(row.number + 1).passive) {
      each.result = llvm::join(messages.describe(EventKind::Output, step.output, row.number), ", ");
      each.states = llvm::join(step.states, ", ");
    }
  });
  return words;
}

} // namespace

/// Tests refer to a table of steps, since the same step is taken again and again.
void PageData::writeTests() {
  using Step = std::tuple<const Fact *, std::vector<StateId>, StepWords>;
  std::map<Step, size_t> numbers;
  std::vector<std::tuple<const Step *, Facts, Config>> steps;
  size_t room = MaxWalkedSteps;
  auto writeSteps = [&](const Test &test, const Run &run) {
    if (room == 0)
      return;
    std::vector<StepWords> words = wordsOfSteps(wording, system, test, run);
    for (size_t at = 0; at < run.size() && room > 0; ++at, --room) {
      auto [entry, isNew] = numbers.try_emplace(
          {run.facts(at).data(), system.inspector().activeStates(run.target(at)), words[at]},
          steps.size());
      if (isNew)
        steps.emplace_back(&entry->first, run.facts(at), run.target(at));
      json.value(entry->second);
    }
  };
  json.attributeArray("tests", [&] {
    for (auto [position, test, run] : llvm::enumerate(page.suite.tests, page.runs))
      json.object([&] {
        json.attribute("id", test.id);
        json.attribute("title", test.title);
        json.attribute("tags", test.requirements);
        json.attribute("verdict", page.verdicts.worstOf(position));
        json.attribute("length", run.length());
        json.attributeArray("steps", [&] { writeSteps(test, run); });
      });
  });

  auto writeStep = [&](const Step &step, Facts facts, Config target) {
    const auto &[identity, active, words] = step;
    json.attribute("stimulus", stimulusText(model, facts));
    json.attribute("output", outputsText(model, facts));
    json.attribute("states", llvm::join(system.inspector().stateNames(target), ", "));
    if (hasFact(facts, FactKind::Ignored))
      json.attribute("ignored", true);
    json.attribute("words", llvm::json::Object{{"given", words.given},
                                               {"action", words.action},
                                               {"result", words.result},
                                               {"states", words.states}});
    std::vector<uint32_t> firedShapes, firedIds, activeShapes, activeIds;
    for (const Fact &fired : factsOf(facts, FactKind::Fired)) {
      firedShapes.push_back(diagram.transitionShapes[fired.transition()]);
      firedIds.push_back(fired.id);
      walkedTransitions.insert(fired.transition());
    }
    for (StateId state : active) {
      activeShapes.push_back(diagram.stateShapes[state]);
      activeIds.push_back(state.index);
      walkedStates.insert(state);
    }
    json.attribute("fired", firedShapes);
    json.attribute("active", activeShapes);
    json.attribute("transition_ids", firedIds);
    json.attribute("state_ids", activeIds);
  };
  json.attributeArray("steps", [&] {
    for (const auto &step : steps)
      json.object([&] { writeStep(*std::get<0>(step), std::get<1>(step), std::get<2>(step)); });
  });
}

/// The line that the results blame, or else that of the step.
Location PageData::placeOfFailure(size_t test, const ReportedVerdict &verdict) const {
  const Run &run = page.runs[test];
  if (!verdict.step || *verdict.step < 0 || *verdict.step >= static_cast<int64_t>(run.size()))
    return {};
  Facts facts = run.facts(*verdict.step);
  for (const Fact &fired : factsOf(facts, FactKind::Fired))
    if (Location place = model[fired.transition()].location;
        page.sources.line(place) == verdict.line)
      return place;
  Location place = Blame(system).forStep(facts, run.target(*verdict.step));
  if (!place || verdict.line <= 0 || verdict.line > UINT32_MAX)
    return place;
  Location blamed = page.sources.lineRange(place.file, verdict.line);
  return page.sources.line(blamed) == verdict.line ? blamed : place;
}

void PageData::writeVerdicts() {
  auto writeVerdict = [&](const ReportedVerdict &verdict, Location place) {
    json.object([&] {
      json.attribute("test", asUtf8(verdict.test));
      json.attribute("verdict", verdict.verdict);
      json.attribute("step", verdict.step);
      json.attribute("explanation", verdict.explanation);
      writePlace(place);
    });
  };
  json.attributeArray("verdicts", [&] {
    for (const auto &[test, verdict] : page.verdicts.byTest)
      writeVerdict(verdict, verdict.verdict == "pass" ? Location() : placeOfFailure(test, verdict));
  });
  json.attributeArray("foreign_verdicts", [&] {
    for (const ReportedVerdict &verdict : page.verdicts.foreign)
      writeVerdict(verdict, {});
  });
  json.attributeArray("invalid", [&] {
    for (const InvalidTest &test : page.invalid)
      json.value(
          llvm::json::Object{{"test", test.id}, {"step", test.step}, {"reason", test.reason}});
  });
}

} // namespace ambit
