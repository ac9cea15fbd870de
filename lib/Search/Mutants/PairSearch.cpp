#include "Search/Mutants/PairSearch.h"

#include "Support/Budget.h"

#include <numeric>

namespace ambit {
namespace {

constexpr size_t CasesOfShape = 8, MaxShapes = 48;
constexpr unsigned MaxRepeats = 300, DrawsToRepeat = 3;
constexpr unsigned NoveltyBits = 16;
constexpr Work PairWork = 30;

} // namespace

PairSearch::PairSearch(Product &product, Tools &tools, const Task &task)
    : product(product), reference(product.original()), tools(tools), task(task), random(task.seed),
      splitter(reference.model, reference.observer.system().options().budget, gaps),
      workLimit(product.work() + task.allowance),
      novelties{NoveltyTable(NoveltyBits), NoveltyTable(NoveltyBits)} {}

unsigned PairSearch::distanceToChange(Product::Pair pair) {
  unsigned least = product.sitesOfChange().empty() ? 0 : StateDistances::Far;
  for (StateId site : product.sitesOfChange())
    least =
        std::min<unsigned>(least, tools.distances.between(reference.node(pair.model).active, site));
  return least;
}

bool PairSearch::mustStop() const {
  return kill || product.work() + work() >= workLimit || product.isSpent();
}

std::optional<PairSearch::Kill> PairSearch::run() {
  for (Product::Pair pair : task.roots) {
    nodes.push_back(
        {pair, static_cast<uint32_t>(nodes.size()), {}, 0, product.divergence(pair).has_value()});
    if (seen.insert({pair.model, pair.mutant}).second)
      enqueue(nodes.size() - 1);
  }
  // One step from a root kills most mutants, and costs little to look for.
  for (uint32_t root = 0; root < task.roots.size() && !kill && !product.isSpent(); ++root)
    if (product.isNearChange(nodes[root].pair)) {
      Work before = product.work() + work();
      workLimit += task.allowance;
      expand(root, Scope::Change);
      workLimit += product.work() + work() - before - task.allowance;
    }
  const Budget &budget = *reference.observer.system().options().budget;
  // The model's sample lacks the values that only the mutant's guards ask for.
  std::deque<uint32_t> unsolved;
  for (uint64_t turn = 0; !mustStop() && !budget.exhausted(); ++turn) {
    if (queues[true].empty() && !unsolved.empty()) {
      expand(unsolved.front(), Scope::Solved);
      unsolved.pop_front();
      continue;
    }
    bool takesApart = !queues[true].empty() && (turn % 3 != 2 || queues[false].empty());
    Queue &queue = queues[takesApart];
    if (queue.empty())
      break;
    uint32_t node = queue.top().back(), firstChild = nodes.size();
    queue.pop();
    bool solves = takesApart && turn % 6 == 1;
    expand(node, solves ? Scope::Solved : Scope::Sampled);
    if (takesApart && !solves)
      unsolved.push_back(node);
    if (turn % 4 == 3)
      repeatSomeMove(firstChild);
  }
  return std::move(kill);
}

const Observer::Answers &PairSearch::answersTo(const Node &node) {
  return reference.respond(nodes[node.previous].pair.model, node.move.stimulus);
}

void PairSearch::read(const Node &node, Features &into) {
  FactList fired;
  if (node.turns != 0)
    for (TransitionId id : answersTo(node).fired)
      fired.push_back({FactKind::Fired, id.index});
  // The order of several configurations means nothing, so none of them may stand for the rest.
  llvm::ArrayRef<PackedConfig> configs = reference.observer[node.pair.model].configs();
  if (configs.size() == 1) {
    tools.reader.read(reference.observer.system(), fired, configs.front().data(), into);
  } else {
    into = {};
    for (StateId state : reference.node(node.pair.model).active)
      into.coarse.push_back(Features::hash(configs.size(), state.index));
  }
  if (node.isApart)
    into.coarse.insert(into.coarse.begin(), product.divergence(node.pair).value_or(0));
  ownWork += PairWork + into.coarse.size() + 2 * reference.observer.system().words();
}

void PairSearch::enqueue(uint32_t number) {
  const Node &node = nodes[number];
  if (node.turns >= task.maxTurns)
    return;
  read(node, features);
  auto rank = static_cast<uint32_t>(novelties[node.isApart].add(features, featuresBefore));
  if (!node.isApart)
    rank += distanceToChange(node.pair);
  if (rank < StateDistances::Far)
    queues[node.isApart].push({rank, node.turns, number});
}

void PairSearch::follow(uint32_t from, StimulusId stimulus, const Product::Comparison &comparison) {
  if (comparison.kills && !kill) {
    Product::Script script = {{stimulus, {}, nodes[from].pair.model}};
    for (; nodes[from].turns != 0; from = nodes[from].previous)
      script.push_back(nodes[from].move);
    std::reverse(script.begin(), script.end());
    kill = {from, std::move(script)};
    return;
  }
  for (auto [observed, next] : comparison.shared)
    if (seen.insert({next.model, next.mutant}).second)
      nodes.push_back({next,
                       from,
                       {stimulus, observed},
                       nodes[from].turns + 1,
                       product.divergence(next).has_value()});
}

Valuation PairSearch::drawValues(KnowledgeId knowledge, Facts shape, StimulusPicker::Values values,
                                 uint64_t seed) {
  tools.random = Random(seed);
  tools.picker.turnTo(reference.observer.system(),
                      reference.observer[knowledge].configs().front().data());
  Valuation drawn;
  Trace::addValues(tools.picker.withValues(shape, values), 0, drawn);
  return drawn;
}

const PairSearch::Tools::Sample &PairSearch::sampleOf(KnowledgeId knowledge) {
  auto [entry, isNew] = tools.samples.try_emplace(knowledge);
  Tools::Sample &sample = entry->second;
  if (!isNew || dictatesValues(reference.model))
    return sample;
  uint64_t seed = 0;
  for (Word word : reference.observer[knowledge].configs().front())
    seed = Features::hash(seed, word);
  Random own(seed);
  TransitionSystem &system = reference.observer.system();
  CaseSplitter fresh(reference.model, system.options().budget, gaps);
  Work before = system.work();
  for (EventId input : reference.node(knowledge).openings.free.inputs) {
    Fact shape{FactKind::Input, input.index};
    if (!reference.leavesValuesOpen(shape))
      continue;
    std::set<std::pair<ObservationId, KnowledgeId>> outcomes;
    auto tryOut = [&](Trace &trace) {
      Observer::Answers answers = reference.observer.respond(knowledge, shape, &trace);
      if (!answers.list.empty() &&
          outcomes.emplace(answers.list.front().observed, answers.list.front().next).second)
        sample.stimuli.push_back(reference.stimuli.intern(withValues(shape, answers.values)));
      return size_t{0};
    };
    using enum StimulusPicker::Values;
    for (StimulusPicker::Values values : {Varied, Highest})
      fresh.sampleCases(drawValues(knowledge, shape, values, own.next()), {CasesOfShape}, own,
                        tryOut);
  }
  sample.work = system.work() - before + fresh.work();
  return sample;
}

void PairSearch::forEachCase(
    uint32_t node, Facts shape, Valuation first, size_t maxCases,
    llvm::function_ref<bool(StimulusId, const Product::Comparison &)> visit) {
  bool goesOn = true;
  splitter.sampleCases(std::move(first), {maxCases}, random, [&](Trace &trace) {
    if (goesOn) {
      auto [stimulus, comparison] = product.compare(nodes[node].pair, shape, trace);
      goesOn = visit(stimulus, comparison) && !mustStop();
    }
    return goesOn ? 0 : trace.path().size();
  });
}

void PairSearch::expand(uint32_t node, Scope scope) {
  Product::Pair pair = nodes[node].pair;
  uint32_t firstChild = nodes.size();
  if (scope != Scope::Change) {
    const Tools::Sample &sample = sampleOf(pair.model);
    // Most samples serve many mutants.
    ownWork += sample.work / 8;
    for (StimulusId stimulus : sample.stimuli)
      follow(node, stimulus, product.compare(pair, stimulus));
  }

  std::vector<FactList> shapes = product.stimuliAt(pair);
  ownWork += 4 * shapes.size();
  if (shapes.size() > MaxShapes) {
    random.shuffle(shapes);
    shapes.resize(MaxShapes);
  }
  // A timer that is started again differs from one that is not only once some time has passed.
  if (int64_t due = reference.node(pair.model).openings.earliest.value_or(0); due > 1)
    shapes.push_back({{FactKind::Wait, 0, due - 1}});
  for (const FactList &shape : shapes) {
    if (kill)
      return;
    bool mayReachChange = product.isNearChange(pair) && product.mayTriggerChange(shape);
    if (scope == Scope::Change && !mayReachChange)
      continue;
    if (!reference.leavesValuesOpen(shape)) {
      StimulusId stimulus = reference.stimuli.intern(shape);
      follow(node, stimulus, product.compare(pair, stimulus));
    } else if (scope == Scope::Solved || mayReachChange || shape.size() != 1 || waitOf(shape)) {
      forEachCase(
          node, shape, drawValues(pair.model, shape, StimulusPicker::Values::Varied, random.next()),
          2 * CasesOfShape, [&](StimulusId stimulus, const Product::Comparison &comparison) {
            follow(node, stimulus, comparison);
            return true;
          });
    }
  }
  read(nodes[node], featuresBefore);
  for (uint32_t child = firstChild; child < nodes.size() && !kill; ++child)
    enqueue(child);
}

void PairSearch::repeatSomeMove(uint32_t firstChild) {
  std::vector<uint32_t> children(nodes.size() - firstChild);
  std::iota(children.begin(), children.end(), firstChild);
  random.shuffle(children);
  for (uint32_t child : children)
    if (const Observer::Answers &answers = answersTo(nodes[child]);
        !mustStop() && !answers.fired.empty() &&
        repeated[nodes[child].isApart].insert(answers.fired).second)
      return repeat(child);
}

void PairSearch::repeat(uint32_t first) {
  const Observer::Answers &pattern = answersTo(nodes[first]);
  uint32_t last = first;
  auto tryOut = [&](StimulusId stimulus, const Product::Comparison &comparison) {
    uint32_t next = nodes.size();
    if (comparison.kills ||
        reference.respond(nodes[last].pair.model, stimulus).fired == pattern.fired)
      follow(last, stimulus, comparison);
    if (nodes.size() == next || nodes[next].isApart < nodes[first].isApart)
      return true;
    last = next;
    return false;
  };
  for (unsigned round = 0; round < MaxRepeats && nodes[last].turns < task.maxTurns &&
                           nodes[last].isApart == nodes[first].isApart && !mustStop();
       ++round) {
    uint32_t from = last;
    StimulusId again = nodes[from].move.stimulus;
    FactList shape = shapeOf(reference.stimuli[again]);
    if (!reference.leavesValuesOpen(shape)) {
      tryOut(again, product.compare(nodes[from].pair, again));
    } else {
      // New values show more faults. Else those that served last time may do, or all but one.
      for (unsigned draw = 0; draw < DrawsToRepeat && last == from && !kill; ++draw)
        forEachCase(from, shape,
                    drawValues(nodes[from].pair.model, shape, StimulusPicker::Values::Varied,
                               random.next()),
                    1, tryOut);
      Valuation values;
      Trace::addValues(reference.stimuli[again], 0, values);
      if (last == from && !kill)
        forEachCase(from, shape, std::move(values), CasesOfShape, tryOut);
    }
    if (last == from)
      break;
  }
  if (last != first && !kill)
    enqueue(last);
}

} // namespace ambit
