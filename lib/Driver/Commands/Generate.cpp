#include "Check/TestFindings.h"
#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Driver/FileGuard.h"
#include "Driver/MutationInput.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Emit/Suites/SuiteFormat.h"
#include "Generate/Generator.h"
#include "Generate/Update.h"
#include "Suite/SuiteFormats.h"
#include "Support/Watchdog.h"

namespace ambit {
namespace {

/// The flow solver's costs must not overflow.
constexpr double MaxResetCost = 1e6;

std::vector<std::string> strategyNames() { return {"tour", "tree"}; }

const Option strategyOption{
    "strategy", OptionKind::Text,
    "NAME",     "A tour has the least cost; a tree, a shortest test for each requirement",
    "tour",     strategyNames};
const Option extendOption{"extend", OptionKind::Path, "SUITE",
                          "Keep this suite's valid tests, and add only what they miss"};
const Option updateOption{
    "update", OptionKind::Path, "SUITE",
    "Keep this suite's stimuli, renew what they expect, and add what they miss"};

/// A suite may be replaced by its extension or update, if that can be read again.
bool rewritesSuite(const Invocation &invocation, const Option &output, const Option *input) {
  return &output == &option::Output && (input == &extendOption || input == &updateOption) &&
         llvm::is_contained({"json", "lines", "pathlist"}, invocation.format);
}

bool mayLoseSuiteComments(const Invocation &invocation) {
  const Sources &sources = invocation.diags.sources;
  for (FileId file : sources.ids())
    if (isSameFile(sources.name(file), invocation.args.text(option::Output)))
      return mayLoseComments(invocation, file, storedFormatOf(sources, file));
  return true;
}

std::optional<Suite> readEarlierSuite(Session &session) {
  const Arguments &args = session.args;
  if (args.has(extendOption) && args.has(updateOption)) {
    session.diags.report(diag::Usage, {}, "give either --extend or --update, not both");
    return std::nullopt;
  }
  return args.has(extendOption)   ? readSuite(session, extendOption)
         : args.has(updateOption) ? readSuite(session, updateOption)
                                  : Suite();
}

/// Leaves in `earlier` the tests and steps that are kept.
ReplayedSuite keepTests(Session &session, TransitionSystem &system, Suite &earlier) {
  if (!session.args.has(updateOption))
    return replaySuite(session, system, earlier, /*isTolerant=*/true);
  Phase renewing(Phase::Kind::Preparing, "replaying the suite");
  ReplayedSuite kept{renewTests(system, earlier, session.diags)};
  if (session.budget.exhausted())
    renewing.abandon(session.budget.explain(session.budget.check()));
  for (const Test &test : earlier.tests)
    kept.ids.push_back(test.id);
  return kept;
}

ExitStatus runGenerate(Invocation &invocation) {
  const Arguments &args = invocation.args;
  GeneratorOptions options{args.text(strategyOption) == "tree" ? GeneratorStrategy::Tree
                                                               : GeneratorStrategy::Tour,
                           args.number(option::ResetCost), args.count(option::Seed)};
  if (options.resetCost > MaxResetCost) {
    invocation.diags.report(diag::Usage, {}, "--reset-cost is at most {}", MaxResetCost);
    return ExitStatus::BadInput;
  }
  std::unique_ptr<Session> session = Session::open(invocation);
  if (!session)
    return ExitStatus::BadInput;
  std::optional<Suite> earlier = readEarlierSuite(*session);
  std::unique_ptr<Objective> objective =
      earlier && mayLoseSuiteComments(invocation)
          ? makeObjectiveBesideMutation(*session, ObjectiveUse::Generating)
          : nullptr;
  if (!objective)
    return ExitStatus::BadInput;

  ReplayedSuite kept = keepTests(*session, objective->system(), *earlier);
  if (args.has(updateOption) && invocation.diags.hasErrors())
    return ExitStatus::BadInput;
  // Under --werror, a suite that would lose steps stays as it is.
  if (args.has(updateOption) && invocation.diags.hasPromotedWarnings())
    return ExitStatus::Finding;
  std::optional<Generated> generated =
      generate(*objective, std::move(kept.runs), options, invocation.diags);
  if (!generated)
    return statusOfRefusal(*session);
  std::unique_ptr<Mutation> mutation;
  if (wantsMutation(*session)) {
    mutation = openMutation(*session);
    if (!mutation)
      return invocation.statusWithoutResult();
    mutation->judge(objective->system(), nullptr, /*isToKill=*/true);
    std::vector<size_t> missed = mutation->addKillingRuns(objective->system(), generated->runs,
                                                          killingOptionsFor(*objective, options));
    mutation->addStage(generated->summary, generated->runs, missed);
  }
  // An update's report reads the steps too.
  Suite suite = args.has(updateOption) ? buildSuite(*session, generated->runs, kept.ids)
                                       : buildSuiteToWrite(*session, generated->runs, kept.ids);
  suite.summary = std::move(generated->summary);
  ExitStatus status = conclude(*session, *objective, suite.summary.limits);
  status = checkInvariants(*session, status, generated->runs, suite);
  if (args.has(updateOption) && earlier->summary.lowerBound && !mutation)
    renewLowerBound(*objective, options, invocation.diags.sources, suite.summary);
  // GraphWalker's steps have checks of the user's own, and robustness tests insist on states.
  if (!mayGiveOutput(session->model) && invocation.format != "graphwalker" &&
      !wantsRobustness(invocation))
    invocation.diags.report(
        diag::NothingChecked, {},
        "{} gives no outputs, so an implementation that does nothing passes these tests{}",
        session->model.name,
        invocation.format == "ttcn3" ? "" : ", unless its states are compared");
  status = writeSuite(*session, status, suite);
  if (status != ExitStatus::BadInput && args.has(updateOption)) {
    writeUpdateReport(llvm::errs(), session->model, *earlier, suite);
    if (!args.has(option::Output))
      print(llvm::errs(), "update: to replace the stored suite, add -o {}\n",
            args.text(updateOption));
  }
  if (status != ExitStatus::BadInput && args.text(option::Output) != "-")
    writeSummaryText(llvm::errs(), suite);
  return status;
}

} // namespace

Command generateCommand() {
  return {
      "generate",
      "MODEL",
      "Make the smallest suite that meets the criteria",
      suiteOutputFormats(),
      withCriterionOptions(withMutationOptions(withSuiteOutputOptions(
          {&strategyOption, &option::ResetCost, &extendOption, &updateOption, &option::Explain}))),
      runGenerate,
      rewritesSuite};
}

} // namespace ambit
