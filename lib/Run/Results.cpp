#include "Run/Results.h"

#include "Emit/Suites/SuiteFormat.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

namespace json = llvm::json;

constexpr size_t MaxInputsShown = 40;

/// What a program wrote may be any bytes, and a terminal takes no more of them than XML does.
std::string printable(llvm::StringRef text) {
  std::string result = xmlText(text);
  std::erase(result, '\r');
  return result;
}

std::string indented(llvm::StringRef text, llvm::StringRef margin) {
  std::string result;
  for (llvm::StringRef line : llvm::split(text.rtrim(), '\n'))
    result += fmt::format("{}{}\n", margin, line);
  return result;
}

size_t stepsOf(const Execution &execution) {
  return execution.run.size() == 0 ? 0 : execution.run.length();
}

void writeIncidentMembers(json::OStream &json, const Incident &incident, const Sources &sources) {
  if (incident.symptom)
    json.attribute("symptom", llvm::StringRef(symptomName(*incident.symptom)));
  json.attribute("step", incident.step);
  json.attribute("line", sources.line(incident.location));
  json.attribute("stimulus", incident.stimulus);
  if (!incident.expected.empty()) {
    json.attribute("expected", incident.expected);
    json.attribute("observed", incident.observed);
  }
  if (!incident.remark.empty())
    json.attribute("remark", printable(incident.remark));
  if (!incident.errors.empty())
    json.attribute("stderr", printable(incident.errors));
}

} // namespace

RunResults::NamedRuns RunResults::allRuns() const {
  NamedRuns all;
  for (const TestResult &test : tests)
    if (test.execution.run.size() != 0) {
      all.runs.push_back(test.execution.run);
      all.ids.push_back(test.id);
    }
  return all;
}

RunResults::NamedRuns RunResults::distinctFailures() const {
  NamedRuns failures;
  std::set<std::vector<const Fact *>> seen;
  for (const TestResult &test : tests) {
    const Run &run = test.reproduction().run;
    if (test.execution.verdict != TestVerdict::Fail || run.size() == 0)
      continue;
    std::vector<const Fact *> steps(run.size());
    for (auto [position, step] : llvm::enumerate(steps))
      step = run.facts(position).data();
    if (seen.insert(std::move(steps)).second) {
      failures.runs.push_back(run);
      failures.ids.push_back(test.id);
    }
  }
  return failures;
}

std::vector<std::string> RunResults::limits() const {
  std::vector<std::string> all = coverage.limits;
  if (!stopReason.empty() && !llvm::is_contained(all, stopReason))
    all.push_back(stopReason);
  return all;
}

size_t RunResults::count(TestVerdict verdict) const {
  return llvm::count_if(tests, [&](auto &test) { return test.execution.verdict == verdict; });
}

uint64_t RunResults::stepCount() const {
  uint64_t steps = 0;
  for (const TestResult &test : tests)
    steps += stepsOf(test.execution);
  return steps;
}

std::string RunResults::tallyText() const {
  std::string text =
      fmt::format("{} passed, {} failed", count(TestVerdict::Pass), count(TestVerdict::Fail));
  for (TestVerdict verdict : {TestVerdict::Inconclusive, TestVerdict::Skipped})
    if (count(verdict) != 0)
      text += fmt::format(", {} {}", count(verdict), verdictName(verdict));
  return text;
}

std::string RunResults::inputsText(const Run &run, size_t most) const {
  std::vector<Turn> turns = turnsOf(system, run);
  llvm::ArrayRef<Turn> all =
      llvm::ArrayRef(turns).drop_while([](auto &t) { return t.number == 0; });
  std::vector<std::string> words;
  if (all.size() > most)
    words.push_back(fmt::format("({} earlier ones)", all.size() - most));
  for (const Turn &turn : all.take_back(most))
    words.push_back(turnText(system.model(), turn));
  return llvm::join(words, " ");
}

std::string RunResults::incidentText(const Incident &incident) const {
  std::string text = fmt::format("step {}", incident.step);
  if (incident.location)
    text += fmt::format(" ({}:{})", sources.name(incident.location.file),
                        sources.line(incident.location));
  text += fmt::format(": {}\n", incident.stimulus);
  for (auto [position, reply] : llvm::enumerate(incident.expected))
    if (position == 0 || incident.symptom)
      text += fmt::format("  {}: {}\n", position == 0 ? "expected" : "      or", reply);
  if (!incident.expected.empty())
    text += fmt::format("  observed: {}\n", incident.observed);
  return incident.remark.empty() ? text : text + indented(incident.remark, "  ");
}

std::string RunResults::explanation(const TestResult &test) const {
  std::string text = incidentText(*test.execution.incident);
  const Execution &shortest = test.reproduction();
  if (test.shrunk)
    text += fmt::format("shrunk to {}\n{}", counted(stepsOf(shortest), "step"),
                        incidentText(*shortest.incident));
  if (shortest.verdict == TestVerdict::Fail && stepsOf(shortest) != 0)
    text += fmt::format("  inputs: {}\n", inputsText(shortest.run, MaxInputsShown));
  if (!llvm::StringRef(shortest.incident->errors).trim().empty())
    text += "its standard error:\n" + indented(shortest.incident->errors, "  | ");
  return printable(text);
}

