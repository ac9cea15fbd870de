// Targets for the readers of tests, and of what goes with them.
#include "Fuzz.h"

#include "Emit/Robustness/Fixture.h"
#include "Run/ResultsReader.h"
#include "Suite/PlainSuite.h"
#include "Suite/Replay.h"
#include "Suite/SuiteBuilder.h"
#include "Suite/SuiteFormats.h"
#include "Suite/SuiteJson.h"
#include "Support/Files.h"

namespace ambit::fuzz {
namespace {

using SuiteWriter = void (*)(llvm::raw_ostream &, const Suite &);
using SuiteParser = std::optional<Suite> (*)(Diagnostics &, FileId);

std::string stimuliOf(const Suite &suite) {
  return written([&](llvm::raw_ostream &out) { writePlainSuite(out, suite); });
}

/// Gives what was read back.
Suite requireRoundTrip(const Suite &suite, SuiteWriter write, SuiteParser parse) {
  std::string text = written([&](llvm::raw_ostream &out) { write(out, suite); });
  Diagnostics diags;
  FileId file = addText(diags, "written", text);
  std::optional<Suite> again = file ? parse(diags, file) : std::nullopt;
  require(again.has_value(), "a written suite can be read", text + messagesOf(diags));
  std::string before = stimuliOf(suite), after = stimuliOf(*again);
  require(before == after, "a written suite keeps its stimuli", before + "----\n" + after);
  return std::move(*again);
}

/// Replays the tests. Those that suit the model are then rebuilt, as every command does.
void checkSuite(const Suite &suite) {
  Model model = subject().model;
  admitStrings(model, suite);
  std::unique_ptr<TransitionSystem> system = makeSystem(model, {.onlyResponds = true});
  Vocabulary vocabulary(model);
  std::vector<Run> runs;
  for (const Test &test : suite.tests)
    if (Replay result = replay(*system, vocabulary, test); !result.failure)
      runs.push_back(std::move(result.run));
  Suite built = suiteOf(model, system->options(), subject().sources, runs);
  requireRoundTrip(built, writePlainSuite, parsePlainSuite);
  Suite stored = requireRoundTrip(built, writeSuiteJson, parseSuiteJson);
  for (const Test &test : stored.tests) {
    Replay result = replay(*system, vocabulary, test);
    require(!result.failure, "a stored test replays",
            result.failure ? result.failure->message : "");
  }
}

bool readSuite(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  std::optional<Suite> suite = file ? parseSuite(trial.diags, file) : std::nullopt;
  if (suite)
    checkSuite(*suite);
  return suite.has_value();
}

bool readInputs(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  const Sources &sources = trial.diags.sources;
  std::optional<Test> test =
      file ? parseInputs(trial.diags, sources.locate(file, sources.text(file))) : std::nullopt;
  if (!test)
    return false;
  test->id = "t";
  requireRoundTrip({.tests = {*test}}, writePlainSuite, parsePlainSuite);
  return true;
}

bool readFixture(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  return file && parseFixture(trial.diags, file, subject().model);
}

bool readResults(Trial &trial) {
  FileId file = readText(trial.diags, trial.path);
  return file && parseResults(trial.diags, file);
}

} // namespace

void addSuiteTargets(std::vector<Target> &targets) {
  targets.insert(targets.end(), {{"plain-suite", {".tests"}, readSuite},
                                 {"json-suite", {".suite"}, readSuite},
                                 {"pathlist", {".pathlist"}, readSuite},
                                 {"inputs", {".tests", ".runs"}, readInputs},
                                 {"fixture", {".fixture"}, readFixture},
                                 {"results", {".results"}, readResults}});
}

} // namespace ambit::fuzz
