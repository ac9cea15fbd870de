#include "Check/Checker.h"
#include "Driver/Commands.h"
#include "Driver/CriterionInput.h"
#include "Driver/MutationInput.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Emit/Page/ReportPage.h"
#include "Generate/Generator.h"
#include "Run/ResultsReader.h"
#include "Support/Files.h"

namespace ambit {
namespace {

const Option resultsOption{"results", OptionKind::Path, "FILE",
                           "Verdicts to show: the JSON of 'run', or JUnit XML"};
const Option requirementsOption{"requirements", OptionKind::Path, "FILE",
                                "A CSV list of requirements, to find those that the model lacks"};

std::vector<ListedRequirement> readRequirementList(Session &session) {
  std::vector<ListedRequirement> list;
  for (const std::string &path : session.args.list(requirementsOption))
    if (FileId file = readText(session.diags, path))
      if (auto more = parseRequirementList(session.diags, file, tagsOf(session.model)))
        llvm::append_range(list, *more);
  return list;
}

std::vector<ReportedVerdict> readVerdicts(Session &session) {
  std::vector<ReportedVerdict> verdicts;
  for (const std::string &path : session.args.list(resultsOption))
    if (FileId file = readText(session.diags, path))
      if (auto more = parseResults(session.diags, file))
        llvm::append_range(verdicts, *more);
  return verdicts;
}

/// The suite that is given, or else the one that `generate` would make.
std::optional<ReplayedSuite> runsToShow(Session &session, Objective &objective,
                                        const Suite &given) {
  if (session.args.has(option::SuiteFile))
    return replaySuite(session, objective.system(), given, /*isTolerant=*/false);
  std::optional<Generated> generated =
      generate(objective, {}, {.seed = session.args.count(option::Seed)}, session.diags);
  if (!generated)
    return std::nullopt;
  if (!wantsMutation(session))
    return ReplayedSuite{std::move(generated->runs)};
  std::unique_ptr<Mutation> mutation = openMutation(session);
  if (!mutation)
    return std::nullopt;
  mutation->judge(objective.system(), nullptr, /*isToKill=*/true);
  mutation->addKillingRuns(objective.system(), generated->runs, killingOptionsFor(objective, {}));
  return ReplayedSuite{std::move(generated->runs)};
}

ExitStatus runReport(Invocation &invocation) {
  Diagnostics &diags = invocation.diags;
  std::unique_ptr<Session> session = Session::open(invocation);
  if (!session)
    return ExitStatus::BadInput;
  std::vector<ReportedVerdict> verdicts = readVerdicts(*session);
  std::vector<ListedRequirement> list = readRequirementList(*session);
  bool isGiven = invocation.args.has(option::SuiteFile);
  std::optional<Suite> given = isGiven ? readSuite(*session, option::SuiteFile) : Suite();
  std::unique_ptr<Objective> objective =
      diags.hasErrors() ? nullptr
                        : makeObjectiveBesideMutation(*session, isGiven ? ObjectiveUse::Scoring
                                                                        : ObjectiveUse::Generating);
  std::optional<ReplayedSuite> shown =
      objective ? runsToShow(*session, *objective, *given) : std::nullopt;
  if (objective && !shown)
    return statusOfRefusal(*session);
  if (!shown || diags.hasErrors())
    return ExitStatus::BadInput;

  std::vector<Score> scores = scoreAll(*objective, shown->runs);
  Suite suite = buildSuite(*session, shown->runs, shown->ids);
  suite.summary = summarise(*objective, scores, diags.sources);
  std::vector<std::string> kinds = {"all-states", "all-transitions"};
  if (!session->model.properties.empty())
    kinds.emplace_back("all-properties");
  std::unique_ptr<Objective> elements =
      Objective::create(session->model, kinds, {}, session->options, session->budget, diags);
  ElementScores elementScores(*elements, shown->runs);
  ReportPage page{*objective,
                  elementScores,
                  diags.sources,
                  shown->runs,
                  suite,
                  scores,
                  shown->invalid,
                  Verdicts(diags, session->model, suite, shown->runs, verdicts),
                  Traceability(diags, objective->system(), shown->runs, elementScores, list)};
  bool isMatrix = invocation.format == "csv" || invocation.format == "markdown";
  if (isMatrix && page.traceability.requirements.empty())
    diags.report(diag::NothingChecked, session->model.location,
                 "{} has no @requirement tags, so the matrix is empty", session->model.name);
  std::unique_ptr<Mutation> mutation;
  if (wantsMutation(*session) && !isMatrix) {
    mutation = openMutation(*session);
    if (!mutation)
      return invocation.statusWithoutResult();
    mutation->judge(objective->system(), &shown->runs);
    page.mutation.emplace(mutation->mutants, mutation->judgements);
    llvm::append_range(suite.summary.limits, mutation->limits());
    warnOfEmptyScore(*session, page.mutation->counts);
  }
  ExitStatus status = conclude(*session, *objective, suite.summary.limits);
  status = checkInvariants(*session, status, shown->runs, suite);
  for (const Diagnostic &diagnostic : diags.all())
    if (diagnostic.name == diag::BrokenInvariant.name || diagnostic.name == diag::RunTimeError.name)
      page.findings.push_back(diagnostic.message);
  TraceabilityMatrix matrix{page.traceability, suite, page.verdicts, diags.sources};
  return invocation.write(shown->invalid.empty() ? status : ExitStatus::BadInput,
                          [&](llvm::raw_ostream &out) {
                            invocation.format == "csv"        ? matrix.writeCsv(out)
                            : invocation.format == "markdown" ? matrix.writeMarkdown(out)
                            : invocation.format == "json"     ? page.writeJson(out)
                                                              : page.writeHtml(out);
                          });
}

} // namespace

Command reportCommand() {
  return {"report",
          "MODEL",
          "Show coverage, tests and verdicts in one HTML page, or trace requirements",
          {{"html", ".html"}, {"json", ".json"}, {"csv", ".csv"}, {"markdown", ".md"}},
          withCriterionOptions(
              withMutationOptions({&option::SuiteFile, &resultsOption, &requirementsOption})),
          runReport};
}

} // namespace ambit
