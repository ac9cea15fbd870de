#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Run/Logs/ValidationReport.h"
#include "Support/Warnings.h"

#include <llvm/Support/FileSystem.h>

#include <fstream>
#include <iostream>

namespace ambit {
namespace {

const Option logOption{"log", OptionKind::Path, "FILE",
                       "The log, as JSON lines; - reads standard input"};
const Option logToleranceOption{"time-tolerance", OptionKind::Count, "MS",
                                "Timers may be this far off, and outputs logged this late", "0"};

/// A model's strings must all be known before it runs, so a file is read once for them alone.
void admitStringsOfLog(Model &model, const std::string &path) {
  constexpr size_t StepsAtOnce = 4096;
  std::ifstream file(path, std::ios::binary);
  LogLines lines(file);
  Suite batch;
  std::vector<TestStep> &steps = batch.tests.emplace_back().steps;
  while (std::optional<LogEntry> entry = lines.next()) {
    steps.push_back(std::move(entry->step));
    if (steps.size() == StepsAtOnce) {
      admitStrings(model, batch);
      steps.clear();
    }
  }
  admitStrings(model, batch);
}

bool takesStrings(const Model &model) {
  std::vector<TypeId> scalars;
  for (const Event &event : model.events)
    for (const Field &parameter : event.parameters)
      if (event.kind == EventKind::Input)
        appendScalarTypes(model, parameter.type, scalars);
  for (const Variable &variable : model.variables)
    if (variable.storage == Storage::Sensor)
      appendScalarTypes(model, variable.type, scalars);
  return llvm::any_of(scalars, [&](TypeId id) { return model[id].kind == TypeKind::String; });
}

ExitStatus runValidate(Invocation &invocation) {
  Diagnostics &diags = invocation.diags;
  if (!invocation.args.has(logOption)) {
    diags.report(diag::Usage, {}, "missing --log FILE");
    return ExitStatus::BadInput;
  }
  std::unique_ptr<Session> session = Session::open(invocation);
  if (!session)
    return ExitStatus::BadInput;
  std::string path = invocation.args.text(logOption);
  std::ifstream file;
  if (path != "-")
    file.open(path, std::ios::binary);
  if (path != "-" && (!file || llvm::sys::fs::is_directory(path))) {
    diags.report(diag::CannotRead, {}, "cannot read '{}': {}", path,
                 std::strerror(file ? EISDIR : errno));
    return ExitStatus::BadInput;
  }
  if (takesStrings(session->model) && llvm::sys::fs::is_regular_file(path))
    admitStringsOfLog(session->model, path);

  auto tolerance = static_cast<int64_t>(
      std::min<uint64_t>(invocation.args.count(logToleranceOption), INT32_MAX));
  session->options.allowsSlack = needsSlack(session->model, tolerance);
  std::unique_ptr<Objective> objective = makeObjective(*session, ObjectiveUse::Online);
  if (!objective)
    return ExitStatus::BadInput;
  Goals goals(monitorsOf(objective->monitorParts()), objective->graph(), objective->options());
  Budget reading(invocation.givenLimits());
  ValidationReport report{
      session->model, path == "-" ? "<stdin>" : path,
      Validator(objective->system(), goals, path == "-" ? std::cin : file, tolerance, reading)
          .run()};
  report.diagnose(diags);
  if (report.validation.verdict == Validation::Verdict::BadLog)
    return ExitStatus::BadInput;

  if (report.validation.verdict == Validation::Verdict::Valid) {
    // The default time limit is for the search that tells what could have been covered.
    if (!invocation.args.has(option::TimeLimit))
      session->budget.restart();
    report.coverage =
        summarise(*objective, scoreGoals(*objective, report.validation.covered), diags.sources);
  }
  using enum Validation::Verdict;
  ExitStatus status = report.validation.verdict == Valid     ? ExitStatus::Done
                      : report.validation.verdict == Invalid ? ExitStatus::Finding
                                                             : ExitStatus::Undecided;
  return invocation.write(status, [&](llvm::raw_ostream &out) {
    invocation.format == "json" ? report.writeJson(out, diags.sources)
                                : report.writeText(out, diags.sources);
  });
}

} // namespace

Command validateCommand() {
  return {"validate",
          "MODEL",
          "Judge a recorded log, and score what it covers",
          {{"text"}, {"json", ".json"}},
          withSessionOptions({&logOption, &logToleranceOption, &option::Criteria}),
          runValidate};
}

} // namespace ambit
