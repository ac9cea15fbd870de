#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Driver/SuiteInput.h"
#include "Support/Percentage.h"
#include "Support/Warnings.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind CoverageTooLow{"coverage-too-low"};
}

namespace {

const Option failUnderOption{"fail-under", OptionKind::Text, "PERCENT",
                             "Make it a finding to cover less of what can be covered"};
const Option traceOption{"trace", OptionKind::Flag, "",
                         "List every requirement, with the tests that cover it"};

std::optional<double> readThreshold(const Invocation &invocation) {
  if (!invocation.args.has(failUnderOption))
    return 0;
  std::optional<double> percent = parsePercentage(invocation.args.text(failUnderOption));
  if (!percent)
    invocation.reject(failUnderOption, "a percentage from 0 to 100");
  return percent;
}

ExitStatus runCoverage(Invocation &invocation) {
  Diagnostics &diags = invocation.diags;
  std::optional<double> threshold = readThreshold(invocation);
  std::unique_ptr<Session> session = threshold ? Session::open(invocation) : nullptr;
  std::optional<Suite> suite = session ? readSuite(*session, option::SuiteFile) : std::nullopt;
  std::unique_ptr<Objective> objective = suite ? makeObjective(*session) : nullptr;
  if (!objective)
    return ExitStatus::BadInput;
  ReplayedSuite replayed = replaySuite(*session, objective->system(), *suite, /*isTolerant=*/false);
  if (diags.hasErrors())
    return ExitStatus::BadInput;

  std::vector<Score> scores = scoreAll(*objective, replayed.runs);
  CoverageReport report{*objective,   diags.sources,    scores,
                        replayed.ids, replayed.invalid, invocation.args.has(traceOption)};
  ExitStatus status = conclude(*session, *objective, report.limits());
  if (report.isEmpty())
    diags.report(diag::NothingChecked, session->model.location,
                 "there is no requirement that a test could cover, so there is no score");
  if (report.percentage() < *threshold) {
    diags.report(diag::CoverageTooLow, {}, "coverage is {:.4g}%, which is under {}%",
                 report.percentage(), *threshold);
    status = ExitStatus::Finding;
  }
  // The suite no longer fits the model, though what is left of it has been scored.
  if (!replayed.invalid.empty())
    status = ExitStatus::BadInput;
  status = invocation.write(status, [&](llvm::raw_ostream &out) {
    invocation.format == "json" ? report.writeJson(out) : report.writeText(out);
  });
  return status == ExitStatus::Done ? invocation.reportLimits(report.limits()) : status;
}

} // namespace

Command coverageCommand() {
  return {
      "coverage",
      "MODEL",
      "Score a suite against criteria",
      {{"text"}, {"json", ".json"}},
      withCriterionOptions({&option::SuiteFile, &failUnderOption, &traceOption, &option::Explain}),
      runCoverage};
}

} // namespace ambit
