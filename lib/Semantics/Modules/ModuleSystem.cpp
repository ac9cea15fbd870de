#include "Semantics/Modules/ModuleSystem.h"

#include "IR/Calls.h"
#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

ModuleSystem::ModuleSystem(const Model &model, SystemOptions given, Side side)
    : TransitionSystem(model, std::move(given)), scheduler(model, options(), side, foundGaps),
      runner(scheduler.runner), store(runner.store), harness(*model.harness),
      hasTransitions(model.bodies.size()) {
  views = {this, this, this, this};
  for (const Transition &transition : model.transitions)
    hasTransitions[transition.owner] = true;
}

LabelId ModuleSystem::labelOf(Facts facts, const Fault *fault) {
  return fault ? table.intern(facts, *fault) : table.intern(facts);
}

llvm::SmallVector<int64_t, 2> ModuleSystem::waitsIn(const World &world) const {
  std::optional<Scheduler::Clock> clock =
      runner.isTimed() ? scheduler.clockOf(world) : std::nullopt;
  if (!clock)
    return {};
  if (clock->isPartialWaitUseful)
    return {clock->deadline, clock->tick};
  return {clock->deadline};
}

void ModuleSystem::checkTimeOrders(Config config, const Steps &steps, size_t first) {
  if (!runner.isTimed() || foundGaps.contains(Gap::TimeOrders))
    return;
  if (auto clock = scheduler.clockOf(worldOf(config)); !clock || !clock->isCoarse)
    return;
  std::set<FactList> stimuli;
  for (size_t at = first; at < steps.size(); ++at)
    if (!table.fault(steps.label(at)))
      stimuli.emplace(stimulusOf(table[steps.label(at)]));
  for (const FactList &stimulus : stimuli)
    forEachTimerChange(config, stimulus, [&](Facts, const TimerChanges &changes) {
      if (changes.overlap())
        foundGaps.insert(Gap::TimeOrders);
    });
}

std::vector<ModuleSystem::Shown> ModuleSystem::shownIn(Config config, bool onlyChosen) const {
  World world = worldOf(config);
  const Structure &structure = store.structureOf(world);
  std::vector<Shown> shown;
  uint32_t chosenEnd = 0;
  for (uint32_t index = 0; index < world.size(); ++index) {
    InstancePathId path = structure.instances[index].path;
    if (harness.paths[path].isChosen)
      chosenEnd = structure.ends[index];
    const std::string &title = harness.paths[path].title;
    if (index < chosenEnd || (!onlyChosen && runner.side == Side::Whole))
      shown.push_back({index, path, store[world[index]], title.empty() ? "" : title + "."});
  }
  return shown;
}

std::vector<StateId> ModuleSystem::activeStates(Config config) const {
  std::vector<StateId> states;
  for (const Shown &instance : shownIn(config))
    if (BodyId body = instance.part.body;
        hasTransitions[body] || instance.part.state != model()[body].state)
      states.push_back(instance.part.state);
  return states;
}

std::vector<std::pair<InstancePathId, StateId>> ModuleSystem::instances(Config config) const {
  std::vector<std::pair<InstancePathId, StateId>> all;
  for (const Shown &instance : shownIn(config))
    all.emplace_back(instance.path, instance.part.state);
  return all;
}

void ModuleSystem::addStateName(const Shown &instance, std::vector<std::string> &texts) const {
  if (instance.part.state != model()[instance.part.body].state)
    texts.push_back(instance.prefix + model()[instance.part.state].name);
}

std::vector<std::string> ModuleSystem::stateNames(Config config) const {
  std::vector<std::string> names;
  for (const Shown &instance : shownIn(config))
    addStateName(instance, names);
  return names;
}

std::vector<VariableValue> ModuleSystem::variables(Config config) const {
  std::vector<VariableValue> values;
  for (const auto &[index, path, part, prefix] : shownIn(config))
    for (auto [id, bits] : runner.layouts[part.body].variables) {
      const Variable &variable = model()[id];
      bool isParameter = llvm::is_contained(model()[model()[part.body].module].parameters, id);
      if (!isParameter && !moduleOfType(model(), variable.type) && !runner.isDead(part, bits))
        values.push_back({prefix + variable.name, variable.type,
                          runner.scalars(store.bits[part.variables], bits.address, variable.type)});
    }
  return values;
}

bool ModuleSystem::isFinal(Config config) const {
  std::vector<StateId> states = activeStates(config);
  std::erase_if(states, [&](StateId state) { return model()[state].parent == RootState; });
  return !states.empty() && llvm::all_of(states, [&](StateId state) {
    return model()[state].kind == StateKind::Final;
  });
}

