#include "Emit/Page/ReportPage.h"

#include "Emit/Bindings/SourceFiles.h"
#include "Emit/Diagrams/Graphviz.h"
#include "Emit/Diagrams/ModelDiagram.h"
#include "Emit/Page/CoverageCurve.h"
#include "Emit/Templates.h"
#include "Semantics/StepText.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ambit {
namespace {

constexpr DiagramLimits PageDiagramLimits{.boxes = 60, .arrows = 80};
// These keep the page of any model small enough for a browser.
constexpr size_t MaxListedPerStatus = 2000, MaxTestsNamed = 24, MaxWalkedSteps = 100'000,
                 MaxWholeFileLines = 3000, MaxLineBytes = 400;

std::string asUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

class PageData {
public:
  PageData(const ReportPage &page, llvm::json::OStream &json)
      : page(page), json(json), system(page.objective.system()), model(system.model()),
        printer(model), diagram(drawModel(model, PageDiagramLimits, DiagramUse::InPage)) {}

  void write() {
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
    json.attributeArray("tags", [&] { writeTags(); });
    writeVerdicts();
    if (page.mutation)
      json.attributeObject("mutation", [&] { writeMutation(*page.mutation); });
    json.attributeArray("files", [&] {
      for (const auto &[file, lines] : shownLines)
        json.object([&] { writeSource(file, lines); });
    });
  }

private:
  void writePlace(Location location) {
    if (!location)
      return;
    unsigned line = page.sources.line(location);
    shownLines[location.file].insert(line);
    json.attribute("file", location.file.index);
    json.attribute("line", line);
  }

  void writeDiagram() {
    if (llvm::Expected<std::string> svg = layOutAsSvg(diagram.dot))
      json.attribute("svg", asUtf8(llvm::StringRef(*svg).substr(svg->find("<svg"))));
    else
      json.attribute("problem", asUtf8(llvm::toString(svg.takeError())));
    json.attribute("note", diagram.note);

    struct Shape {
      Tally tally;
      std::string text;
      Location location;
    };
    std::vector<Shape> shapes(diagram.shapeCount);
    auto add = [&](Shape &shape, std::optional<Status> status, Location location, auto describe) {
      if (shape.tally.requirements == 0)
        shape = {{}, describe(), location};
      shape.tally +=
          {1, status == Status::Covered, status == Status::Infeasible, status == Status::Unknown};
    };
    for (StateId id : model.states.ids())
      if (model[id].parent && !model[id].isHistory() && !model[id].isOutside)
        add(shapes[diagram.stateShapes[id]], page.elements.of(id), model[id].location,
            [&] { return printer.text(id); });
    for (TransitionId id : model.transitions.ids())
      add(shapes[diagram.transitionShapes[id]], page.elements.of(id), model[id].location,
          [&] { return printer.describe(id); });
    json.attributeArray("shapes", [&] {
      for (const Shape &shape : shapes)
        json.object([&] {
          writeTallyMembers(json, shape.tally);
          json.attribute("text", shape.text);
          writePlace(shape.location);
        });
    });
  }

