#include "Diff/DiffReport.h"
#include "Driver/Commands.h"
#include "Driver/ModelInput.h"
#include "Driver/MutationInput.h"
#include "Driver/SuiteOutput.h"
#include "Import/Formats.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {
namespace {

const Option shownRunsOption{.name = "runs",
                             .kind = OptionKind::Count,
                             .valueName = "N",
                             .help = "Show at most this many runs that differ",
                             .defaultValue = "5",
                             .minimum = 1};

/// One of the two operands, as if it were the only one.
struct DiffOperand {
  DiffOperand(const Invocation &whole, size_t position)
      : args(whole.args), invocation{whole.command, args, whole.diags, whole.format} {
    args.operands = {whole.args.operands[position]};
    model = loadModel(invocation);
  }

  Arguments args;
  Invocation invocation;
  std::optional<Model> model;
};

ExitStatus writeDifferingTests(Session &session, ExitStatus status, const DiffReport &report,
                               const Model &older) {
  std::unique_ptr<TransitionSystem> system = session.makeSystem();
  std::vector<Run> runs = runsOfNewModel(report.diff, older, *system);
  if (size_t lost = report.diff.runs.size() - runs.size(); lost != 0)
    session.diags.report(diag::InvalidTest, {},
                         "the suite lacks {} which the new model does not take, or in which one "
                         "goes wrong; the text format shows every run",
                         counted(lost, "run"));
  Suite suite = buildSuite(session, runs);
  suite.summary.limits = report.diff.limits;
  status = writeSuite(session, status, suite);
  if (status != ExitStatus::BadInput)
    report.writeVerdict(llvm::errs());
  return status;
}

ExitStatus runDiff(Invocation &invocation) {
  const Arguments &args = invocation.args;
  if (llvm::count(args.operands, "-") > 1) {
    invocation.diags.report(diag::Usage, {}, "only one of the models can be standard input");
    return ExitStatus::BadInput;
  }
  DiffOperand before(invocation, 0), after(invocation, 1);
  if (!before.model || !after.model)
    return ExitStatus::BadInput;
  shareStrings(*before.model, *after.model);
  std::unique_ptr<Session> older = Session::open(before.invocation, std::move(*before.model));
  std::unique_ptr<Session> newer =
      older ? Session::open(after.invocation, std::move(*after.model)) : nullptr;
  if (!newer)
    return ExitStatus::BadInput;

  bool seesStates = args.has(option::Observe)
                        ? args.text(option::Observe) == "states"
                        : seesStatesByDefault(older->model) && seesStatesByDefault(newer->model);
  if (!seesStates && seesStatesByDefault(older->model) && seesStatesByDefault(newer->model))
    invocation.diags.report(diag::NothingChecked, {}, "neither model has outputs to compare");
  auto admit = [&](Version version, Model &model, llvm::StringRef name) {
    Diagnostics unheard;
    admitInput(unheard, model, *modelFormatOf(version == Version::Old ? before.args : after.args),
               name, {});
  };
  ModelDiff diff = diffModels(older->model, newer->model,
                              {{newer->options, seesStates, args.count(option::MaxConfigurations)},
                               args.count(shownRunsOption),
                               admit});
  ExitStatus status =
      diff.runs.empty() ? invocation.reportLimits(diff.limits) : ExitStatus::Finding;

  DiffReport report{diff, invocation.diags.sources, args.operands[0], args.operands[1]};
  if (!llvm::is_contained({"text", "markdown", "summary"}, invocation.format))
    return writeDifferingTests(*newer, status, report, older->model);
  return invocation.write(status, [&](llvm::raw_ostream &out) {
    invocation.format == "text"       ? report.writeText(out)
    : invocation.format == "markdown" ? report.writeMarkdown(out)
                                      : report.writeJson(out);
  });
}

} // namespace

Command diffCommand() {
  std::vector<OutputFormat> formats = suiteOutputFormats();
  formats.push_back({"summary", ""});
  return {"diff",
          "OLD NEW",
          "Show how two versions of a model differ in behaviour",
          formats,
          withSessionOptions(
              {&option::Observe, &shownRunsOption, &option::AdapterFile, &option::NoLineNumbers}),
          runDiff};
}

} // namespace ambit
