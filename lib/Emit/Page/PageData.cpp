#include "Emit/Page/PageData.h"

#include "Emit/Page/CoverageCurve.h"
#include "Emit/Page/CoveringSteps.h"
#include "Mutation/Operators.h"
#include "Suite/SuiteJson.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {

PageData::PageData(const ReportPage &page, llvm::json::OStream &json)
    : page(page), json(json), system(page.objective.system()), model(system.model()),
      wording(model), diagram(drawModel(model, {.boxes = 60, .arrows = 80}, DiagramUse::InPage)) {}

void PageData::write() {
  json.attribute("model", model.name);
  json.attribute("file", asUtf8(page.suite.modelFile));
  json.attribute("states", page.elements.stateCount());
  json.attribute("transitions", model.transitions.size());
  json.attribute("limits", page.suite.summary.limits);
  json.attribute("findings", page.findings);
  if (model.location)
    shownLines[model.location.file];
  json.attributeObject("diagram", [&] { writeDiagram(); });
  json.attributeArray("criteria", [&] {
    for (auto [part, score] : llvm::zip(page.objective.parts(), page.scores))
      json.object([&] { writeCriterion(part, score); });
  });
  writeTests();
  json.attributeArray("modules", [&] { writeModules(); });
  writeTraceability();
  writeVerdicts();
  if (page.mutation)
    json.attributeObject("mutation", [&] { writeMutation(*page.mutation); });
  json.attributeObject("graph", [&] { writeGraph(); });
  json.attributeArray("files", [&] {
    for (const auto &[file, lines] : shownLines)
      json.object([&] { writeSource(file, lines); });
  });
}

void PageData::writePlace(Location location, bool isNeeded) {
  if (!location)
    return;
  unsigned line = page.sources.line(location);
  if (std::set<unsigned> &lines = shownLines[location.file];
      isNeeded || lines.size() < MaxWholeFileLines)
    lines.insert(line);
  json.attribute("file", location.file.index);
  json.attribute("line", line);
}

void PageData::writeCriterion(Objective::Part &part, const Score &score) {
  json.attribute("criterion", llvm::StringRef(part.criterion->name));
  writeTallyMembers(json, score.tally);
  json.attributeArray("curve", [&] {
    for (CurvePoint point : coverageCurve(page.objective, part, score, page.runs))
      json.value({point.steps, point.covered});
  });
  struct Tests {
    std::vector<size_t> named, steps;
    size_t count = 0;
  };
  std::map<uint64_t, Tests> testsOf;
  auto steps = coveringSteps(page.objective, part, score, page.runs);
  for (auto [test, met] : llvm::enumerate(score.metBy))
    for (auto [index, step] : llvm::zip(met, steps[test]))
      if (Tests &tests = testsOf[index]; ++tests.count <= MaxTestsNamed) {
        tests.named.push_back(test);
        tests.steps.push_back(step);
      }
  const Tally &tally = score.tally;
  uint64_t left = 0;
  for (uint64_t count : {tally.covered, tally.missed(), tally.infeasible, tally.unknown})
    left += std::min<uint64_t>(count, MaxListedPerStatus);
  std::map<Status, size_t> listed;
  json.attributeArray("listed", [&] {
    part.requirements->list(
        [&](uint64_t index) { return listed[score.status(index)] < MaxListedPerStatus; },
        [&](uint64_t index, const Requirement &requirement) {
          ++listed[score.status(index)];
          json.object([&] {
            json.attribute("requirement", requirement.text);
            json.attribute("status", llvm::StringRef(statusName(score.status(index))));
            writePlace(requirement.location);
            json.attribute("tags", page.traceability.tagsAt(requirement.location));
            const Tests &tests = testsOf[index];
            json.attribute("tests", tests.named);
            json.attribute("steps", tests.steps);
            json.attribute("test_count", tests.count);
          });
          // There may be far too many paths to go through them all.
          return --left > 0 &&
                 (!part.requirements->arePaths() || listed[Status::Missed] < MaxListedPerStatus);
        });
  });
}

void PageData::writeTracedElement(const Traceability::Element &element) {
  json.attribute("kind", element.kind);
  json.attribute("text", element.text);
  json.attribute("status", llvm::StringRef(statusName(element.status)));
  json.attribute("tags", element.tags);
  writePlace(element.location);
  std::vector<size_t> tests, steps;
  for (const Traceability::Visit &visit : element.visits) {
    tests.push_back(visit.test);
    steps.push_back(visit.position);
  }
  json.attribute("tests", llvm::json::Array(llvm::ArrayRef(tests).take_front(MaxTestsNamed)));
  json.attribute("steps", llvm::json::Array(llvm::ArrayRef(steps).take_front(MaxTestsNamed)));
  json.attribute("test_count", tests.size());
  json.attribute("verdict", page.verdicts.worstOf(tests));
}

