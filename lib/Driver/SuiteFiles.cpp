#include "Driver/SuiteFiles.h"

#include "Driver/ModelInput.h"
#include "Emit/Robustness/RobustSuite.h"
#include "Explore/Checker.h"
#include "Explore/GraphText.h"
#include "Suite/Replay.h"
#include "Suite/SuiteFormats.h"
#include "Suite/SuiteJson.h"
#include "Suite/TestBuilder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Warnings.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
const Option SuiteFile{"suite", OptionKind::Path, "FILE",
                       "A suite: JSON, a path list, or one test a line"};
const Option AdapterFile{"adapter", OptionKind::Path, "FILE",
                         "Where the skeleton of a C++ adapter or Titan test port goes"};
} // namespace option

namespace {

const Option probeOption{"probe", OptionKind::OptionalList,
                         "WHERE", "In C++ tests, also make and undo undefined and blocked calls",
                         "",      [] { return std::vector<std::string>{"states", "transitions"}; }};
const Option machineOption{
    "machine",  OptionKind::Text,
    "KIND",     "With probes: a behavioural machine's other steps are undone too",
    "protocol", [] { return std::vector<std::string>{"protocol", "behavioural"}; }};
const Option fixtureOption{"fixture", OptionKind::Path, "FILE",
                           "With probes: where GDB finds the state, and C++ for test data"};

std::optional<RobustnessOptions> readRobustnessOptions(Session &session, const Suite &suite) {
  const Arguments &args = session.args;
  if (!llvm::is_contained({"gtest", "cppunit", "pathlist"}, session.invocation.format)) {
    session.diags.report(diag::Usage, {},
                         "only gtest and cppunit suites can undo probes; for '{}', "
                         "--criterion robustness makes the same calls",
                         session.invocation.format);
    return std::nullopt;
  }
  std::string where = args.text(probeOption);
  bool coversPairs = llvm::any_of(suite.summary.stages, [](const Summary::Stage &stage) {
    return stage.criterion.starts_with("all-transition-pairs");
  });
  RobustnessOptions options{args.text(machineOption) == "behavioural",
                            where.empty() ? coversPairs : where == "transitions"};
  if (!args.has(fixtureOption))
    return options;
  FileId file = readText(session.diags, args.text(fixtureOption));
  std::optional<Fixture> fixture =
      file ? parseFixture(session.diags, file, session.model) : std::nullopt;
  if (!fixture)
    return std::nullopt;
  options.fixture = std::move(*fixture);
  return options;
}

} // namespace

std::vector<const Option *> withSuiteOutputOptions(std::vector<const Option *> own) {
  own.insert(own.end(), {&option::AdapterFile, &probeOption, &machineOption, &fixtureOption});
  return own;
}

bool wantsRobustness(const Session &session) {
  return session.args.has(probeOption) || session.args.has(machineOption) ||
         session.args.has(fixtureOption) || session.invocation.format == "pathlist";
}

bool keepsInvariants(Session &session, TransitionSystem &system, const Run &run) {
  bool keepsAll = true;
  for (const Invariant &invariant : session.model.invariants)
    for (size_t step = 0; step < run.size(); ++step)
      if (!system.evaluate(invariant.condition, run.target(step)).holds) {
        session.diags.report(diag::BrokenInvariant, invariant.location,
                             "step {}: the invariant does not hold in {}", step,
                             configText(system, run.target(step)));
        keepsAll = false;
        break;
      }
  return keepsAll;
}

std::vector<OutputFormat> suiteOutputFormats() {
  std::vector<OutputFormat> formats;
  for (const SuiteFormat &format : suiteFormats())
    formats.push_back({format.name, format.extension});
  return formats;
}

std::optional<Suite> readSuite(Session &session, const Option &option) {
  if (!session.args.has(option)) {
    session.diags.report(diag::Usage, {}, "'{}' needs --{} FILE", session.invocation.command.name,
                         option.name);
    return std::nullopt;
  }
  return readSuiteFiles(session, session.args.list(option));
}

std::optional<Suite> readSuiteFiles(Session &session, llvm::ArrayRef<std::string> paths) {
  Stretch reading(Stretch::Kind::Preparing, "reading the suite");
  Suite whole;
  std::set<std::string> ids;
  for (const std::string &path : paths) {
    FileId file = readText(session.diags, path);
    std::optional<Suite> suite = file ? parseSuite(session.diags, file) : std::nullopt;
    if (!suite)
      return std::nullopt;
    whole.model = suite->model;
    for (Test &test : suite->tests) {
      if (!test.id.empty() && !ids.insert(test.id).second)
        session.diags.report(diag::DuplicateName, test.location, "there is already a test '{}'",
                             test.id);
      whole.tests.push_back(std::move(test));
    }
  }
  admitSuite(session.invocation, session.model, whole);
  return session.diags.hasErrors() ? std::nullopt : std::optional(std::move(whole));
}

ReplayedSuite replaySuite(Session &session, TransitionSystem &system, const Suite &suite,
                          bool isTolerant) {
  Stretch replaying(Stretch::Kind::Preparing, "replaying the suite");
  ReplayedSuite result;
  Vocabulary vocabulary(session.model);
  for (auto [position, test] : llvm::enumerate(suite.tests)) {
    std::string id = test.id.empty() ? std::to_string(position + 1) : test.id;
    auto [run, failure] = replay(system, vocabulary, test);
    if (!failure) {
      result.runs.push_back(std::move(run));
      result.ids.push_back(id);
      continue;
    }
    if (failure->problem == Replay::Problem::Limit && system.options().budget &&
        session.budget.exhausted())
      replaying.abandon(session.budget.explain(session.budget.check()));
    bool isError = failure->problem == Replay::Problem::Misfit && !isTolerant;
    session.diags.report(isError ? diag::BadStep : diag::InvalidTest, failure->location,
                         "test {}, step {}: {}", id, failure->step, failure->message);
    result.invalid.push_back({id, failure->step, failure->message});
  }
  return result;
}

Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids) {
  Stretch building(Stretch::Kind::Delivering, "making the tests");
  return TestBuilder(session.model, session.options, session.diags.sources).build(runs, ids);
}

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite) {
  const SuiteFormat *format = findNamed(suiteFormats(), session.invocation.format);
  std::optional<RobustnessOptions> robustness =
      wantsRobustness(session) ? readRobustnessOptions(session, suite) : std::nullopt;
  if (wantsRobustness(session) && !robustness)
    return ExitStatus::BadInput;
  SuiteJob job{suite,
               session.model,
               session.args.text(option::Output),
               session.diags,
               session.args.text(option::AdapterFile),
               session.options,
               robustness ? &*robustness : nullptr};
  return session.invocation.write(status, [&](llvm::raw_ostream &out) { format->write(out, job); });
}

bool saveSuite(Session &session, const std::string &path, const Suite &suite) {
  const SuiteFormat *format = findNamed(suiteFormats(), "json");
  for (const SuiteFormat &each : suiteFormats())
    if (!each.extension.empty() && llvm::StringRef(path).ends_with_insensitive(each.extension))
      format = &each;
  SuiteJob job{suite, session.model, path, session.diags, "", session.options};
  return writeFile(session.diags, path, [&](llvm::raw_ostream &out) { format->write(out, job); });
}

} // namespace ambit
