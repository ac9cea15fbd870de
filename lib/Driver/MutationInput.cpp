#include "Driver/MutationInput.h"

#include "Driver/CriterionInput.h"
#include "IR/Printer.h"
#include "Support/Percentage.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

namespace ambit {
namespace {

constexpr size_t MaxListedMutants = 200;

const Option operatorsOption{
    "operators", OptionKind::List, "A,B",
    "Mutation operators or groups of them; without it, those of the notation"};
const Option observeOption{
    "observe", OptionKind::Text,
    "WHAT",    "Whether tests see only outputs, or the active states too",
    "",        []() -> std::vector<std::string> { return {"outputs", "states"}; }};
const Option inOption{"in", OptionKind::List, "A,B", "Mutate only these states, bodies or modules"};
const Option sampleOption{"sample", OptionKind::Text, "PERCENT",
                          "Keep this share of each operator's mutants", "100"};
const Option selectiveOption{"selective", OptionKind::Count, "N",
                             "Leave out the N operators with the most mutants", "0"};
const Option routinesOption{"mutate-routines", OptionKind::Flag, "",
                            "Let operators reach into functions and procedures"};
const Option restrictOption{"restrict-sources", OptionKind::Flag, "",
                            "Move no transition to a state that has one like it"};
const Option mutantStepsOption{
    "mutant-steps", OptionKind::Count, "N", "The most steps of the search for one mutant",
    "1000000",      nullptr,           0,   1};

std::vector<StateId> statesNamed(Session &session, const std::string &name) {
  const Model &model = session.model;
  std::vector<StateId> found;
  std::vector<std::string> known;
  auto offer = [&](const std::string &candidate, StateId state) {
    known.push_back(candidate);
    if (candidate == name)
      found.push_back(state);
  };
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  for (StateId id : model.states.ids())
    offer(qualified[id], id);
  for (const Body &body : model.bodies) {
    offer(model[body.module].name, body.state);
    for (const Variable &variable : model.variables)
      if (moduleOfType(model, variable.type) == body.module)
        offer(variable.name, body.state);
  }
  if (found.empty())
    session.diags
        .report(diag::UnknownName, session.invocation.locate(inOption, name),
                "the model has no state, body or module '{}'", name)
        .suggest(name, known);
  return found;
}

std::vector<Trial> trialsOf(const Arena &arena, llvm::ArrayRef<Run> runs) {
  auto trials = llvm::map_range(runs, [&](const Run &run) { return arena.trialOf(run); });
  return {trials.begin(), trials.end()};
}

CatalogueOptions readCatalogueOptions(Session &session) {
  const Arguments &args = session.args;
  std::vector<std::string> known = operatorWords();
  for (const std::string &word : args.list(operatorsOption))
    if (!llvm::is_contained(known, word))
      session.diags.report(diag::Usage, {}, "unknown mutation operator '{}'", word)
          .suggest(word, known);
  CatalogueOptions options{.operators = operatorsNamed(args.list(operatorsOption), session.model),
                           .survey = {{}, args.has(routinesOption), args.has(restrictOption)},
                           .seed = args.count(option::Seed),
                           .omittedOperators = args.count(selectiveOption)};
  for (const std::string &name : args.list(inOption))
    llvm::append_range(options.survey.within, statesNamed(session, name));
  options.samplePercent = parsePercentage(args.text(sampleOption)).value_or(0);
  if (options.samplePercent == 0)
    session.invocation.reject(sampleOption, "a percentage above 0 and up to 100");
  return options;
}

} // namespace

std::vector<const Option *> withMutationOptions(std::vector<const Option *> own) {
  own.insert(own.end(), {&operatorsOption, &observeOption, &inOption, &sampleOption,
                         &selectiveOption, &routinesOption, &restrictOption, &mutantStepsOption});
  return own;
}

bool wantsMutation(const Session &session) {
  return llvm::is_contained(session.args.list(option::Criteria), MutationCriterion);
}

std::unique_ptr<Mutation> Mutation::open(Session &session) {
  Stretch listing(Stretch::Kind::Preparing, "listing the mutants");
  CatalogueOptions chosen = readCatalogueOptions(session);
  std::unique_ptr<Mutation> self(new Mutation(session));
  if (!session.diags.hasErrors())
    self->catalogue = Catalogue::make(session.model, chosen, session.budget, session.diags);
  if (!self->catalogue)
    return nullptr;
  for (const Mutant &mutant : self->catalogue->mutants)
    self->mutants.push_back(&mutant);
  self->judgements.resize(self->mutants.size());
  bool hasOutputs = llvm::any_of(session.model.events,
                                 [](const Event &each) { return each.kind == EventKind::Output; });
  self->options = {session.options,
                   session.args.has(observeOption) ? session.args.text(observeOption) == "states"
                                                   : !hasOutputs,
                   session.args.count(mutantStepsOption)};
  self->arena.emplace(session.model, self->options);
  return self;
}

void Mutation::keepShard(uint64_t index, uint64_t count) {
  uint64_t position = 0;
  std::erase_if(mutants, [&](const Mutant *) { return position++ % count != index; });
  judgements.resize(mutants.size());
}

void Mutation::judge(const std::vector<Run> *suite) {
  std::vector<Trial> trials = suite ? trialsOf(*arena, *suite) : std::vector<Trial>();
  bool isWatched = llvm::sys::Process::StandardErrIsDisplayed();
  size_t shown = 0;
  judgeMutants(session.model, mutants, suite ? &trials : nullptr, options,
               session.budget.limits().threads, judgements, [&](size_t done) {
                 if (size_t percent = done * 100 / mutants.size();
                     isWatched && std::exchange(shown, percent) != percent)
                   print(llvm::errs(), "\rjudging {} mutants: {}%", mutants.size(), percent);
               });
  if (shown != 0)
    llvm::errs() << "\r\033[K";
}

KillingSuite Mutation::addKillingRuns(std::vector<Run> &runs, const KillingOptions &killing) {
  std::vector<Trial> given = trialsOf(*arena, runs);
  KillingSuite suite =
      findKillingSuite(*arena, mutants, judgements, given, killing, session.budget);
  for (const Trial &trial : suite.trials)
    runs.push_back(arena->runOf(trial));
  return suite;
}

void Mutation::addStage(Summary &summary, llvm::ArrayRef<Run> runs,
                        llvm::ArrayRef<size_t> missed) const {
  Summary::Stage stage{MutationCriterion.str(), {mutants.size()}, runs.size(), totalLength(runs)};
  size_t listed = 0;
  for (auto [at, mutant] : llvm::enumerate(mutants)) {
    Fate fate = llvm::binary_search(missed, at) ? Fate::Alive : judgements[at].fate;
    bool isInfeasible = fate == Fate::Equivalent || fate == Fate::Narrowed;
    stage.tally.covered += fate == Fate::Killed;
    stage.tally.infeasible += isInfeasible;
    stage.tally.unknown += fate == Fate::Undecided;
    if (fate != Fate::Killed && !isInfeasible && ++listed <= MaxListedMutants)
      summary.uncovered.push_back({stage.criterion, mutant->id,
                                   fate == Fate::Alive ? "missed" : "unknown",
                                   session.diags.sources.line(mutant->location)});
  }
  summary.stages.push_back(std::move(stage));
  llvm::append_range(summary.limits, limits());
}

std::vector<std::string> Mutation::limits() const {
  if (StopReason stop = session.budget.check(); stop != StopReason::None)
    return {session.budget.explain(stop)};
  size_t undecided = llvm::count_if(
      judgements, [](const Judgement &each) { return each.fate == Fate::Undecided; });
  if (undecided == 0)
    return {};
  return {
      fmt::format("{} undecided: each loops, has values or orders of deadlines that were not all "
                  "tried, or needs more than --mutant-steps {}",
                  counted(undecided, "mutant is", "mutants are"), options.maxSteps)};
}

std::string Mutation::fingerprint() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  Printer(session.model).printModel(out);
  for (const Option *option :
       {&option::Components, &option::QueueBound, &option::InstanceBound, &option::TimeStep})
    print(out, "{};", fmt::join(session.args.list(*option), ","));
  print(out, "{} {}", options.seesStates, options.system.isTimed);
  return fmt::format("{:016x}", llvm::xxh3_64bits(text));
}

bool Mutation::isWithinBounds() const {
  const Model &model = session.model;
  return !options.system.queueBounds.empty() || options.system.instanceBound ||
         (model.harness && model.harness->whole) ||
         llvm::any_of(model.states, [](const State &each) { return !each.deferred.empty(); }) ||
         llvm::any_of(model.stmts, [](const Stmt &each) { return each.kind == StmtKind::Send; });
}

} // namespace ambit
