#include "Driver/SuiteMatrixInput.h"

#include "Check/TestFindings.h"
#include "Driver/CriterionInput.h"
#include "Driver/ModelInput.h"
#include "Driver/MutationInput.h"
#include "Driver/SubjectInput.h"
#include "Driver/SuiteInput.h"
#include "Driver/SuiteOutput.h"
#include "Generate/Generator.h"
#include "Optimize/Models/SuiteMatrix.h"
#include "Suite/SuiteJson.h"
#include "Support/Text.h"

namespace ambit {

namespace option {
const Option TestCost{
    "cost", OptionKind::Text,
    "RULE", "Whether a test of a model costs 1, or its steps; steps if it has @cost",
    "",     []() -> std::vector<std::string> { return {"tests", "steps"}; }};
const Option SecondaryCriteria{
    "secondary-criterion", OptionKind::List, "A,B", "A second criterion on the model, for rsr", "",
    criterionNames};
const Option FaultModel{"fault-model",
                        OptionKind::Text,
                        "NAME",
                        "Judge by faults that are assumed in the model",
                        "",
                        []() -> std::vector<std::string> { return {"outputs", "mutants"}; }};
const Option Mark{"mark", OptionKind::List, "NAME,...",
                  "Further faulty transitions, by their name or an output"};
const Option Pool{"pool", OptionKind::List,
                  "A,B",  "For a model without --suite, the criteria to make one for",
                  "",     criterionNames};
} // namespace option

namespace {

const Option *const OwnMatrixOptions[] = {&option::SuiteFile, &option::TestCost,
                                          &option::SecondaryCriteria, &option::FaultModel,
                                          &option::Mark};

SuiteMatrixOptions readSuiteMatrixOptions(Session &session, MatrixNeeds needs) {
  const Arguments &args = session.args;
  SuiteMatrixOptions options{.resetCost = args.number(option::ResetCost),
                             .hasWeights = needs.weights,
                             .assumesOutputFaults = args.text(option::FaultModel) == "outputs"};
  if (args.has(option::TestCost))
    options.countsSteps = args.text(option::TestCost) == "steps";
  else if (args.has(option::ResetCost))
    options.countsSteps = true;
  for (const std::string &name : args.list(option::Mark)) {
    std::vector<TransitionId> named = transitionsNamed(session.model, name);
    llvm::append_range(options.marked, named);
    if (named.empty())
      session.diags
          .report(diag::UnknownName, session.invocation.locate(option::Mark, name),
                  "no transition has the name or output '{}'", name)
          .suggest(name, namesOf(session.model.events));
  }
  return options;
}

} // namespace

std::vector<const Option *> withSuiteMatrixOptions(std::vector<const Option *> own) {
  llvm::append_range(own, OwnMatrixOptions);
  llvm::append_values(own, &option::ResetCost);
  return withCriterionOptions(withMutationOptions(std::move(own)));
}

bool lacksModelOptions(const Invocation &invocation) {
  for (const Option *option : withSuiteMatrixOptions({&option::Pool, &option::Shape}))
    if (invocation.args.has(*option))
      invocation.diags.report(diag::Usage, {}, "--{} needs a MODEL", option->name);
  return !invocation.diags.hasErrors();
}

void MatrixNeeds::include(const Method &method) {
  weights |= method.needs == Method::Needs::Weights;
  mutants |= method.needs == Method::Needs::Mutants;
}

SuiteMatrixInput::SuiteMatrixInput(std::unique_ptr<Session> session)
    : session(std::move(session)) {}
SuiteMatrixInput::~SuiteMatrixInput() = default;

std::unique_ptr<SuiteMatrixInput> SuiteMatrixInput::make(std::unique_ptr<Session> opened,
                                                         MatrixNeeds needs, size_t index,
                                                         size_t count) {
  if (!opened)
    return nullptr;
  std::unique_ptr<SuiteMatrixInput> self(new SuiteMatrixInput(std::move(opened)));
  Session &session = *self->session;
  Suite suite;
  if (!self->obtainSuite(index, count, suite))
    return nullptr;
  self->objective = makeObjectiveBesideMutation(session, ObjectiveUse::Scoring);
  if (!self->objective)
    return nullptr;
  ReplayedSuite replayed =
      replaySuite(session, self->objective->system(), suite, /*isTolerant=*/false);
  // To leave out a test that no longer fits would be to drop it in silence.
  if (!session.diags.hasErrors() && (!replayed.invalid.empty() || replayed.runs.empty()))
    session.diags.report(diag::BadSuite, {}, "{}",
                         suite.tests.empty()
                             ? "the suite has no tests"
                             : "the suite does not fit the model; 'generate --extend' repairs it");
  if (session.diags.hasErrors())
    return nullptr;

  Matrix &matrix = self->matrix;
  self->runs = std::move(replayed.runs);
  // A pool that a limit has stopped makes the matrix partial too.
  bool isPartial = matrix.isPartial;
  matrix = makeSuiteMatrix(*self->objective, self->runs, std::move(replayed.ids),
                           readSuiteMatrixOptions(session, needs), session.diags);
  if (matrix.isPartial)
    session.invocation.reportLimits(self->objective->limits(), session.model.location);
  matrix.isPartial |= isPartial;
  self->addSecondary(suite);
  addCompanionFiles(session.invocation, matrix, index, count);
  needs.mutants |= session.args.text(option::FaultModel) == "mutants";
  if ((needs.mutants || wantsMutation(session)) && !self->judgeMutants())
    return nullptr;
  return session.diags.hasErrors() ? nullptr : std::move(self);
}

bool SuiteMatrixInput::obtainSuite(size_t index, size_t count, Suite &suite) {
  std::vector<std::string> paths = session->args.list(option::SuiteFile);
  if (paths.empty() && llvm::is_contained(session->invocation.command.options, &option::Pool))
    return generatePool(suite);
  if (count > 1 && paths.size() != count) {
    session->diags.report(diag::Usage, {}, "--suite is given {}, but there are {}",
                          counted(paths.size(), "time"), counted(count, "model"));
    return false;
  }
  std::optional<Suite> read =
      count > 1 ? readSuiteFiles(*session, paths[index]) : readSuite(*session, option::SuiteFile);
  suite = read.value_or(Suite());
  return read.has_value();
}

/// A test for each requirement, so that there is something to choose among.
bool SuiteMatrixInput::generatePool(Suite &suite) {
  std::vector<std::string> criteria = session->args.list(option::Pool);
  if (criteria.empty())
    criteria = {session->model.notation == Notation::Lts ? "all-scenarios"
                                                         : "all-transition-pairs"};
  std::unique_ptr<Objective> pool = makeObjective(*session, criteria, ObjectiveUse::Generating);
  if (!pool)
    return false;
  // A count that a limit has stopped is no fault of the model's.
  if (!llvm::all_of(pool->parts(),
                    [](auto &part) { return part.requirements->isFullyCounted(); }) &&
      statusOfRefusal(*session) == ExitStatus::Undecided)
    return false;
  std::optional<Generated> generated =
      generate(*pool, {}, {GeneratorStrategy::Tree}, session->diags);
  if (!generated)
    return false;
  conclude(*session, *pool, generated->summary.limits);
  matrix.isPartial = session->budget.exhausted();
  if (matrix.isPartial && generated->runs.empty())
    return false;
  suite = buildSuite(*session, generated->runs);
  return !session->diags.hasErrors();
}

bool SuiteMatrixInput::judgeMutants() {
  std::unique_ptr<Mutation> mutation = openMutation(*session);
  if (!mutation)
    return false;
  mutation->judge(objective->system(), &runs);
  if (session->budget.exhausted()) {
    session->invocation.reportLimits(mutation->limits(), session->model.location);
    matrix.isPartial = true;
  }
  addMutants(matrix, *mutation, session->diags.sources, wantsMutation(*session));
  return true;
}

/// Each criterion needs its own probes, so the suite is replayed for it.
void SuiteMatrixInput::addSecondary(const Suite &suite) {
  std::vector<std::string> criteria = session->args.list(option::SecondaryCriteria);
  if (std::unique_ptr<Objective> second =
          criteria.empty() ? nullptr : makeObjective(*session, criteria))
    matrix.secondary =
        requirementsMet(*second, replaySuite(*session, second->system(), suite, false).runs);
}

std::pair<std::vector<Run>, std::vector<std::string>>
SuiteMatrixInput::pick(llvm::ArrayRef<uint32_t> tests) const {
  std::vector<Run> kept;
  std::vector<std::string> ids;
  for (uint32_t test : tests) {
    kept.push_back(runs[test]);
    ids.push_back(matrix.tests[test]);
  }
  return {std::move(kept), std::move(ids)};
}

ExitStatus SuiteMatrixInput::check(ExitStatus status, llvm::ArrayRef<uint32_t> tests) {
  if (!hasClaims(session->model))
    return status;
  auto [kept, ids] = pick(tests);
  return checkInvariants(*session, status, kept, ids);
}

ExitStatus SuiteMatrixInput::write(ExitStatus status, llvm::ArrayRef<uint32_t> tests) {
  auto [kept, ids] = pick(tests);
  Suite suite = buildSuiteToWrite(*session, kept, ids);
  suite.summary = summariseSelection(*objective, kept, session->args.number(option::ResetCost),
                                     session->diags.sources);
  ExitStatus searched = conclude(*session, *objective, suite.summary.limits);
  if (status == ExitStatus::Undecided && suite.summary.limits.empty())
    suite.summary.limits.emplace_back("a limit stopped the choice of tests");
  status = checkInvariants(*session, searched == ExitStatus::Done ? status : searched, kept, ids);
  return writeSuite(*session, status, suite);
}

} // namespace ambit
