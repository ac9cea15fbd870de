#include "Check/TestFindings.h"
#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Driver/FileGuard.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Run/Campaign.h"

namespace ambit {
namespace {

const Option stepTimeoutOption{
    "timeout", OptionKind::Number, "SECONDS", "How long a reply may take", "5", nullptr, 0, 0.001};
const Option settleOption{"settle-ms", OptionKind::Count, "MS",
                          "After each reply, ask for late outputs for this long", "0"};
const Option toleranceOption{"time-tolerance", OptionKind::Count, "MS",
                             "Waits take real time, and timers may be this far off"};
const Option onlineStepsOption{
    "steps", OptionKind::Count, "N", "Without a suite: go on for this many steps",
    "",      nullptr,           0,   1};
const Option retriesOption{
    "retries", OptionKind::Count, "N", "Without a suite: how often to try for a choice",
    "20",      nullptr,           0,   1};
const Option maxFailuresOption{"max-failures",
                               OptionKind::Count,
                               "N",
                               "Stop at this many; 10 without a suite",
                               "",
                               nullptr,
                               0,
                               1};
const Option shrinkTimeOption{"shrink-time", OptionKind::Number, "SECONDS",
                              "The time for shrinking all failures", "10"};
const Option saveOption{"save", OptionKind::SuitePath, "FILE",
                        "Where shrunk failures go, as a suite", "ambit-failures.json"};
const Option recordOption{"record", OptionKind::SuitePath, "FILE", "Write what was run as a suite"};
const Option verboseOption{"verbose", OptionKind::Flag, "", "Show every request and reply",
                           "",        nullptr,          'v'};

ConnectionOptions connectionOptions(const Arguments &args) {
  // Far enough for any use, and near enough that a clock does not overflow.
  constexpr uint64_t LongestSeconds = 1'000'000, LongestMs = LongestSeconds * 1000;
  ConnectionOptions options{args.rest,
                            std::min<double>(args.number(stepTimeoutOption), LongestSeconds),
                            std::min(args.count(settleOption), LongestMs)};
  if (args.has(toleranceOption))
    options.toleranceMs = std::min(args.count(toleranceOption), LongestMs);
  options.isVerbose = args.has(verboseOption);
  return options;
}

CampaignOptions campaignOptions(const Invocation &invocation) {
  const Arguments &args = invocation.args;
  CampaignOptions options{connectionOptions(args), invocation.givenLimits(),
                          args.number(shrinkTimeOption)};
  if (args.has(maxFailuresOption))
    options.maxFailures = args.count(maxFailuresOption);
  if (llvm::errs().is_displayed() && !args.has(verboseOption))
    options.showProgress = [](llvm::StringRef text) { llvm::errs() << "\r\033[K" << text; };
  return options;
}

OnlineOptions onlineOptions(const Arguments &args) {
  OnlineOptions options{
      .retries = static_cast<unsigned>(std::min<uint64_t>(args.count(retriesOption), INT32_MAX)),
      .seed = args.count(option::Seed)};
  if (args.has(onlineStepsOption))
    options.steps = args.count(onlineStepsOption);
  return options;
}

/// Saved failures can be run again from the default file, which then stays as it is.
bool rerunsFailures(const Invocation &invocation, const Option &output, const Option *input) {
  return &output == &saveOption && !invocation.args.has(saveOption) && input == &option::SuiteFile;
}

class RunCommand {
public:
  RunCommand(Session &session, TransitionSystem &system)
      : session(session), args(session.args), system(system),
        campaign(system, campaignOptions(session.invocation), session.diags),
        results(campaign.results) {}

  ExitStatus runSuite(const Suite &suite) {
    ReplayedSuite replayed = replaySuite(session, system, suite, /*isTolerant=*/false);
    if (!replayed.invalid.empty())
      return ExitStatus::BadInput;
    campaign.runSuite(suite, replayed.runs, replayed.ids);
    return finish(ExitStatus::Done);
  }

