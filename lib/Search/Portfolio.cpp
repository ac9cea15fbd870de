#include "Search/Portfolio.h"

#include "Search/Guided/GuidedEngine.h"
#include "Search/Guided/Shortener.h"
#include "Support/Progress.h"

#include <fmt/core.h>

namespace ambit {
namespace {

/// Listing goes first for this long, since a whole graph gives the best answers.
constexpr double HeadStartSeconds = 0.6;
/// But for no more than this part of the time limit.
constexpr double HeadStartShare = 0.125;
constexpr Work LeastShare = secondsOfWork(0.1);
/// A model that is checked mostly has nothing to be found, and only listing shows that.
constexpr Work ListingWeightInCheck = 4;

} // namespace

Portfolio::Portfolio(Graph &graph, std::vector<Monitor *> monitors,
                     const CriterionOptions &criteria, const llvm::BitVector &wanted,
                     SearchOptions options, Use use)
    : graph(graph), options(options), goals(std::move(monitors), graph, criteria),
      ledger(wanted, use == Use::Checking), exhaustive(graph, goals, wanted), untimed(graph, goals),
      use(use), guards(graph, goals) {}

Portfolio::~Portfolio() = default;

Engine *Portfolio::guidedToGoOn() {
  // Requirements on the graph are met only in the graph.
  if (!options.guides || goals.reads() == Monitor::Reads::Graph || graph.isComplete())
    return nullptr;
  if (!guided)
    guided = std::make_unique<GuidedEngine>(graph, goals, options.seed, use == Use::Testing);
  return guided->canGoOn() ? guided.get() : nullptr;
}

Engine *Portfolio::next() {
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
  total += engine.solve(fresh, allowance);
  return fresh.isSettled() ? std::optional(engine.witnesses(ledger.reached())) : std::nullopt;
}

Witness Portfolio::witness(uint32_t goal) {
  llvm::BitVector only(goals.size());
  only.set(goal);
  if (exhaustive.sightings.found()[goal])
    return listedWitness(graph, exhaustive.witnesses(only).front());
  std::vector<Run> runs = guided->witnesses(only);
  return {(graph.budget().exhausted() ? runs : shorten(runs, only)).front(), false};
}

std::vector<Run> Portfolio::witnesses(llvm::BitVector wanted) const {
  std::vector<Run> runs;
  if (guided) {
    llvm::BitVector found = guided->found();
    runs = guided->witnesses(found &= wanted);
    wanted.reset(found);
  }
  if (wanted.any())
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

} // namespace ambit
