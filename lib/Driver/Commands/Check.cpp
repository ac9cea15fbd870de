#include "Check/RegionRestarts.h"
#include "Driver/Commands.h"
#include "Driver/FileGuard.h"
#include "Driver/ModelInput.h"
#include "Driver/Session.h"
#include "Emit/Reports/CheckReport.h"
#include "Parse/Parser.h"
#include "Support/Progress.h"

namespace ambit {
namespace {

const Option reachOption{"reach", OptionKind::Text, "PREDICATE", "Find a run to where this holds"};

ExitStatus writeCheckReport(Invocation &invocation, ExitStatus status, const CheckReport &report) {
  return invocation.write(status, [&](llvm::raw_ostream &out) {
    invocation.format == "json"      ? report.writeJson(out)
    : invocation.format == "sarif"   ? report.writeSarif(out, invocation.args.operands.front())
    : invocation.format == "mermaid" ? report.writeMermaid(out)
                                     : report.writeText(out);
  });
}

/// A model, and all that the result of checking it refers to.
struct CheckSubject {
  std::unique_ptr<Session> session;
  std::unique_ptr<TransitionSystem> system;
  std::unique_ptr<Graph> graph;
};

CheckedModel checkSubject(CheckSubject &subject, ExprId reach) {
  Session *session = subject.session.get();
  Invocation &invocation = session->invocation;
  Diagnostics &diags = invocation.diags;
  // The predicate may read any variable.
  session->options.mergesDeadVariables &= !reach;
  subject.system = session->makeSystem({.hiding = true});
  subject.graph = std::make_unique<Graph>(*subject.system, session->budget);
  Graph &graph = *subject.graph;
  CheckOptions options{reach, session->searchOptions(),
                       invocation.args.has(option::TimeLimit) ||
                           invocation.args.has(option::MaxConfigurations) ||
                           invocation.args.has(option::MaxMemory)};
  options.announce = [&](const std::string &property) {
    wipeProgress();
    print(llvm::errs(), "{}: '{}' is violated; the search goes on until Ctrl-C or a limit\n",
          session->model.name, property);
  };
  auto [properties, limits, isSettled] = checkModel(graph, options);
  CheckedModel result{&graph, std::move(properties), std::move(limits)};
  for (const Property &property : result.properties)
    for (const Finding &finding : property.findings)
      report(diags, *subject.system, finding);
  for (const Finding &finding : regionRestarts(session->model))
    report(diags, *subject.system, finding);
  if ((!graph.isComplete() && !isSettled) || graph.cutOff() != 0)
    reportLimits(diags, graph, result.limits);
  return result;
}

/// An editor that reads standard output wants the static errors too, but a file is left as it is.
ExitStatus reportStaticErrors(Invocation &invocation) {
  bool isWanted = invocation.format == "sarif" || invocation.args.text(option::Output) == "-";
  return isWanted && !hasRefusedFiles(invocation.diags)
             ? writeCheckReport(invocation, ExitStatus::BadInput, {invocation.diags})
             : ExitStatus::BadInput;
}

ExitStatus runCheck(Invocation &invocation) {
  Diagnostics &diags = invocation.diags;
  bool hasReach = invocation.args.has(reachOption), isUndecided = false;
  std::deque<CheckSubject> subjects;
  CheckReport result{diags};
  for (Model &model : loadModels(invocation, /*mayBeSeveral=*/!hasReach)) {
    size_t errorsBefore = diags.errorCount();
    CheckSubject &subject =
        subjects.emplace_back(CheckSubject{Session::open(invocation, std::move(model))});
    ExprId reach;
    if (subject.session && hasReach)
      if (Location text = invocation.locate(reachOption, invocation.args.text(reachOption)))
        reach = parsePredicate(diags, subject.session->model, text.file);
    if (!subject.session || diags.errorCount() != errorsBefore)
      return reportStaticErrors(invocation);
    result.models.push_back(checkSubject(subject, reach));
    // What would only be a warning does not make the check undecided.
    isUndecided |= llvm::any_of(result.models.back().properties, [](const Property &property) {
      return property.verdict == Verdict::Unknown && property.isRequired;
    });
  }
  if (result.models.empty())
    return reportStaticErrors(invocation);
  return writeCheckReport(invocation,
                          diags.hasErrors() ? ExitStatus::Finding
                          : isUndecided     ? ExitStatus::Undecided
                                            : ExitStatus::Done,
                          result);
}

} // namespace

void reportFindings(Invocation &invocation, Model model) {
  CheckSubject subject{Session::open(invocation, std::move(model))};
  if (subject.session)
    checkSubject(subject, {});
}

Command checkCommand() {
  return {"check",
          "MODEL",
          "Find errors, deadlocks, broken invariants or properties, and dead transitions",
          {{"text"}, {"json", ".json"}, {"sarif", ".sarif"}, {"mermaid", ".mmd"}},
          withSessionOptions({&reachOption, &option::Engines, &option::Explain}),
          runCheck};
}

} // namespace ambit
