#include "Driver/SuiteOutput.h"

#include "Check/Checker.h"
#include "Emit/Robustness/RobustSuite.h"
#include "Explore/GraphText.h"
#include "Suite/TestBuilder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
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

std::vector<OutputFormat> suiteOutputFormats() { return outputFormatsOf(suiteFormats()); }

Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids) {
  Stretch building(Stretch::Kind::Delivering, "making the tests");
  return TestBuilder(session.model, session.options, session.diags.sources).build(runs, ids);
}

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite) {
  const SuiteFormat *format = findNamed(suiteFormats(), session.invocation.format);
  std::optional<RobustnessOptions> robustness;
  if (wantsRobustness(session)) {
    robustness = readRobustnessOptions(session, suite);
    if (!robustness)
      return ExitStatus::BadInput;
  }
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
  std::vector<OutputFormat> formats = suiteOutputFormats();
  const OutputFormat *chosen = findByExtension(formats, path);
  const SuiteFormat *format = findNamed(suiteFormats(), chosen ? chosen->name : "json");
  Stretch writing(Stretch::Kind::Delivering, "writing");
  SuiteJob job{suite, session.model, path, session.diags, "", session.options};
  return writeFile(session.diags, path, [&](llvm::raw_ostream &out) { format->write(out, job); });
}

} // namespace ambit
