#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Driver/MutationInput.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Emit/Suites/SuiteFormat.h"
#include "Generate/Generator.h"

#include <llvm/Support/BuryPointer.h>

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
  std::optional<Suite> earlier =
      args.has(extendOption) ? readSuite(*session, extendOption) : Suite();
  std::unique_ptr<Objective> objective =
      earlier ? makeObjectiveBesideMutation(*session, ObjectiveUse::Generating) : nullptr;
  if (!objective)
    return ExitStatus::BadInput;

  ReplayedSuite kept = replaySuite(*session, objective->system(), *earlier, /*isTolerant=*/true);
  std::optional<Generated> generated =
      generate(*objective, std::move(kept.runs), options, invocation.diags);
  if (!generated)
    return statusOfRefusal(*session);
  std::unique_ptr<Mutation> mutation;
  if (wantsMutation(*session)) {
    mutation = openMutation(*session);
    if (!mutation)
      return invocation.statusWithoutResult();
    mutation->judge(nullptr);
    KillingSuite killing = mutation->addKillingRuns(
        generated->runs, {options.strategy == GeneratorStrategy::Tour, options.resetCost,
                          objective->options().maxLength.value_or(UINT64_MAX)});
    mutation->addStage(generated->summary, generated->runs, killing.missed);
  }
  Suite suite = buildSuite(*session, generated->runs, kept.ids);
  suite.summary = std::move(generated->summary);
  ExitStatus status = conclude(*session, *objective, suite.summary.limits);
  if (wantsRobustness(*session) && !llvm::all_of(generated->runs, [&](const Run &run) {
        return keepsInvariants(*session, objective->system(), run);
      }))
    status = ExitStatus::Finding;
  status = writeSuite(*session, status, suite);
  if (status != ExitStatus::BadInput && args.text(option::Output) != "-")
    writeSummaryText(llvm::errs(), suite);
  // Freeing millions of steps one by one would take a tenth of the run.
  llvm::BuryPointer(std::make_unique<Suite>(std::move(suite)));
  return status;
}

} // namespace

Command generateCommand() {
  return {"generate",
          "MODEL",
          "Make the smallest suite that meets the criteria",
          suiteOutputFormats(),
          withCriterionOptions(withMutationOptions(
              withSuiteOutputOptions({&strategyOption, &option::ResetCost, &extendOption}))),
          runGenerate};
}

} // namespace ambit