  void writeCriterion(Objective::Part &part, const Score &score) {
    json.attribute("criterion", llvm::StringRef(part.criterion->name));
    writeTallyMembers(json, score.tally);
    json.attributeArray("curve", [&] {
      for (CurvePoint point : coverageCurve(page.objective, part, score, page.runs))
        json.value({point.steps, point.covered});
    });
    std::map<uint64_t, std::vector<size_t>> testsOf;
    for (auto [test, met] : llvm::enumerate(score.metBy))
      for (uint64_t index : met)
        testsOf[index].push_back(test);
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
              writeTestList(testsOf[index]);
            });
            // There may be far too many paths to go through them all.
            return --left > 0 &&
                   (!part.requirements->arePaths() || listed[Status::Missed] < MaxListedPerStatus);
          });
    });
  }

  void writeTestList(llvm::ArrayRef<size_t> tests) {
    json.attribute("tests", llvm::json::Array(tests.take_front(MaxTestsNamed)));
    json.attribute("test_count", tests.size());
  }

  /// Tests refer to a table of steps, since the same step is taken again and again.
  void writeTests() {
    std::map<std::pair<const Fact *, std::vector<StateId>>, size_t> numbers;
    std::vector<std::pair<Facts, Config>> steps;
    size_t room = MaxWalkedSteps;
    json.attributeArray("tests", [&] {
      for (auto [position, test, run] : llvm::enumerate(page.suite.tests, page.runs))
        json.object([&] {
          json.attribute("id", test.id);
          json.attribute("title", test.title);
          json.attribute("verdict", page.verdicts.worstOf(position));
          json.attribute("length", run.length());
          json.attributeArray("steps", [&] {
            for (size_t at = 0; at < run.size() && room > 0; ++at, --room) {
              auto [entry, isNew] = numbers.try_emplace(
                  {run.facts(at).data(), system.activeStates(run.target(at))}, steps.size());
              if (isNew)
                steps.emplace_back(run.facts(at), run.target(at));
              json.value(entry->second);
            }
          });
        });
    });
    json.attributeArray("steps", [&] {
      for (auto [facts, target] : steps)
        json.object([&] { writeStep(facts, target); });
    });
  }

  void writeStep(Facts facts, Config target) {
    json.attribute("stimulus", stimulusText(model, facts));
    json.attribute("output", outputsText(model, facts));
    json.attribute("states", llvm::join(system.stateNames(target), ", "));
    if (hasFact(facts, FactKind::Ignored))
      json.attribute("ignored", true);
    json.attributeArray("fired", [&] {
      for (const Fact &fired : factsOf(facts, FactKind::Fired))
        json.value(diagram.transitionShapes[fired.transition()]);
    });
    json.attributeArray("active", [&] {
      for (StateId state : system.activeStates(target))
        json.value(diagram.stateShapes[state]);
    });
  }

  void writeTags() {
    std::map<std::string, std::pair<std::vector<TransitionId>, std::vector<size_t>>> tags;
    for (TransitionId id : model.transitions.ids())
      for (const std::string &tag : model[id].requirements)
        tags[tag].first.push_back(id);
    for (auto [position, test] : llvm::enumerate(page.suite.tests))
      for (const std::string &tag : test.requirements)
        tags[tag].second.push_back(position);
    for (const auto &[name, tag] : tags)
      json.object([&] {
        json.attribute("name", name);
        json.attribute("tests", tag.second);
        json.attribute("verdict", page.verdicts.worstOf(tag.second));
        json.attributeArray("transitions", [&] {
          for (TransitionId id : tag.first)
            json.object([&] {
              json.attribute("text", printer.describe(id));
              Status status = page.elements.of(id).value_or(Status::Unknown);
              json.attribute("status", llvm::StringRef(statusName(status)));
              writePlace(model[id].location);
            });
        });
      });
  }

  void writeVerdicts() {
    auto writeAll = [&](llvm::StringRef key, const auto &verdicts) {
      json.attributeArray(key, [&] {
        for (const ReportedVerdict &each : verdicts)
          json.value(llvm::json::Object{{"test", asUtf8(each.test)},
                                        {"verdict", each.verdict},
                                        {"step", each.step},
                                        {"explanation", each.explanation}});
      });
    };
    writeAll("verdicts", llvm::make_second_range(page.verdicts.byTest));
    writeAll("foreign_verdicts", page.verdicts.foreign);
    json.attributeArray("invalid", [&] {
      for (const InvalidTest &test : page.invalid)
        json.value(
            llvm::json::Object{{"test", test.id}, {"step", test.step}, {"reason", test.reason}});
    });
  }

  void writeMutation(const MutationFindings &findings) {
    const MutantCounts &counts = findings.counts;
    for (Fate fate : {Fate::Killed, Fate::Narrowed, Fate::Equivalent})
      json.attribute(fateName(fate), counts[fate]);
    json.attribute("score", counts.isEmpty() ? std::nullopt : std::optional(counts.score()));
    json.attribute("surviving", findings.survivors.size());
    json.attributeArray("survivors", [&] {
      for (const auto &mutant : llvm::ArrayRef(findings.survivors).take_front(MaxListedPerStatus))
        json.object([&] {
          json.attribute("operator", mutant.operatorName);
          json.attribute("description", mutant.description);
          json.attribute("status", mutant.status);
          writePlace(mutant.location);
        });
    });
  }

  /// Of a long file, only the lines that the page refers to.
  void writeSource(FileId file, std::set<unsigned> lines) {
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
        json.value({line, asUtf8(text.take_front(MaxLineBytes)) +
                              (text.size() > MaxLineBytes ? " …" : "")});
      }
    });
  }

  const ReportPage &page;
  llvm::json::OStream &json;
  const TransitionSystem &system;
  const Model &model;
  Printer printer;
  ModelDiagram diagram;
  std::map<FileId, std::set<unsigned>> shownLines;
};

} // namespace

MutationFindings::MutationFindings(llvm::ArrayRef<const Mutant *> mutants,
                                   llvm::ArrayRef<Judgement> judgements) {
  for (auto [mutant, judgement] : llvm::zip(mutants, judgements)) {
    counts.add(judgement.fate);
    if (judgement.fate == Fate::Alive || judgement.fate == Fate::Undecided)
      survivors.push_back(
          {std::string(mutant->operators.front()->name),
           llvm::StringRef(mutant->added.empty() ? "without " + mutant->removed : mutant->added)
               .rtrim()
               .str(),
           std::string(fateName(judgement.fate)), mutant->location});
  }
}

void ReportPage::writeJson(llvm::raw_ostream &out) const {
  writeDocument(out, "ambit-report",
                [&](llvm::json::OStream &json) { PageData(*this, json).write(); });
}

void ReportPage::writeHtml(llvm::raw_ostream &out) const {
  std::string data, title;
  llvm::raw_string_ostream dataOut(data), titleOut(title);
  llvm::json::OStream json(dataOut);
  json.object([&] { PageData(*this, json).write(); });
  llvm::printHTMLEscaped(suite.model, titleOut);
  // Without a `<`, no text of the user's can end the script element.
  out << fillTemplate(
      templates::Page_html,
      {{"TITLE", title},
       {"STYLE", std::string(templates::Page_css)},
       {"DATA", llvm::join(llvm::split(data, '<'), "\\u003c")},
       {"SCRIPT", std::string(templates::Widgets_js) + std::string(templates::Walk_js) +
                      std::string(templates::Curve_js) + std::string(templates::Sections_js)}});
}

} // namespace ambit
