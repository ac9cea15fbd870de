#include "Search/Guided/BestFirstSearch.h"

#include "Observe/Turn.h"
#include "Search/Guided/Failures.h"

namespace ambit {
namespace {

constexpr size_t MaxSearchVisits = 400'000, MaxSearchWords = 4'000'000;
/// However many records it sets, a search expands at most so many times its patience.
constexpr uint64_t MaxPatienceFactor = 32;
constexpr size_t MaxDeadlocks = 10;
constexpr Work SearchWork = 300, FollowWork = 4, MeasureWork = 12;

} // namespace

BestFirstSearch::BestFirstSearch(Pathfinder &shared, const Pathfinder::Task &task)
    : shared(shared), task(task), heuristic(task.heuristic), sampler(shared.sampler),
      system(sampler.system()),
      maxVisits(std::min<uint64_t>({MaxSearchVisits, MaxSearchWords / system.words(),
                                    shared.budget.limits().configurations})),
      maxDepth(std::min(shared.goals.maxLength().value_or(shared.longestRun),
                        shared.budget.limits().configurations)),
      tree(system.words()), known(system.words() + 1), steps(system.words()) {}

VisitId BestFirstSearch::addRoot(VisitId kept) {
  RunTree::Visit visit = shared.kept[kept];
  Node node{.kept = kept, .isStimulated = !shared.isUnderWay};
  // Goals that a start meets are claimed only with a run that may end.
  if (!visit.previous && !shared.isUnderWay) {
    shared.goals.observe(0, nullptr, visit.facts, shared.kept.config(kept), met);
    node.hasGain = llvm::any_of(met, [&](uint32_t goal) { return shared.wanted[goal]; });
  }
  visit.previous = {};
  nodes.add(node);
  return tree.add(visit, shared.kept.config(kept));
}

void BestFirstSearch::start() {
  shared.ownWork += SearchWork;
  shared.seen.clear();
  featuresBefore = {};
  for (VisitId kept : task.roots) {
    VisitId root = addRoot(kept);
    if (nodes[root].hasGain && shared.goals.mayEnd(tree[root].memory))
      best.visit = root;
    measure(root);
    enqueue(root);
    if (!nearest || nodes[root].distance < nodes[nearest].distance)
      nearest = root;
  }
  if (!heuristic || !nearest)
    return;
  least = distancesOf(nearest).vec();
  lookBehind(nearest);
}

Pathfinder::Outcome BestFirstSearch::run() {
  start();
  for (uint64_t expansions = 0; !mustStop() && expansions < MaxPatienceFactor * task.patience &&
                                ++sinceRecord <= task.patience;
       ++expansions) {
    VisitId visit = pop();
    if (heuristic && (!visit || sinceRecord == task.patience / 2) && nearest) {
      solveAgain(nearest, /*isThorough=*/true);
      visit = visit ? visit : pop();
    }
    if (!visit || best.visit)
      break;
    expand(visit);
  }
  shared.visited += tree.size();
  Pathfinder::Outcome outcome{keep(best.visit), keep(ending)};
  if (heuristic && !outcome.found && nearest && shared.keepsSurvey) {
    outcome.nearest = keep(nearest);
    outcome.isAtAim = nodes[nearest].distance == 0;
  }
  return outcome;
}

VisitId BestFirstSearch::pop() {
  constexpr uint64_t RandomTurn = 16;
  // What no feature tells apart may matter all the same.
  if (++turns % RandomTurn == 0)
    if (VisitId any(sampler.random.below(tree.size())); !nodes[any].isExpanded)
      return any;
  Queue *order[] = {&behindRecord, &byDistance, &behindRecord, &byNovelty};
  for (size_t offset = 0; offset < std::size(order); ++offset)
    for (Queue &queue = *order[(sinceRecord - 1 + offset) % std::size(order)]; !queue.empty();) {
      VisitId visit = queue.top().visit;
      queue.pop();
      if (!nodes[visit].isExpanded)
        return visit;
    }
  return {};
}

void BestFirstSearch::expand(VisitId from) {
  nodes[from].isExpanded = true;
  measure(from);
  std::swap(featuresBefore, features);
  PackedConfig config(tree.config(from), tree.config(from) + system.words());
  steps.clear();
  if (shared.goals.reads() == Monitor::Reads::Graph)
    system.successors(config.data(), steps);
  else
    sampler.sample(config.data(), sinceRecord > std::min<uint64_t>(task.patience / 4, 16), steps);

  bool moves = false;
  llvm::SmallVector<VisitId, 32> children;
  for (size_t at = 0; at < steps.size(); ++at) {
    moves |= !system.labels().isIgnored(steps.label(at));
    if (VisitId child = follow(from, steps.label(at), steps.target(at), /*onlyIfNew=*/true))
      children.push_back(child);
  }
  if (!moves && shared.seeksDeadlocks)
    noteIfDeadlock(from);
  for (size_t at = 0; heuristic && sampler.isSought && at < steps.size() && !mustStop(); ++at)
    solveForValues(from, steps.label(at), steps.target(at));
  if (best.visit)
    return;
  for (VisitId child : children) {
    measure(child);
    enqueue(child);
  }
  if (!heuristic)
    return;
  llvm::stable_sort(children,
                    [&](auto a, auto b) { return nodes[a].distance < nodes[b].distance; });
  llvm::erase_if(children, [&](VisitId child) { return !setsRecord(child); });
  if (children.empty())
    return;
  // Other values in the steps so far may save going round a cycle at all.
  if (!solvedAgain)
    solveAgain(solvedAgain = children.front(), /*isThorough=*/false);
  // A distance of 0 that has led to nothing was too hopeful.
  if (nodes[nearest].distance != 0 || nodes[nearest].isExpanded)
    children.front() = repeatCycle(children.front());
  children.push_back(nearest);
  lookBehind(llvm::ArrayRef(children).drop_back(nodes[nearest].isExpanded));
}

VisitId BestFirstSearch::follow(VisitId from, LabelId label, Config target, bool onlyIfNew) {
  shared.ownWork += FollowWork + system.words() / 4;
  if (system.labels().fault(label)) {
    noteFault(from, label);
    return {};
  }
  Facts facts = system.labels()[label];
  RunTree::Visit before = tree[from];
  Node node{.length = nodes[from].length + 1, .record = nodes[from].record};
  node.isStimulated = nodes[from].isStimulated || !isPassive(system, facts);
  if ((!node.isStimulated && !hasFact(facts, FactKind::Condition)) ||
      (shared.isBarred && shared.isBarred(tree.config(from), facts)))
    return {};
  std::optional<Goals::Memory> memory =
      shared.goals.observe(before.memory, tree.config(from), facts, target, met);
  size_t gain = llvm::count_if(met, [&](uint32_t goal) { return shared.wanted[goal]; });
  shared.isCutByLength |= memory && gain != 0 && before.depth == shared.goals.maxLength();
  if (!memory || before.depth >= maxDepth || node.length > task.reach)
    return {};
  node.hasGain = nodes[from].hasGain || gain != 0;
  bool isFind = node.hasGain && node.isStimulated && shared.goals.mayEnd(*memory);

  if (onlyIfNew && !isFind) {
    PackedConfig key(target, target + system.words());
    key.push_back(Word{*memory} << 2 | node.hasGain << 1 | node.isStimulated);
    auto [id, isNew] = known.insert(key.data());
    depths.resize(known.size(), UINT32_MAX);
    // Under a limit on length, a shorter way to the same place may get further.
    if (!isNew && !(shared.goals.maxLength() && before.depth + 1 < depths[id]))
      return {};
    depths[id] = before.depth + 1;
  }
  nodes.add(node);
  VisitId visit = tree.add({from, facts, *memory, before.depth + 1}, target);
  if (!isFind)
    return visit;
  noteFind(visit, gain);
  return {};
}

void BestFirstSearch::noteFind(VisitId visit, size_t goals) {
  nodes[visit].isExpanded = true;
  if (system.inspector().isFinal(tree.config(visit))) {
    ending = ending ? ending : visit;
    return;
  }
  // What can be done here is best done before leaving.
  bool stays = !hasFact(tree[visit].facts, FactKind::Entered);
  best = std::max(best, {stays, goals, sampler.random.next(), visit});
}

void BestFirstSearch::measure(VisitId visit) {
  shared.reader.read(system, tree[visit].facts, tree.config(visit), features);
  shared.ownWork += MeasureWork + features.coarse.size() + system.words();
  Node &node = nodes[visit];
  if (!heuristic || node.firstDistance != UINT32_MAX)
    return;
  node.firstDistance = distances.size();
  distances.resize(distances.size() + heuristic->size());
  node.distance =
      heuristic->measure(system, tree.config(visit), features.states, distancesOf(visit));
  for (StateId state : features.states)
    node.statesHash = Features::hash(node.statesHash, state.index);
}

void BestFirstSearch::enqueue(VisitId visit) {
  if (shared.keepsSurvey && shared.survey(features))
    if (VisitId milestone = keep(visit); milestone && tree[visit].previous)
      shared.milestones.push_back(milestone);
  const Node &node = nodes[visit];
  if (tree[visit].memory != 0 || node.hasGain)
    features.coarse.insert(features.coarse.begin(),
                           Features::hash(~uint64_t{node.hasGain}, tree[visit].memory));
  auto novelty = static_cast<double>(shared.seen.add(features, featuresBefore));
  byNovelty.push({novelty, node.hasGain ? 0.0 : 1.0, node.length, visit});
  if (!heuristic)
    return;
  byDistance.push({node.hasGain ? 0 : node.distance, novelty, node.length, visit});
  if (node.record == record)
    behindRecord.push({static_cast<double>(shared.seenSinceRecord.add(features, featuresBefore)),
                       node.distance, node.length, visit});
}

bool BestFirstSearch::setsRecord(VisitId visit) {
  // A clause that is out of reach may creep on for ever, and take the whole distance with it.
  constexpr double CreepingGain = 0.05;
  bool isRecord =
      nodes[visit].distance < nodes[nearest].distance - (hasClauseOutOfReach ? CreepingGain : 0);
  if (isRecord)
    nearest = visit;
  for (auto [distance, known] : llvm::zip(distancesOf(visit), least)) {
    isRecord |= distance < known;
    known = std::min(known, distance);
  }
  return isRecord;
}

void BestFirstSearch::lookBehind(llvm::ArrayRef<VisitId> records) {
  ++record;
  sinceRecord = 0;
  behindRecord = {};
  shared.seenSinceRecord.clear();
  for (VisitId visit : records) {
    nodes[visit].record = record;
    behindRecord.push({-1, nodes[visit].distance, nodes[visit].length, visit});
  }
}

VisitId BestFirstSearch::keep(VisitId last) {
  if (!last)
    return {};
  std::vector<VisitId> backwards;
  for (VisitId at = last; !nodes[at].kept; at = tree[at].previous)
    backwards.push_back(at);
  for (VisitId at : llvm::reverse(backwards)) {
    RunTree::Visit visit = tree[at];
    std::optional<LabelId> label =
        confirmStep(shared.system, tree.config(visit.previous), visit.facts, tree.config(at));
    shared.ownWork += MeasureWork + visit.facts.size();
    if (!label)
      return {};
    nodes[at].kept = shared.kept.add(
        {nodes[visit.previous].kept, shared.system.labels()[*label], visit.memory, visit.depth},
        tree.config(at));
  }
  return nodes[last].kept;
}

void BestFirstSearch::noteFault(VisitId from, LabelId label) {
  const Fault &fault = *system.labels().fault(label);
  if (!shared.keepsSurvey || fault.kind != FaultKind::Error ||
      !shared.faultSites.emplace(fault.location.file, fault.location.offset).second)
    return;
  VisitId source = keep(from);
  Config config = tree.config(from);
  if (auto own = confirmStep(shared.system, config, system.labels()[label], config); own && source)
    shared.faults.emplace_back(shared.kept.runTo(source)).add(shared.system.labels()[*own], config);
}

void BestFirstSearch::noteIfDeadlock(VisitId visit) {
  if (shared.deadlocks.size() == MaxDeadlocks ||
      shared.deadlockedStates.contains(featuresBefore.states) ||
      !isDeadlock(system, tree.config(visit)))
    return;
  if (VisitId end = keep(visit)) {
    shared.deadlockedStates.insert(featuresBefore.states);
    shared.deadlocks.push_back(shared.kept.runTo(end));
  }
}

} // namespace ambit