std::optional<int64_t> ModuleSystem::nextDeadline(Config config) const {
  llvm::SmallVector<int64_t, 2> waits = waitsIn(worldOf(config));
  return waits.empty() ? std::nullopt : std::optional(waits.front());
}

/// A transition that fires between two ticks starts timers that are early by less than one.
int64_t ModuleSystem::quietTime(Config config) const {
  std::optional<Scheduler::Clock> clock = scheduler.clockOf(worldOf(config));
  if (!clock || clock->isInWindow)
    return 0;
  return std::max<int64_t>(clock->deadline - (scheduler.hasWindows() ? clock->tick : 1), 0);
}

void ModuleSystem::addWaitingHeads(Config config, std::vector<WaitingHead> &heads) const {
  World world = worldOf(config);
  for (auto [index, instance] : llvm::enumerate(store.structureOf(world).instances)) {
    std::optional<uint32_t> queue;
    for (QueueEntry entry : store[world[index]].queued)
      if (const auto &element = runner.layouts[instance.body].elements[entry.point];
          std::exchange(queue, element.queue) != element.queue)
        heads.push_back({InstanceRunner::queueKey(instance.path, element.queue), instance.path,
                         element.point, store.interactionOf(entry.message)});
  }
}

void ModuleSystem::addQueueTexts(const Shown &instance, std::vector<std::string> &texts) const {
  const BodyLayout &layout = runner.layouts[instance.part.body];
  for (llvm::ArrayRef rest(instance.part.queued); !rest.empty();) {
    const BodyLayout::Element &first = layout.elements[rest.front().point];
    llvm::ArrayRef queue = rest.take_while(
        [&](QueueEntry entry) { return layout.elements[entry.point].queue == first.queue; });
    std::vector<std::string> names;
    for (QueueEntry entry : queue)
      names.push_back(
          (entry.point == queue.front().point ? "" : layout.elements[entry.point].name + ".") +
          model()[store.interactionOf(entry.message)].name);
    texts.push_back(fmt::format("{}{}=[{}]", instance.prefix, first.name, llvm::join(names, ", ")));
    rest = rest.drop_front(queue.size());
  }
}

std::vector<std::string> ModuleSystem::queueTexts(Config config) const {
  std::vector<std::string> texts;
  for (const Shown &instance : shownIn(config))
    addQueueTexts(instance, texts);
  return texts;
}

std::string ModuleSystem::project(Config config, llvm::ArrayRef<StateId>) const {
  std::vector<std::string> texts;
  for (const Shown &instance : shownIn(config, /*onlyChosen=*/true)) {
    addStateName(instance, texts);
    addQueueTexts(instance, texts);
  }
  return llvm::join(texts, ", ");
}

FactList ModuleSystem::project(Facts step, llvm::ArrayRef<StateId>) const {
  FactList kept;
  bool isKept = false;
  for (const Fact &fact : step) {
    if (fact.kind == FactKind::Acting)
      isKept = harness.isWithinChosen(InstancePathId(fact.id));
    if (fact.kind == FactKind::Fired && isKept)
      kept.push_back(fact);
  }
  return kept;
}

bool ModuleSystem::isAbout(ExprId condition, BodyId body) const {
  return !findThroughCalls(model(), condition, [&](const Expr &expr) {
    if (expr.kind == ExprKind::InState)
      return model()[expr.state()].parent != model()[body].state;
    return expr.kind == ExprKind::Variable && model()[expr.variable()].storage == Storage::State &&
           !llvm::is_contained(llvm::make_first_range(runner.layouts[body].variables),
                               expr.variable());
  });
}

TransitionSystem::Evaluation ModuleSystem::evaluate(ExprId condition, Config config) {
  auto invariant = llvm::find_if(
      model().invariants, [&](const Invariant &each) { return each.condition == condition; });
  bool isForAll = invariant != model().invariants.end();
  World world = worldOf(config);
  for (const Shown &instance : shownIn(config)) {
    BodyId body = instance.part.body;
    if (isForAll ? body != invariant->owner : !isAbout(condition, body))
      continue;
    runner.load(world, instance.index);
    if (Evaluation result = runner.machine.evaluate(condition);
        result.holds != isForAll || (result.fault && result.fault->kind == FaultKind::Limit))
      return result;
  }
  return {isForAll};
}

void ModuleSystem::inspect(Config config, llvm::function_ref<void(Machine &, BodyId)> visit,
                           Trace *trace) {
  World world = worldOf(config);
  runner.trace = trace;
  for (const Shown &instance : shownIn(config)) {
    runner.load(world, instance.index);
    visit(runner.machine, instance.part.body);
  }
  runner.trace = nullptr;
}

} // namespace ambit