  ExitStatus runOnline(Objective &objective) {
    campaign.runOnline(objective, onlineOptions(args), session.budget);
    if (session.diags.hasErrors())
      return ExitStatus::BadInput;
    return finish(conclude(session, objective, results.coverage.limits));
  }

private:
  void saveFailures() {
    auto [runs, ids] = results.distinctFailures();
    std::string path = args.text(saveOption);
    bool isBeingRerun = llvm::any_of(args.list(option::SuiteFile), [&](const std::string &given) {
      return isSameFile(given, path);
    });
    if (!runs.empty() && !isBeingRerun && saveSuite(session, path, buildSuite(session, runs, ids)))
      results.savedAs = path;
  }

  bool record() {
    auto [runs, ids] = results.allRuns();
    Suite suite = buildSuite(session, runs, ids);
    suite.summary.limits = results.limits();
    return saveSuite(session, args.text(recordOption), suite);
  }

  ExitStatus finish(ExitStatus status) {
    if (status != ExitStatus::Finding && session.diags.hasErrors())
      return ExitStatus::BadInput;
    campaign.finish();
    saveFailures();
    if (results.count(TestVerdict::Fail) != 0)
      status = ExitStatus::Finding;
    else if (status == ExitStatus::Done &&
             (results.count(TestVerdict::Pass) == 0 || !results.stopReason.empty()))
      status = ExitStatus::Undecided;
    if (hasClaims(session.model)) {
      auto [runs, ids] = results.allRuns();
      status = checkInvariants(session, status, runs, ids);
    }
    if (results.count(TestVerdict::Pass) != 0 && !results.hasSeenStates &&
        !mayGiveOutput(session.model))
      session.diags
          .report(diag::NothingChecked, {},
                  "{} gives no outputs and the program reported no states, so a program that does "
                  "nothing would pass too",
                  session.model.name)
          .note({}, "add \"states\" to the program's replies, or outputs to the model");
    if (args.has(recordOption) && !record())
      status = ExitStatus::BadInput;

    std::string_view format = session.invocation.format;
    status = session.invocation.write(status, [&](llvm::raw_ostream &out) {
      format == "text"   ? results.writeText(out)
      : format == "json" ? results.writeJson(out)
                         : results.writeJUnit(out);
    });
    if (args.text(option::Output) != "-")
      results.writeText(llvm::errs());
    return status;
  }

  Session &session;
  const Arguments &args;
  TransitionSystem &system;
  Campaign campaign;
  RunResults &results;
};

ExitStatus runProgram(Invocation &invocation) {
  if (invocation.args.rest.empty()) {
    invocation.diags.report(diag::Usage, {}, "missing PROGRAM; usage: ambit run {}",
                            invocation.command.operands);
    return ExitStatus::BadInput;
  }
  std::unique_ptr<Session> session = Session::open(invocation);
  if (!session)
    return ExitStatus::BadInput;
  if (invocation.args.has(option::SuiteFile)) {
    std::optional<Suite> suite = readSuite(*session, option::SuiteFile);
    if (!suite)
      return ExitStatus::BadInput;
    session->options.budget = nullptr;
    std::unique_ptr<TransitionSystem> system = session->makeSystem();
    return RunCommand(*session, *system).runSuite(*suite);
  }
  std::unique_ptr<Objective> objective = makeObjective(*session, ObjectiveUse::Online);
  if (!objective)
    return ExitStatus::BadInput;
  return RunCommand(*session, objective->system()).runOnline(*objective);
}

} // namespace

Command runProgramCommand() {
  return {"run",
          "MODEL -- PROGRAM...",
          "Test a live program, with a suite or online",
          {{"text"}, {"json", ".json"}, {"junit", ".xml"}},
          withSessionOptions({&option::SuiteFile, &stepTimeoutOption, &settleOption,
                              &toleranceOption, &option::Criteria, &onlineStepsOption,
                              &option::MaxLength, &retriesOption, &maxFailuresOption,
                              &shrinkTimeOption, &saveOption, &recordOption, &verboseOption}),
          runProgram,
          rerunsFailures};
}

} // namespace ambit
