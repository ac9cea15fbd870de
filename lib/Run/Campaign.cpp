#include "Run/Campaign.h"

#include "Run/Shrinker.h"
#include "Search/Score.h"
#include "Suite/Fingerprint.h"
#include "Suite/Titles.h"
#include "Support/Text.h"

namespace ambit {
namespace {

constexpr uint64_t DefaultOnlineFailures = 10;
constexpr unsigned MaxFailedResets = 3;

/// Whether the test gives only stimuli, so that any reply that the model allows will do.
bool leavesChoicesOpen(const Test &test) {
  return llvm::none_of(test.steps, [](const TestStep &step) { return step.expectsOutput; }) &&
         test.start.states.empty();
}

} // namespace

Campaign::Campaign(TransitionSystem &system, CampaignOptions given, Diagnostics &diags)
    : results{system, diags.sources}, options(std::move(given)), diags(diags),
      budget(options.limits), vocabulary(system.model()),
      connection(options.connection, budget, diags), tester(system, vocabulary, connection) {}

void Campaign::runSuite(const Suite &suite, llvm::ArrayRef<Run> runs,
                        llvm::ArrayRef<std::string> ids) {
  std::vector<std::string> titles = titlesOf(tester.system, runs, ids);
  for (auto [test, run, id, title] : llvm::zip(suite.tests, runs, ids, titles)) {
    if (!mayGoOn())
      results.tests.push_back({.execution = {TestVerdict::Skipped, Run(tester.system.words())}});
    else if (leavesChoicesOpen(test))
      add(tester.feed(turnsOf(tester.system, run), /*dropsIgnored=*/false), UINT64_MAX);
    else
      add(tester.perform(run), UINT64_MAX);
    results.tests.back().id = id;
    results.tests.back().title = test.title.empty() ? title : test.title;
    results.tests.back().fingerprint = stimulusFingerprint(tester.system.model(), run);
  }
  if (results.count(TestVerdict::Skipped) == 0)
    results.stopReason.clear();
}

void Campaign::runOnline(Objective &objective, const OnlineOptions &online,
                         const Budget &searchBudget) {
  OnlineTester steering(tester, objective, online);
  while (mayGoOn()) {
    std::optional<Execution> execution = steering.nextTest();
    if (!execution)
      break;
    add(std::move(*execution), DefaultOnlineFailures);
  }
  if (diags.hasErrors())
    return;
  if (steering.wasCutShort() && results.stopReason.empty())
    results.stopReason = searchBudget.exhausted()
                             ? searchBudget.explain(searchBudget.check())
                             : fmt::format("testing stopped after {} steps; raise --steps",
                                           OnlineTester::DefaultMaxSteps);
  for (auto [position, test] : llvm::enumerate(results.tests)) {
    test.id = std::to_string(position + 1);
    test.fingerprint = stimulusFingerprint(tester.system.model(), test.execution.run);
  }
  std::vector<Run> runs = results.allRuns().runs;
  auto started = llvm::make_filter_range(
      results.tests, [](const TestResult &test) { return test.execution.run.size() != 0; });
  for (auto [test, title] : llvm::zip(started, titlesOf(tester.system, runs)))
    test.title = std::move(title);
  results.coverage = summarise(objective, scoreAll(objective, runs), diags.sources);
}

void Campaign::add(Execution execution, uint64_t defaultMaxFailures) {
  auto before = std::exchange(lastTestEnded, Process::Clock::now());
  bool hasFailed = execution.verdict == TestVerdict::Fail;
  failures += hasFailed;
  failedResets = hasFailed && execution.incident->step == 0 ? failedResets + 1 : 0;
  if (execution.verdict == TestVerdict::Skipped || budget.exhausted())
    results.stopReason = budget.explain(budget.check());
  else if (failedResets == MaxFailedResets)
    results.stopReason = fmt::format("the program failed {} resets in a row", MaxFailedResets);
  else if (failures >= options.maxFailures.value_or(defaultMaxFailures))
    results.stopReason =
        fmt::format("testing stopped at {}; raise --max-failures", counted(failures, "failure"));
  results.tests.push_back(
      {.execution = std::move(execution),
       .seconds = std::chrono::duration<double>(lastTestEnded - before).count()});
  options.showProgress(
      fmt::format("{} run, {} failed", counted(results.tests.size(), "test"), failures));
}

void Campaign::finish() {
  results.hasSeenStates = tester.hasSeenStates();
  Budget time({.seconds = std::min(options.shrinkSeconds, budget.secondsLeft()),
               .memoryBytes = budget.limits().memoryBytes});
  Shrinker shrinker(tester, time);
  for (TestResult &test : results.tests)
    if (test.execution.verdict == TestVerdict::Fail && !time.exhausted()) {
      options.showProgress("shrinking " + test.id);
      test.shrunk = shrinker.shrink(test.execution);
    }
  connection.restart();
  options.showProgress("");
}

} // namespace ambit
