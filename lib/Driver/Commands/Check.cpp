#include "Check/RegionRestarts.h"
#include "Driver/Commands.h"
#include "Driver/FileGuard.h"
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

ExitStatus runCheck(Invocation &invocation) {
  Diagnostics &diags = invocation.diags;
  std::unique_ptr<Session> session = Session::open(invocation);
  ExprId reach;
  if (session && invocation.args.has(reachOption))
    if (Location text = invocation.locate(reachOption, invocation.args.text(reachOption)))
      reach = parsePredicate(diags, session->model, text.file);
  if (!session || diags.hasErrors()) {
    // An editor that reads standard output wants the static errors too, but a file is left as it
    // is.
    bool isWanted = invocation.format == "sarif" || invocation.args.text(option::Output) == "-";
    return isWanted && !hasRefusedFiles(diags)
               ? writeCheckReport(invocation, ExitStatus::BadInput, {diags})
               : ExitStatus::BadInput;
  }

  // The predicate may read any variable.
  session->options.mergesDeadVariables &= !reach;
  std::unique_ptr<TransitionSystem> system = session->makeSystem({.hiding = true});
  Graph graph(*system, session->budget);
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
  CheckReport result{diags, &graph, std::move(properties), std::move(limits)};
  for (const Property &property : result.properties)
    for (const Finding &finding : property.findings)
      report(diags, *system, finding);
  for (const Finding &finding : regionRestarts(session->model))
    report(diags, *system, finding);
  // What would only be a warning does not make the check undecided.
  bool isUndecided = llvm::any_of(result.properties, [](const Property &property) {
    return property.verdict == Verdict::Unknown && property.isRequired;
  });
  if ((!graph.isComplete() && !isSettled) || graph.cutOff() != 0)
    reportLimits(diags, graph, result.limits);
  return writeCheckReport(invocation,
                          diags.hasErrors() ? ExitStatus::Finding
                          : isUndecided     ? ExitStatus::Undecided
                                            : ExitStatus::Done,
                          result);
}

} // namespace

Command checkCommand() {
  return {"check",
          "MODEL",
          "Find errors, deadlocks, broken invariants and dead transitions",
          {{"text"}, {"json", ".json"}, {"sarif", ".sarif"}, {"mermaid", ".mmd"}},
          withSessionOptions({&reachOption, &option::Engines, &option::Explain}),
          runCheck};
}

} // namespace ambit
