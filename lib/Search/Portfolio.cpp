#include "Search/Portfolio.h"

#include "Proof/Reinitiability.h"
#include "Search/BoundedEngine.h"
#include "Search/Growth.h"
#include "Search/Guided/GuidedEngine.h"
#include "Search/Guided/Shortener.h"
#include "Search/InductiveEngine.h"
#include "Search/SlicingEngine.h"
#include "Support/Progress.h"
#include "Support/Text.h"

#include <fmt/format.h>

namespace ambit {
namespace {

/// Listing goes first for this long, since a whole graph gives the best answers.
constexpr double HeadStartSeconds = 0.6;
/// But for no more than this part of the time limit.
constexpr double HeadStartShare = 0.125;
constexpr Work LeastShare = secondsOfWork(0.1);
/// A model that is checked mostly has nothing to be found, and only listing shows that.
constexpr Work ListingWeightInCheck = 4;
/// Provers wait until guided search has found nothing for this long, since most goals are feasible.
constexpr Work GuidedFirst = secondsOfWork(0.2);
/// After this much guided search, cheap proofs go first, since its next turns would be long ones.
constexpr Work GuidedBeforeProofs = secondsOfWork(1);

} // namespace

Portfolio::Portfolio(Graph &graph, std::vector<Monitor *> monitors,
                     const CriterionOptions &criteria, const llvm::BitVector &wanted,
                     SearchOptions options, Use use)
    : graph(graph), options(options), goals(std::move(monitors), graph, criteria),
      ledger(wanted, use == Use::Checking), exhaustive(graph, goals, wanted), untimed(graph, goals),
      use(use), guards(graph, goals), symbolic(std::make_unique<SymbolicModel>(graph, goals)),
      inductive(std::make_unique<InductiveEngine>(*symbolic, use == Use::Checking)),
      bounded(std::make_unique<BoundedEngine>(
          *symbolic, goals,
          [this](uint32_t goal) { return guided ? guided->nearestRun(goal) : std::nullopt; })),
      slicing(std::make_unique<SlicingEngine>(graph, goals)) {}

Portfolio::~Portfolio() = default;

Engine *Portfolio::guidedToGoOn() {
  // Requirements on the graph are met only in the graph.
  if (!options.guides || goals.reads() == Monitor::Reads::Graph || graph.isComplete())
    return nullptr;
  if (!guided) {
    guided = std::make_unique<GuidedEngine>(graph, goals, options.seed, use == Use::Testing);
    guided->confine(scope);
    symbolic->keptRuns = &guided->keptRuns();
  }
  return guided->canGoOn() ? guided.get() : nullptr;
}

Engine *Portfolio::nextProver() {
  if (ledger.isSettled() || graph.budget().exhausted() || graph.isComplete() ||
      goals.reads() == Monitor::Reads::Graph)
    return nullptr;
  // Most of what is left to bounded search has no run, so it gets half as much as a prover.
  std::tuple<bool, Engine *, Work> provers[] = {{options.induces, inductive.get(), 1},
                                                {options.slices, slicing.get(), 1},
                                                {options.unrolls, bounded.get(), 2}};
  Engine *next = nullptr;
  Work least = EndlessWork;
  for (auto [isAllowed, engine, weight] : provers)
    if (isAllowed && engine->canGoOn() && weight * used[engine] < least) {
      next = engine;
      least = weight * used[engine];
    }
  return next;
}

Engine *Portfolio::next() {
  Engine *searcher = nextSearcher();
  if (searcher && searcher == guided.get() && used[searcher] >= GuidedBeforeProofs &&
      options.induces && inductive->hasCheapAttempts())
    return inductive.get();
  if (searcher && (!guided || guided->workInVain() < GuidedFirst))
    return searcher;
  Engine *prover = nextProver();
  if (!searcher || !prover)
    return searcher ? searcher : prover;
  Work proving = used[inductive.get()] + used[bounded.get()] + used[slicing.get()];
  return proving < used[guided.get()] + used[&exhaustive] ? prover : searcher;
}

Engine *Portfolio::nextSearcher() {
  bool mayList = (options.lists || goals.reads() == Monitor::Reads::Graph) && exhaustive.canGoOn();
  if (mayList && !used.contains(&exhaustive))
    return &exhaustive;
  if (graph.budget().exhausted())
    return nullptr;
  // For a short tour, the rest of a small graph costs less than a guided search.
  if (ledger.isSettled())
    return use == Use::Testing && mayList && exhaustive.isNearlyDone() ? &exhaustive : nullptr;
  if (untimed.canGoOn())
    return &untimed;
  Work listed = used[&exhaustive];
  Work headStart =
      secondsOfWork(std::min(HeadStartSeconds, HeadStartShare * graph.budget().limits().seconds));
  bool mayFinish = mayList && exhaustive.mayFinish();
  // Where the graph is cheap to list, a proof may end the listing early.
  bool hasProved = used.contains(&guards);
  if (!hasProved && use != Use::Checking && listed < headStart / 2 && options.lists)
    return &guards;
  bool isPromising = mayFinish && !exhaustive.isStalled();
  if (mayList && listed < (isPromising ? headStart : headStart / 4))
    return &exhaustive;
  Engine *guiding = guidedToGoOn();
  if (guards.canGoOn() &&
      (!guiding || used[guiding] > headStart + (hasProved ? 4 * used[&guards] : 0)))
    return &guards;
  if (!guiding)
    return mayFinish || (mayList && !options.guides) ? &exhaustive : nullptr;
  Work weight = use == Use::Checking ? ListingWeightInCheck : 1;
  return isPromising && listed < headStart + weight * used[guiding] ? &exhaustive : guiding;
}

void Portfolio::run(Engine &engine, Work allowance) {
  Work &own = used[&engine];
  Work cost = engine.solve(ledger, std::min(std::max(own, LeastShare), allowance));
  own += cost;
  total += cost;
}

void Portfolio::solve(llvm::function_ref<bool()> isEnough, Work allowance) {
  Progress progress("searching", "goals decided", ledger.wanted().count());
  ledger.progress = &progress;
  Work end = llvm::SaturatingAdd(total, allowance);
  for (Engine *engine = nullptr; total < end && !(isEnough && isEnough()) && (engine = next());)
    run(*engine, end - total);
  if (!(isEnough && isEnough()) && !used.contains(&guards))
    run(guards, 0);
  // A part of a large graph makes poor tours, since it has only the first steps of each way.
  if (use == Use::Testing && graph.canGrow() && ledger.reached().any() &&
      !graph.budget().exhausted())
    if (Engine *engine = guidedToGoOn())
      engine->solve(ledger, std::max(used[&exhaustive], secondsOfWork(HeadStartSeconds)));
  ledger.progress = nullptr;
}

void Portfolio::prove(Work allowance) {
  Work end = total + allowance;
  for (Engine *engine = nullptr; total < end && (engine = nextProver());)
    run(*engine, end - total);
}

void Portfolio::finishListing(Work allowance) {
  Work end = llvm::SaturatingAdd(total, allowance);
  while (total < end && options.lists && exhaustive.canGoOn() && exhaustive.mayFinish() &&
         !graph.budget().exhausted())
    total += exhaustive.listMore(ledger, std::min(end - total, total + LeastShare));
}

Portfolio::Return Portfolio::decideReturn() {
  constexpr Work ReturnWork = secondsOfWork(0.5);
  constexpr uint32_t MaxTrapsTried = 16;
  if (!options.induces || graph.starts().empty() || graph.budget().exhausted() ||
      !symbolic->prepare())
    return {};
  const StepRelation &relation = *symbolic->relation;
  symbolic->allow(ReturnWork);
  if (symbolic->prover->refute(
          symbolic->formulas.either(relation.isUnencoded, relation.passesBound),
          Prover::Method::Ranges) != FormulaSolver::Answer::Impossible)
    return {};
  Induction &induction = symbolic->prover->induction;
  Config start = graph.config(graph.starts().front().target);
  symbolic->allow(ReturnWork);
  for (uint32_t node = 0; node < std::min<size_t>(graph.nodes().size(), MaxTrapsTried); ++node)
    if (provesNoReturn(induction, start, graph.config(NodeId(node))))
      return {.trap = NodeId(node)};
  symbolic->allow(ReturnWork);
  return {.isProved = provesReturn(induction, start)};
}

std::vector<Run> Portfolio::shorten(std::vector<Run> runs, const llvm::BitVector &wanted,
                                    double resetCost) {
  return ambit::shorten(graph.system(), goals, wanted, std::move(runs), resetCost, graph.budget(),
                        total);
}

std::optional<std::vector<Run>> Portfolio::searchAgain(uint64_t attempt, Work allowance) {
  if (!options.guides)
    return std::nullopt;
  Ledger fresh(ledger.reached(), /*seeksFailures=*/false);
  GuidedEngine engine(graph, goals, Random(options.seed).next() + attempt, /*makesSuite=*/true);
  engine.confine({.longestDetour = scope.longestDetour});
  total += engine.solve(fresh, allowance);
  return fresh.isSettled() ? std::optional(engine.witnesses(ledger.reached())) : std::nullopt;
}

Witness Portfolio::witness(uint32_t goal) {
  llvm::BitVector only(goals.size());
  only.set(goal);
  if (exhaustive.scanner.found()[goal])
    return listedWitness(graph, exhaustive.witnesses(only).front());
  std::vector<Run> runs = witnesses(only);
  return {(graph.budget().exhausted() ? runs : shorten(runs, only)).front(), false};
}

std::vector<Run> Portfolio::witnesses(llvm::BitVector wanted) const {
  std::vector<Run> runs;
  if (guided) {
    llvm::BitVector found = guided->found();
    runs = guided->witnesses(found &= wanted);
    wanted.reset(found);
  }
  llvm::BitVector solved = bounded->found();
  llvm::append_range(runs, bounded->witnesses(solved &= wanted));
  if (wanted.reset(solved).any())
    llvm::append_range(runs, exhaustive.witnesses(wanted));
  return runs;
}

std::vector<std::string> Portfolio::limits() const {
  std::vector<std::string> reasons;
  exhaustive.addLimits(reasons);
  if (guided)
    guided->addLimits(reasons);
  if (ledger.isSettled())
    return reasons;
  inductive->addLimits(reasons);
  if (options.lists && (graph.canGrow() || graph.stopReason() != StopReason::None))
    if (std::string causes = causesOfGrowth(graph.system(), symbolic->samples()); !causes.empty())
      reasons.push_back("the model is large because of " + causes);
  const Budget &budget = graph.budget();
  if (StopReason stop = budget.check(); stop != StopReason::None)
    reasons.push_back(budget.explain(stop));
  else if (graph.canGrow() && guided && guided->isOutOfConfigurations())
    reasons.push_back(budget.explain(StopReason::Configurations));
  else if (graph.canGrow() && guided && !guided->canGoOn())
    reasons.push_back(fmt::format("{} guided search found nothing more; raise {}",
                                  options.lists ? "the model is too large to list, and" : "the",
                                  budget.limits().timeOption));
  return reasons;
}

std::string Portfolio::explain(uint32_t goal) {
  if (!ledger.infeasible()[goal]) {
    std::string nearest = guided ? guided->explain(goal) : "";
    return nearest.empty() ? "no run has come near it" : nearest;
  }
  for (Engine *engine : std::initializer_list<Engine *>{inductive.get(), slicing.get()})
    if (std::string reason = engine->explain(goal); !reason.empty())
      return reason;
  if (ledger.decidedBy(guards)[goal])
    return "no values satisfy a guard on the way to it";
  if (ledger.decidedBy(untimed)[goal])
    return "no run gets there, even if any timer may expire at any time";
  if (ledger.decidedBy(exhaustive)[goal])
    return fmt::format("no run through the model's {} gets there",
                       counted(graph.nodes().size(), "configuration"));
  return "an inductive invariant rules it out";
}

} // namespace ambit