void PageData::writeTraceability() {
  const Traceability &traceability = page.traceability;
  auto writeElements = [&](llvm::StringRef key, auto places, bool areTransitions) {
    json.attributeArray(key, [&] {
      for (size_t place : places)
        if ((traceability.elements[place].kind == "transition") == areTransitions)
          json.object([&] { writeTracedElement(traceability.elements[place]); });
    });
  };
  json.attributeArray("tags", [&] {
    for (const Traceability::Entry &entry : traceability.requirements)
      json.object([&] {
        json.attribute("name", entry.name);
        json.attribute("description", entry.description);
        json.attribute("unlisted", entry.isUnlisted);
        json.attribute("status", traceability.statusOf(entry));
        json.attribute("tests", entry.tests);
        json.attribute("verdict", page.verdicts.worstOf(entry.tests));
        writeElements("transitions", entry.elements, true);
        writeElements("properties", entry.elements, false);
      });
  });
  writeElements("properties", llvm::seq(traceability.elements.size()), false);
  json.attributeArray("assumptions", [&] {
    for (const Assumption &assumption : model.assumptions)
      json.object([&] {
        json.attribute("text", wording.describe(assumption));
        writePlace(assumption.location);
      });
  });
}

void PageData::writeMutant(const Mutant &mutant, const Judgement &judgement) {
  constexpr size_t MaxInputsShown = 40;
  json.attribute("id", mutant.id);
  json.attribute("operator", llvm::StringRef(mutant.operators.front()->name));
  json.attribute("status", llvm::StringRef(fateName(judgement.fate)));
  json.attribute("removed", llvm::json::Array(diffLines(mutant.removed)));
  json.attribute("added", llvm::json::Array(diffLines(mutant.added)));
  writePlace(mutant.location);
  json.attribute("tags", page.traceability.tagsAt(mutant.location));
  if (judgement.witness)
    json.attribute("inputs", *judgement.witness);
  if (!judgement.soonest)
    return;
  auto [test, last] = *judgement.soonest;
  std::vector<Turn> &turns = turnsOfTests[test];
  if (turns.empty())
    turns = turnsOf(system, page.runs[test]);
  llvm::ArrayRef<Turn> given = llvm::ArrayRef(turns).take_front(last + 1).drop_front();
  std::vector<std::string> words;
  if (given.size() > MaxInputsShown)
    words.push_back(fmt::format("({} earlier ones)", given.size() - MaxInputsShown));
  for (const Turn &turn : given.take_back(MaxInputsShown))
    words.push_back(turnText(model, turn));
  json.attribute("inputs", llvm::join(words, " "));
  json.attribute("test", test);
  json.attribute("step", given.empty() ? 0 : given.back().number);
}

void PageData::writeMutation(const MutationFindings &findings) {
  const MutantCounts &counts = findings.counts;
  for (Fate fate : {Fate::Killed, Fate::Narrowed, Fate::Equivalent, Fate::Alive, Fate::Undecided})
    json.attribute(fateName(fate), counts[fate]);
  json.attribute("score", counts.isEmpty() ? std::nullopt : std::optional(counts.score()));
  json.attribute("surviving", counts[Fate::Alive] + counts[Fate::Undecided]);
  json.attributeArray("survivors", [&] {
    size_t listed = 0;
    for (auto [mutant, judgement] : llvm::zip(findings.mutants, findings.judgements))
      if ((judgement.fate == Fate::Alive || judgement.fate == Fate::Undecided) &&
          ++listed <= MaxListedPerStatus)
        json.object([&] {
          std::string text = mutant->added.empty() ? "without " + mutant->removed : mutant->added;
          json.attribute("operator", llvm::StringRef(mutant->operators.front()->name));
          json.attribute("description", llvm::StringRef(text).rtrim());
          json.attribute("status", llvm::StringRef(fateName(judgement.fate)));
          writePlace(mutant->location);
        });
  });
  json.attributeArray("mutants", [&] {
    std::map<Fate, size_t> listed;
    for (auto [mutant, judgement] : llvm::zip(findings.mutants, findings.judgements))
      if (++listed[judgement.fate] <= MaxListedPerStatus)
        json.object([&] { writeMutant(*mutant, judgement); });
  });
}

/// Of a long file, only the lines that the page refers to.
void PageData::writeSource(FileId file, std::set<unsigned> lines) {
  constexpr size_t MaxLineBytes = 400;
  const Sources &sources = page.sources;
  auto size = static_cast<uint32_t>(llvm::StringRef(sources.text(file)).rtrim().size());
  if (unsigned last = sources.line({file, size}); last <= MaxWholeFileLines)
    for (unsigned line = 1; line <= last; ++line)
      lines.insert(line);
  json.attribute("id", file.index);
  json.attribute("name", asUtf8(llvm::sys::path::filename(sources.name(file))));
  json.attributeArray("lines", [&] {
    for (unsigned line : lines) {
      llvm::StringRef text = sources.text(sources.lineRange(file, line));
      json.value(
          {line, asUtf8(text.take_front(MaxLineBytes)) + (text.size() > MaxLineBytes ? " …" : "")});
    }
  });
}

} // namespace ambit
