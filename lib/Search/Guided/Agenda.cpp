#include "Search/Guided/Agenda.h"

#include "IR/Walk.h"

namespace ambit {
namespace {

constexpr uint64_t NearbyPatience = 12, AimPatience = 32;
constexpr unsigned HighestLevel = 12;
/// How far a search may go at level 0, for a goal and for a stepping stone, and at most.
constexpr uint64_t GoalReach = 32'000, StoneReach = 2'000, FarthestReach = 256'000;
constexpr size_t MaxComparedAims = 64, MaxRoots = 128;
/// A variable with fewer values is taken to each of them by novelty alone.
constexpr uint64_t CounterValues = 32;
constexpr uint32_t MaxCountersInVariable = 8;

uint64_t atLevel(uint64_t amount, unsigned level) {
  return amount << std::min(level, HighestLevel);
}

} // namespace

Agenda::Item &Agenda::itemFor(const Aim &aim) {
  Item *&item = itemOfAim[aim];
  if (!item)
    item = &items.emplace_back(Item{.aim = aim, .level = baseLevel});
  return *item;
}

void Agenda::list() {
  if (precedence)
    return;
  const Model &model = pathfinder.system.model();
  precedence.emplace(model);
  states.emplace(model);
  std::vector<Aim> aims;
  // Goals that are met now may be wanted again.
  for (uint32_t goal = 0; goal < pathfinder.goals.size(); ++goal) {
    auto [monitor, index] = pathfinder.goals[goal];
    aims.clear();
    monitor->addAims(index, aims);
    for (const Aim &aim : aims)
      itemFor(aim).goals.push_back(goal);
  }
}

void Agenda::listSteppingStones() {
  if (std::exchange(hasSteppingStones, true))
    return;
  const Model &model = pathfinder.system.model();
  for (TransitionId id : model.transitions.ids())
    itemFor({id});
  auto addBranches = [&](const Block &block, TransitionId transition) {
    walkStmts(model, block, [&](StmtId id) {
      if (model[id].kind == StmtKind::If && isWorthAiming(model, model[id].operands.front()))
        for (bool truth : {true, false})
          itemFor({.transition = transition, .conditions = {{model[id].operands.front(), truth}}});
    });
  };
  for (TransitionId id : model.transitions.ids())
    addBranches(model[id].action, id);
  for (const State &state : model.states)
    for (const Block *block : {&state.entry, &state.exit})
      addBranches(*block, {});
  for (const Routine &routine : model.routines)
    addBranches(routine.body, {});

  for (VariableId id : model.variables.ids()) {
    std::vector<TypeId> scalars;
    if (model[id].storage == Storage::State)
      appendScalarTypes(model, model[id].type, scalars);
    for (uint32_t at = 0; at < scalars.size() && at < MaxCountersInVariable; ++at)
      if (const Type &type = model[scalars[at]];
          type.kind == TypeKind::Int && type.size() > CounterValues)
        for (int64_t bound : {type.high, type.low})
          itemFor({.level = Aim::Level{id, at, bound}});
  }
}

bool Agenda::hasWantedGoal(const Item &item) const {
  return llvm::any_of(item.goals, [&](uint32_t goal) { return pathfinder.wanted[goal]; });
}

bool Agenda::isPending(Item &item) {
  if (hasWantedGoal(item))
    return true;
  if (!hasSteppingStones || item.isDone)
    return false;
  if (!item.aim.transition || item.aim != Aim{item.aim.transition})
    return item.goals.empty();
  const RunTree &kept = pathfinder.kept;
  fired.resize(pathfinder.system.model().transitions.size());
  for (; firedUpTo < kept.size(); ++firedUpTo)
    for (const Fact &fact : factsOf(kept[VisitId(firedUpTo)].facts, FactKind::Fired))
      fired.set(fact.id);
  return !fired[item.aim.transition.index];
}

Heuristic &Agenda::heuristicOf(Item &item) {
  if (!item.heuristic)
    item.heuristic =
        std::make_unique<Heuristic>(pathfinder.system.model(), item.aim, *precedence, *states);
  return *item.heuristic;
}

Pathfinder::Outcome Agenda::search(Item &item, llvm::ArrayRef<VisitId> roots) {
  uint64_t reach = atLevel(hasWantedGoal(item) ? GoalReach : StoneReach, item.level);
  return pathfinder.search({roots, &heuristicOf(item), atLevel(AimPatience, item.level),
                            std::min(reach, FarthestReach)});
}

std::vector<Agenda::Item *> Agenda::nearestTo(VisitId end) {
  TransitionSystem &system = pathfinder.sampler.system();
  Config config = pathfinder.kept.config(end);
  std::vector<StateId> active = system.inspector().activeStates(config);
  std::vector<std::pair<std::pair<unsigned, double>, Item *>> ranked;
  std::vector<double> distances;
  for (Item &item : items) {
    if (ranked.size() == MaxComparedAims)
      break;
    if (item.hasFailedFromEnd || !hasWantedGoal(item))
      continue;
    distances.resize(heuristicOf(item).size());
    double distance = item.heuristic->measure(system, config, active, distances);
    if (distance < StateDistances::Far)
      ranked.push_back({{item.level, distance}, &item});
  }
  llvm::stable_sort(ranked, llvm::less_first());
  auto nearest = llvm::make_second_range(ranked);
  return {nearest.begin(), nearest.end()};
}

Pathfinder::Outcome Agenda::goOn(VisitId end, size_t mostAims) {
  Pathfinder::Outcome outcome =
      pathfinder.search({.roots = end, .patience = atLevel(NearbyPatience, baseLevel)});
  if (outcome.found || pathfinder.mustPause())
    return outcome;
  list();
  std::vector<Item *> nearest = nearestTo(end);
  for (Item *item : llvm::ArrayRef(nearest).take_front(mostAims)) {
    Pathfinder::Outcome aimed = search(*item, end);
    if (aimed.found)
      return aimed;
    outcome.ending = outcome.ending ? outcome.ending : aimed.ending;
    item->nearest = aimed.nearest;
    if (pathfinder.mustPause())
      break;
    item->hasFailedFromEnd = true;
  }
  return outcome;
}

Pathfinder::Outcome Agenda::branchOff(llvm::ArrayRef<VisitId> starts) {
  list();
  if (aimlessLevel > 0)
    listSteppingStones();
  Item *next = nullptr;
  uint64_t pending = 0;
  for (Item &item : items)
    if (isPending(item)) {
      ++pending;
      next = !next || item.level < next->level ? &item : next;
    }
  if (next && next->level > aimlessLevel)
    next = nullptr;

  std::vector<VisitId> roots = starts;
  // Whatever has been kept may lie in a trap, so now and then a search starts afresh.
  constexpr unsigned FreshLevels = 3;
  if ((next ? next->level : aimlessLevel) % FreshLevels != FreshLevels - 1) {
    std::vector<VisitId> milestones = pathfinder.milestones;
    pathfinder.sampler.random.shuffle(milestones);
    llvm::append_range(roots, llvm::ArrayRef(milestones).take_front(MaxRoots));
    if (next && next->nearest)
      roots.push_back(next->nearest);
    llvm::stable_sort(roots, [&](VisitId a, VisitId b) {
      return pathfinder.kept[a].depth < pathfinder.kept[b].depth;
    });
  }
  uint64_t aimlessPatience = roots.size() + atLevel(AimPatience * (2 + pending / 2), aimlessLevel);
  Pathfinder::Outcome outcome =
      next ? search(*next, roots)
           : pathfinder.search({.roots = roots, .patience = aimlessPatience});
  if (next && outcome.nearest)
    next->nearest = outcome.nearest;
  if (outcome.found || outcome.ending || pathfinder.mustPause())
    return outcome;
  if (!next) {
    ++aimlessLevel;
    return outcome;
  }
  ++next->level;
  next->hasFailedFromEnd = false;
  if (!hasWantedGoal(*next) && outcome.isAtAim) {
    pathfinder.milestones.push_back(outcome.nearest);
    next->isDone = !next->aim.conditions.empty() || next->aim.level;
  }
  return outcome;
}

Agenda::Approach Agenda::approachOf(uint32_t goal) {
  for (Item &item : items)
    if (item.nearest && llvm::is_contained(item.goals, goal))
      return {item.nearest, &heuristicOf(item)};
  return {};
}

void Agenda::restart(unsigned level) {
  baseLevel = level;
  for (Item &item : items) {
    item.level = level;
    item.hasFailedFromEnd = false;
  }
}

} // namespace ambit
