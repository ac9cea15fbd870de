#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Emit/Reports/CoverageReport.h"

namespace ambit {
namespace {

const Option countOption{"count", OptionKind::Flag, "", "Only count them"};

ExitStatus runRequirements(Invocation &invocation) {
  std::unique_ptr<Session> session = Session::open(invocation);
  std::unique_ptr<Objective> objective = session ? makeObjective(*session) : nullptr;
  if (!objective)
    return ExitStatus::BadInput;
  RequirementsReport report{*objective, invocation.diags.sources, invocation.args.has(countOption)};
  ExitStatus written = invocation.write(ExitStatus::Done, [&](llvm::raw_ostream &out) {
    invocation.format == "json" ? report.writeJson(out) : report.writeText(out);
  });
  ExitStatus status = conclude(*session, *objective, report.limits());
  return written == ExitStatus::Done ? status : written;
}

} // namespace

Command requirementsCommand() {
  return {"requirements",
          "MODEL",
          "List or count what a criterion requires",
          {{"text"}, {"json", ".json"}},
          withCriterionOptions({&countOption}),
          runRequirements};
}

} // namespace ambit
