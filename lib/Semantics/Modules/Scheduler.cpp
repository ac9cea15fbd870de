#include "Semantics/Modules/Scheduler.h"

namespace ambit {
namespace {

/// Where nearly every world has a part of its own, remembering them all would only cost memory.
constexpr size_t MaxSituations = 1 << 16;
constexpr size_t MaxSelections = 1 << 16;
constexpr size_t MaxOrders = 720;

} // namespace

Scheduler::Scheduler(const Model &model, const SystemOptions &options, Side side,
                     std::set<Gap> &gaps)
    : runner(model, options, side, gaps), bounds(runner), model(model), store(runner.store),
      gaps(gaps) {
  surveyDelays();
}

std::vector<Effect> Scheduler::start() {
  std::vector<Effect> effects = runner.start();
  for (Effect &effect : effects)
    if (const Fault *fault = effect.fault ? nullptr : retime(effect.world))
      effect.fault = *fault;
  return effects;
}

Scheduler::Situation &Scheduler::situationOf(const World &world, uint32_t instance) {
  std::pair key(uint64_t{world.structure()} << 32 | world[instance].index, instance);
  // Most parts only ever belong to one instance, so the last answer is nearly always the one.
  if (!lastSituations.contains(world[instance]))
    lastSituations.resize(world[instance].index * 2 + 1);
  auto &[lastKey, last] = lastSituations[world[instance]];
  if (!last || lastKey != key)
    last = known.lookup(lastKey = key);
  if (last)
    return *last;
  auto [offers, isLasting] = runner.offers(world, instance);
  selectionWork += 10 + 5 * offers.size();
  Situation &situation = (isLasting ? situations : passingSituations).emplace_back();
  situation.isLasting = isLasting;
  for (Offer &offer : offers)
    situation.candidates.push_back({std::move(offer)});
  rank(situation, store[world[instance]]);
  if (isLasting)
    known[key] = &situation;
  return situation;
}

/// A delayed transition within its window may hold back, and then hides nothing.
void Scheduler::rank(Situation &situation, const Part &part) const {
  auto level = [&](const Offer &offer) {
    return model[offer.transition].priority.value_or(UINT32_MAX);
  };
  uint32_t best = UINT32_MAX;
  for (Candidate &candidate : situation.candidates) {
    bool must = candidate.isReady = candidate.isEnabled;
    if (must && model[candidate.transition].delay && !candidate.fault) {
      const Timer *timer = llvm::find_if(part.timers, [&](const Timer &each) {
        return each.transition == candidate.transition && each.copy == candidate.copy;
      });
      bool runs = timer != part.timers.end();
      candidate.isReady = !runner.isTimed() || (runs && timer->earliest == 0);
      must = runs && timer->latest == 0;
    }
    situation.mayPass &= !must;
    if (must)
      best = std::min(best, level(candidate));
  }
  for (Candidate &candidate : situation.candidates)
    candidate.isReady &= level(candidate) <= best;
}

void Scheduler::Selections::add(llvm::ArrayRef<Pick> first, llvm::ArrayRef<Pick> second) {
  for (llvm::ArrayRef<Pick> part : {first, second})
    for (const Pick &pick : part)
      picks.push_back(pick);
  starts.push_back(picks.size());
}

bool Scheduler::runsChildrenTogether(const Instance &parent) const {
  return isProcessClass(model[model[parent.body].module].kind);
}

/// Adds each selection but the empty one, and says if that is possible too.
bool Scheduler::select(const World &world, uint32_t instance, Selections &selections) {
  Situation &situation = situationOf(world, instance);
  for (Candidate &candidate : situation.candidates)
    if (candidate.isReady)
      selections.addOne({instance, &situation, &candidate});
  const Structure &structure = store.structureOf(world);
  uint32_t end = structure.ends[instance];
  if (!situation.mayPass || end == instance + 1)
    return situation.mayPass;
  if (runsChildrenTogether(structure.instances[instance]))
    return selectTogether(world, instance, selections);
  bool mayPass = true;
  for (uint32_t child = instance + 1; child < end; child = structure.ends[child])
    mayPass &= select(world, child, selections);
  return mayPass;
}

bool Scheduler::selectTogether(const World &world, uint32_t parent, Selections &selections) {
  const Structure &structure = store.structureOf(world);
  Selections product;
  product.add({});
  for (uint32_t child = parent + 1; child < structure.ends[parent]; child = structure.ends[child]) {
    Selections own;
    if (select(world, child, own))
      own.add({});
    Selections longer;
    for (size_t at = 0; at < product.size() && longer.size() <= MaxSelections; ++at)
      for (size_t each = 0; each < own.size(); ++each)
        longer.add(product[at], own[each]);
    if (longer.size() > MaxSelections)
      gaps.insert(Gap::TooManyOutcomes);
    product = std::move(longer);
  }
  bool mayPass = false;
  for (size_t at = 0; at < product.size(); ++at)
    if (product[at].empty())
      mayPass = true;
    else
      selections.add(product[at]);
  return mayPass;
}

void Scheduler::forget() {
  known.clear();
  lastSituations.clear();
  situations.clear();
  deliveries.clear();
}

void Scheduler::beginWorld() {
  passingSituations.clear();
  passingEffects.clear();
  if (known.size() > MaxSituations || deliveries.size() > 4 * MaxSituations)
    forget();
}

bool Scheduler::forEachOwnFiring(const World &world, uint32_t begin, uint32_t end,
                                 llvm::function_ref<void(uint32_t, const Firing &)> visit) {
  beginWorld();
  const Structure &structure = store.structureOf(world);
  for (uint32_t instance = begin; instance < end; ++instance) {
    const Instance &own = structure.instances[instance];
    Situation &situation = situationOf(world, instance);
    bool hasChildren = structure.ends[instance] != instance + 1;
    if (!situation.isLasting || (hasChildren && (!situation.mayPass || runsChildrenTogether(own))))
      return false;
    for (Candidate &candidate : situation.candidates) {
      if (!candidate.isReady)
        continue;
      llvm::ArrayRef<Effect> effects = effectsOf(world, {instance, &situation, &candidate});
      // Those that touch a child, or go wrong, are not kept.
      if (candidate.effects.empty())
        return false;
      for (const Effect &effect : effects)
        visit(instance, {own.path, &situation, &candidate, &effect});
    }
  }
  return true;
}

bool Scheduler::forEachStep(const World &world, Visit visit) {
  beginWorld();
  chosen.picks.clear();
  chosen.starts.resize(1);
  bool mayPass = select(world, 0, chosen);
  selectionWork += world.size() + 2 * chosen.size();
  const Structure &structure = store.structureOf(world);
  for (size_t at = 0; at < chosen.size(); ++at) {
    if (chosen[at].size() > 1) {
      fireTogether(world, chosen[at], visit);
      continue;
    }
    const Pick &pick = chosen[at].front();
    for (const Effect &effect : effectsOf(world, pick)) {
      next = world;
      apply(effect, pick.instance, next);
      finish(
          Firing{structure.instances[pick.instance].path, pick.situation, pick.candidate, &effect},
          next, visit);
    }
  }
  return mayPass;
}

llvm::ArrayRef<Effect> Scheduler::effectsOf(const World &world, const Pick &pick) {
  std::vector<Effect> &kept = pick.candidate->effects;
  if (!kept.empty())
    return kept;
  std::vector<Effect> effects = runner.fire(world, pick.instance, *pick.candidate);
  selectionWork += 20 * effects.size();
  if (llvm::all_of(effects, [](const Effect &effect) { return static_cast<bool>(effect.part); }))
    return kept = std::move(effects);
  return passingEffects.emplace_back(std::move(effects));
}

void Scheduler::apply(const Effect &effect, uint32_t instance, World &world) {
  if (effect.fault)
    return;
  if (!effect.part) {
    world = effect.world;
    return;
  }
  world.set(instance, effect.part);
  for (const auto &[to, message] : effect.sends)
    world.set(to.instance, deliver(world[to.instance], {to.point, message}));
}

PartId Scheduler::deliver(PartId id, QueueEntry entry) {
  PartId &result = deliveries[{uint64_t{entry.message.index} << 32 | id.index, entry.point}];
  if (!result) {
    Part part = store[id];
    runner.layouts[part.body].enqueue(part, entry);
    result = store.intern(part);
  }
  return result;
}

void Scheduler::finish(llvm::ArrayRef<Firing> firings, World &world, Visit visit) {
  const std::optional<Fault> &fault = firings.back().effect->fault;
  visit({firings, world, fault ? &*fault : runner.isTimed() ? retime(world) : nullptr});
}

/// Tries each order of those transitions that could tell the difference.
void Scheduler::fireTogether(const World &world, llvm::ArrayRef<Pick> picks, Visit visit) {
  const Structure &structure = store.structureOf(world);
  std::map<Endpoint, std::set<uint32_t>> writers;
  std::set<uint32_t> restructurers;
  for (const Pick &pick : picks)
    for (const Effect &effect : effectsOf(world, pick)) {
      if (!effect.part && !effect.fault && effect.world.structure() != world.structure())
        restructurers.insert(pick.instance);
      for (auto [to, message] : effect.sends) {
        if (to.instance < world.size())
          writers[{to.instance,
                   runner.layouts[structure.instances[to.instance].body].elements[to.point].queue}]
              .insert(pick.instance);
      }
    }
  std::set<uint32_t> rivals;
  for (const auto &[queue, instances] : writers) {
    if (instances.size() > 1)
      rivals.insert(instances.begin(), instances.end());
    for (uint32_t other : restructurers)
      if (other <= queue.instance && queue.instance < structure.ends[other]) {
        rivals.insert(instances.begin(), instances.end());
        rivals.insert(other);
      }
  }
  std::vector<Pick> order(picks.begin(), picks.end());
  auto firstRival = std::stable_partition(order.begin(), order.end(), [&](const Pick &pick) {
    return !rivals.contains(pick.instance);
  });
  std::set<Numbers> targets;
  std::vector<Firing> done;
  size_t orders = 0;
  do {
    fireInOrder(world, order, done, [&](const Step &step) {
      bool isNew = step.fault || targets.insert(step.target.numbers).second;
      if (isNew || orders == 0)
        visit(step);
    });
    if (++orders > MaxOrders) {
      gaps.insert(Gap::TooManyOutcomes);
      break;
    }
  } while (std::next_permutation(firstRival, order.end(), [](const Pick &a, const Pick &b) {
    return a.instance < b.instance;
  }));
}

void Scheduler::fireInOrder(const World &world, llvm::ArrayRef<Pick> picks,
                            std::vector<Firing> &done, Visit visit) {
  // Those that have fired can only have added to its queues, so it is still enabled.
  Pick pick = picks.front();
  Situation &now = situationOf(world, pick.instance);
  pick.candidate = &*llvm::find_if(now.candidates, [&](const Candidate &each) {
    return each.transition == pick.candidate->transition && each.copy == pick.candidate->copy;
  });
  InstancePathId path = store.structureOf(world).instances[pick.instance].path;
  for (const Effect &effect : effectsOf(world, pick)) {
    World after = world;
    apply(effect, pick.instance, after);
    done.push_back({path, pick.situation, pick.candidate, &effect});
    std::vector<Pick> rest(picks.begin() + 1, picks.end());
    for (Pick &later : rest)
      if (later.instance > pick.instance)
        later.instance += after.size() - world.size();
    if (effect.fault || rest.empty())
      finish(done, after, visit);
    else
      fireInOrder(after, rest, done, visit);
    done.pop_back();
  }
}

} // namespace ambit
