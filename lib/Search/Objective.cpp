#include "Search/Objective.h"

#include "Coverage/WorkMeter.h"
#include "Explore/ArcFinder.h"
#include "Explore/UntimedGraph.h"
#include "Support/Watchdog.h"

namespace ambit {
namespace {

/// A graph of this size takes milliseconds, and leaves a tour plenty of choice.
constexpr uint64_t FirstSearchNodes = 20'000;
constexpr uint64_t FirstWideSearchNodes = 300;
constexpr uint64_t SearchGrowth = 4;

void include(Probes &probes, const Probes &more) {
  for (bool Probes::*probe :
       {&Probes::exits, &Probes::guards, &Probes::clauses, &Probes::boundaries, &Probes::hiding,
        &Probes::statements, &Probes::ignoredInputs})
    probes.*probe |= more.*probe;
}

/// With nodes and arcs only if `inGraph`.
Walk walkOf(const Run &run, const Graph &graph, ArcFinder &arcs, bool inGraph) {
  Walk walk;
  walk.reserve(run.size());
  for (size_t step = 0; step < run.size(); ++step) {
    Move move{.facts = run.facts(step), .target = run.target(step), .isStart = step == 0};
    if (inGraph)
      move.node = graph.find(move.target);
    if (inGraph && step > 0)
      move.arc = arcs.find(walk.back().node, move.facts, move.node);
    walk.push_back(move);
  }
  return walk;
}

} // namespace

Objective::Objective(const Model &model, CriterionOptions options, SystemOptions systemOptions,
                     const Budget &budget)
    : settings(std::move(options)), printer(model),
      source(makeSystem(model, std::move(systemOptions))), explored(*source, budget) {}

std::unique_ptr<Objective> Objective::create(const Model &model, llvm::ArrayRef<std::string> names,
                                             CriterionOptions options, SystemOptions systemOptions,
                                             const Budget &budget, Diagnostics &diags) {
  std::vector<const Criterion *> criteria;
  for (const std::string &name : names)
    for (const Criterion *criterion : criteriaNamed(name, model))
      if (!llvm::is_contained(criteria, criterion)) {
        criteria.push_back(criterion);
        include(systemOptions.probes, criterion->probes);
      }
  std::unique_ptr<Objective> self(
      new Objective(model, std::move(options), std::move(systemOptions), budget));
  self->incremental = llvm::any_of(names, isStrategy);
  for (const Criterion *criterion : criteria) {
    if (criterion->basis == Criterion::Basis::Graph && !self->view) {
      exploreForViewing(self->explored);
      self->view.emplace(self->explored, self->settings.components);
    }
    std::optional<Stretch> listing;
    if (criterion->basis == Criterion::Basis::Model)
      listing.emplace(Stretch::Kind::Preparing, "listing the requirements");
    bool isOptional = !llvm::is_contained(names, criterion->name);
    Diagnostics unheard;
    CoverageSubject subject{model,          self->printer,
                            *self->source,  self->view ? &*self->view : nullptr,
                            self->settings, isOptional ? unheard : diags};
    if (auto requirements = criterion->make(subject))
      self->allParts.push_back({criterion, std::move(requirements)});
    else if (!isOptional)
      return nullptr;
  }
  return self;
}

std::vector<std::vector<uint64_t>> Objective::metBy(Part &part, llvm::ArrayRef<Run> runs) {
  ArcFinder arcs(explored);
  std::vector<Walk> walks;
  for (const Run &run : runs)
    walks.push_back(walkOf(run, explored, arcs, part.criterion->basis == Criterion::Basis::Graph));
  return part.requirements->metBy(walks);
}

llvm::BitVector Objective::impossibleAmong(llvm::ArrayRef<Monitor *> monitors,
                                           const llvm::BitVector &open) {
  llvm::BitVector impossible(open.size());
  if (open.any() && !analysis)
    analysis.emplace(source->model(), &explored.budget());
  constexpr uint64_t WorkPerGoal = 8;
  WorkMeter meter(explored.budget());
  uint32_t goal = 0;
  for (Monitor *monitor : monitors)
    for (uint32_t index = 0; index < monitor->size(); ++index, ++goal) {
      if (!open[goal])
        continue;
      if (meter.add(WorkPerGoal); meter.mustStop())
        return impossible;
      impossible[goal] = monitor->isImpossible(index, *analysis);
    }
  return impossible;
}

/// Those of the `open` goals, which `goals` lacks, that are proved infeasible.
llvm::BitVector Objective::beyondReach(const GoalGraph &goals, llvm::ArrayRef<Part *> parts,
                                       llvm::ArrayRef<Monitor *> monitors, llvm::BitVector open) {
  if (open.none())
    return open;
  CriterionOptions anyLength = settings;
  anyLength.maxLength.reset();
  auto lackedBy = [&](const Graph &whole) {
    GoalGraph all(whole, monitors, open, anyLength);
    return all.stopReason() == StopReason::None ? open.reset(all.reachable()) : open.reset();
  };
  if (explored.isComplete() && goals.stopReason() == StopReason::None)
    return goals.isCutByLength() ? lackedBy(explored) : open;
  llvm::BitVector proved = impossibleAmong(monitors, open);
  bool onModel = llvm::all_of(
      parts, [](Part *part) { return part->criterion->basis == Criterion::Basis::Model; });
  // The labels of a purpose are whole steps, and ignoring time splits steps.
  if (onModel && proved != open && !settings.purpose)
    if (UntimedGraph untimed(explored); untimed.get())
      proved |= lackedBy(*untimed.get());
  return proved;
}

std::unique_ptr<GoalGraph> Objective::settle(llvm::ArrayRef<Part *> parts,
                                             llvm::ArrayRef<Run> runs) {
  std::vector<Monitor *> monitors;
  llvm::BitVector wanted;
  for (Part *part : parts) {
    monitors.push_back(part->requirements->asMonitor());
    size_t offset = wanted.size();
    wanted.resize(offset + monitors.back()->size(), true);
    for (const std::vector<uint64_t> &met : metBy(*part, runs))
      for (uint64_t index : met)
        wanted.reset(offset + index);
  }

  std::unique_ptr<GoalGraph> goals;
  llvm::BitVector open;
  // An LTS is its own graph, so exploring all of it costs no more than reading it did.
  uint64_t nodes =
      std::max<uint64_t>(FirstSearchNodes / source->effort(), source->model().states.size() + 1);
  // Where each node calls the solver and no graph is whole, a small search has to do first.
  explored.explore(wanted.any() ? FirstWideSearchNodes : 0);
  if (source->gaps().contains(Gap::WideValues))
    nodes = FirstWideSearchNodes;
  for (;; nodes *= SearchGrowth) {
    explored.explore(wanted.any() ? nodes : 0);
    goals.reset();
    goals = std::make_unique<GoalGraph>(explored, monitors, wanted, settings);
    (open = wanted).reset(goals->reachable());
    if (!explored.canGrow() || goals->stopReason() != StopReason::None ||
        impossibleAmong(monitors, open) == open)
      break;
  }
  if (goals->stopReason() != StopReason::None)
    searchLimits.insert(explored.budget().explain(goals->stopReason()));
  if (goals->isCutByLength())
    searchLimits.insert("some requirements need longer tests; raise --max-length");

  llvm::BitVector infeasible = beyondReach(*goals, parts, monitors, open);
  uint32_t goal = 0;
  for (Part *part : parts) {
    part->feasible.resize(part->requirements->size());
    part->infeasible.resize(part->requirements->size());
    for (uint32_t index = 0; index < part->feasible.size(); ++index, ++goal) {
      part->feasible[index] = !open[goal];
      part->infeasible[index] = infeasible[goal];
    }
  }
  return goals;
}

bool Objective::isFullyListed() const {
  // Orders of deadlines that were not tried are no part of the graph that criteria refer to.
  bool hasWholeGraph = !view || explored.isComplete() || explored.lacksOnlyTimeOrders();
  return hasWholeGraph && llvm::all_of(allParts, [](const Part &part) {
           return part.requirements->isFullyCounted();
         });
}

std::vector<std::string> Objective::limits() const {
  std::vector<std::string> reasons = explored.limitations();
  std::set<std::string> others = searchLimits;
  for (const Part &part : allParts)
    if (!part.requirements->isFullyCounted()) {
      StopReason stop = explored.budget().check();
      others.insert(stop == StopReason::None
                        ? fmt::format("{} has too many requirements to count", part.criterion->name)
                        : explored.budget().explain(stop));
    }
  for (const std::string &reason : others)
    if (!llvm::is_contained(reasons, reason))
      reasons.push_back(reason);
  return reasons;
}

} // namespace ambit