void RunResults::writeText(llvm::raw_ostream &out) const {
  for (const TestResult &test : tests)
    if (const std::optional<Incident> &incident = test.execution.incident)
      print(out, "{} {}{}\n{}\n", llvm::StringRef(verdictName(test.execution.verdict)).upper(),
            printable(test.id),
            incident->symptom ? fmt::format(" [{}]", symptomName(*incident->symptom)) : "",
            indented(explanation(test), "  "));
  bool hasFailed = count(TestVerdict::Fail) != 0;
  for (const Summary::Stage &stage : coverage.stages) {
    print(out, "{}: {}\n", stage.criterion, ambit::tallyText(stage.tally));
    // What lies behind a failure is missed too, and a list of it would bury the cause.
    for (const Summary::Uncovered &each : coverage.uncovered)
      if (each.criterion == stage.criterion && !hasFailed)
        print(out, "  {}: {} (line {})\n", each.status, each.requirement, each.line);
  }
  writeLimitsText(out, limits());
  if (!savedAs.empty())
    print(out, "The failures are saved in {}; --suite runs them again.\n", savedAs);
  print(out, "{}: {}, {}: {}\n", system.model().name, counted(tests.size(), "test"),
        counted(stepCount(), "step"), tallyText());
}

void RunResults::writeJson(llvm::raw_ostream &out) const {
  writeDocument(out, "ambit-run", [&](json::OStream &json) {
    json.attribute("model", system.model().name);
    json.attributeObject("summary", [&] {
      json.attribute("tests", tests.size());
      json.attribute("steps", stepCount());
      json.attribute("passed", count(TestVerdict::Pass));
      json.attribute("failed", count(TestVerdict::Fail));
      json.attribute("inconclusive", count(TestVerdict::Inconclusive));
      json.attribute("skipped", count(TestVerdict::Skipped));
      json.attribute("complete", limits().empty());
      if (!coverage.stages.empty())
        writeTallyMembers(json, coverage.total());
    });
    json.attributeArray("tests", [&] {
      for (const TestResult &test : tests)
        json.object([&] {
          json.attribute("id", test.id);
          json.attribute("title", test.title);
          json.attribute("fingerprint", test.fingerprint);
          json.attribute("verdict", llvm::StringRef(verdictName(test.execution.verdict)));
          json.attribute("steps", stepsOf(test.execution));
          if (!test.execution.incident)
            return;
          writeIncidentMembers(json, *test.execution.incident, sources);
          json.attribute("explanation", explanation(test));
          if (test.execution.verdict == TestVerdict::Fail)
            json.attributeObject("reproduction", [&] {
              json.attribute("steps", stepsOf(test.reproduction()));
              json.attribute("inputs", inputsText(test.reproduction().run));
              writeIncidentMembers(json, *test.reproduction().incident, sources);
            });
        });
    });
  });
}

void RunResults::writeJUnit(llvm::raw_ostream &out) const {
  auto set = [](pugi::xml_node node, const char *name, llvm::StringRef text) {
    node.append_attribute(name) = printable(text).c_str();
  };
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  // JUnit's schemas allow properties only here, and not in a test case.
  pugi::xml_node properties = suite.append_child("properties");
  auto addProperty = [&](llvm::StringRef name, llvm::StringRef value) {
    pugi::xml_node property = properties.append_child("property");
    set(property, "name", name);
    set(property, "value", value);
  };
  if (!limits().empty())
    addProperty("incomplete", llvm::join(limits(), "; "));
  double seconds = 0;
  for (const TestResult &test : tests) {
    seconds += test.seconds;
    addProperty("fingerprint." + test.id, test.fingerprint);
    pugi::xml_node entry = suite.append_child("testcase");
    set(entry, "classname", system.model().name);
    set(entry, "name", test.id);
    set(entry, "time", fmt::format("{:.3f}", test.seconds));
    // Scripts know a test by its name, so the title goes where viewers show a test's details.
    addProperty("title." + test.id, test.title);
    entry.append_child("system-out").text() = printable(test.title).c_str();
    TestVerdict verdict = test.execution.verdict;
    if (verdict == TestVerdict::Pass)
      continue;
    pugi::xml_node detail =
        entry.prepend_child(verdict == TestVerdict::Fail ? "failure" : "skipped");
    if (verdict == TestVerdict::Skipped) {
      set(detail, "message", "not run: " + stopReason);
      continue;
    }
    const Incident &incident = *test.execution.incident;
    std::string_view kind =
        incident.symptom ? symptomName(*incident.symptom) : verdictName(verdict);
    if (incident.symptom)
      set(detail, "type", kind);
    set(detail, "message",
        fmt::format("{} at step {}: {}", kind, incident.step, incident.stimulus));
    detail.text() = explanation(test).c_str();
  }
  for (pugi::xml_node node : {suites, suite}) {
    set(node, "name", system.model().name);
    node.append_attribute("tests") = tests.size();
    node.append_attribute("failures") = count(TestVerdict::Fail);
    node.append_attribute("errors") = 0;
    set(node, "time", fmt::format("{:.3f}", seconds));
  }
  suite.append_attribute("skipped") =
      count(TestVerdict::Inconclusive) + count(TestVerdict::Skipped);
  writeXml(out, document);
}

} // namespace ambit
