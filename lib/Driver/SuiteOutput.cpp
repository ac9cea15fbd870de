#include "Driver/SuiteOutput.h"

#include "Check/TestFindings.h"
#include "Emit/Robustness/RobustSuite.h"
#include "Suite/SuiteBuilder.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

namespace ambit {

namespace option {
const Option AdapterFile{"adapter", OptionKind::OutputPath, "FILE",
                         "Where the skeleton of an adapter or Titan test port goes"};
const Option NoLineNumbers{"no-line-numbers", OptionKind::Flag, "",
                           "Store a JSON suite without the lines of the model"};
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
  if (session.invocation.format != "pathlist" && !Signature(session.model).opaqueTypes.empty()) {
    session.diags.report(diag::Usage, {},
                         "probes cannot be undone in a model with opaque types; "
                         "--criterion robustness makes the same calls");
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

SuitePlace placeOfResult(const Invocation &invocation) {
  return {invocation.args.text(option::Output), invocation.args.text(option::AdapterFile),
          wantsRobustness(invocation)};
}

const SuiteFormat &savedFormatOf(llvm::StringRef path) {
  std::vector<OutputFormat> formats = suiteOutputFormats();
  const OutputFormat *chosen = findByExtension(formats, path);
  return *findNamed(suiteFormats(), chosen ? chosen->name : SavedSuiteFormat);
}

Suite buildHolding(uint64_t steps, Session &session, llvm::ArrayRef<Run> runs,
                   llvm::ArrayRef<std::string> ids) {
  Phase building(Phase::Kind::Delivering, "making the tests");
  Suite suite = suiteOf(session.model, session.options, session.diags.sources, runs, ids, steps);
  suite.storesLines = !session.args.has(option::NoLineNumbers);
  return suite;
}

} // namespace

std::vector<const Option *> withSuiteOutputOptions(std::vector<const Option *> own) {
  own.insert(own.end(), {&option::AdapterFile, &option::NoLineNumbers, &probeOption, &machineOption,
                         &fixtureOption});
  return own;
}

bool wantsRobustness(const Invocation &invocation) {
  const Arguments &args = invocation.args;
  return args.has(probeOption) || args.has(machineOption) || args.has(fixtureOption) ||
         invocation.format == "pathlist";
}

std::vector<std::string> companionsOf(const Invocation &invocation, const Option &output,
                                      const Model &model) {
  std::string path = invocation.args.text(output);
  bool isResult = &output == &option::Output;
  const SuiteFormat *format = isResult ? findNamed(suiteFormats(), invocation.format)
                              : output.kind == OptionKind::SuitePath ? &savedFormatOf(path)
                                                                     : nullptr;
  if (!format || !format->companions)
    return {};
  return format->companions(model, isResult ? placeOfResult(invocation) : SuitePlace{path});
}

ExitStatus checkInvariants(Session &session, ExitStatus status, llvm::ArrayRef<Run> runs,
                           llvm::ArrayRef<std::string> ids) {
  if (!hasClaims(session.model))
    return status;
  Phase checking(Phase::Kind::Delivering, "checking the invariants");
  SystemOptions options = session.options;
  // The search may have used up the budget, and its tests are checked all the same.
  options.budget = nullptr;
  std::unique_ptr<TransitionSystem> system = makeSystem(session.model, std::move(options));
  std::vector<Finding> findings = brokenClaims(*system, runs, ids);
  for (const Finding &finding : findings)
    report(session.diags, *system, finding);
  return findings.empty() || status == ExitStatus::BadInput ? status : ExitStatus::Finding;
}

ExitStatus checkInvariants(Session &session, ExitStatus status, llvm::ArrayRef<Run> runs,
                           const Suite &suite) {
  auto ids = llvm::map_range(suite.tests, [](const Test &test) { return test.id; });
  return checkInvariants(session, status, runs, llvm::to_vector(ids));
}

std::vector<OutputFormat> suiteOutputFormats() { return outputFormatsOf(suiteFormats()); }

Suite buildSuite(Session &session, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids) {
  return buildHolding(UINT64_MAX, session, runs, ids);
}

Suite buildSuiteToWrite(Session &session, llvm::ArrayRef<Run> runs,
                        llvm::ArrayRef<std::string> ids) {
  const SuiteFormat *format = findNamed(suiteFormats(), session.invocation.format);
  bool streams = format->streams && format->streams(session.model);
  return buildHolding(streams ? PartialResultSize : UINT64_MAX, session, runs, ids);
}

ExitStatus writeSuite(Session &session, ExitStatus status, const Suite &suite) {
  const SuiteFormat *format = findNamed(suiteFormats(), session.invocation.format);
  if (session.args.has(option::NoLineNumbers) && format->name != "json") {
    session.diags.report(diag::Usage, {}, "--no-line-numbers is for a suite in JSON, not '{}'",
                         format->name);
    return ExitStatus::BadInput;
  }
  std::optional<RobustnessOptions> robustness;
  SuitePlace place = placeOfResult(session.invocation);
  if (place.hasProbes) {
    robustness = readRobustnessOptions(session, suite);
    if (!robustness)
      return ExitStatus::BadInput;
  }
  SuiteJob job{suite,         session.model,   place,
               session.diags, session.options, robustness ? &*robustness : nullptr};
  return session.invocation.write(status, [&](llvm::raw_ostream &out) { format->write(out, job); });
}

bool saveSuite(Session &session, const std::string &path, const Suite &suite) {
  Phase writing(Phase::Kind::Delivering, "writing");
  SuiteJob job{suite, session.model, {path}, session.diags, session.options};
  return writeFile(session.diags, path,
                   [&](llvm::raw_ostream &out) { savedFormatOf(path).write(out, job); });
}

} // namespace ambit
