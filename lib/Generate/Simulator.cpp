#include "Generate/Simulator.h"

#include "Generate/RunTrie.h"
#include "IR/Opaque.h"
#include "Observe/Stimulus.h"
#include "Search/Guided/Navigator.h"
#include "Search/Objective.h"

#include <llvm/ADT/ScopeExit.h>

#include <cmath>
#include <numbers>
#include <numeric>

namespace ambit {
namespace {

class RandomRun {
public:
  RandomRun(TransitionSystem &system, Random &random)
      : result{Run(system.words())}, steps(system.words()), system(system), random(random) {}

  bool start() {
    system.start(steps);
    return takeOne();
  }

  /// Takes one of `steps`. Returns false if the run is over.
  bool takeOne() {
    const LabelTable &labels = system.labels();
    std::vector<double> weights = weigh();
    double draw = random.unit() * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::optional<size_t> chosen;
    for (size_t step = 0; step < weights.size() && draw >= 0; draw -= weights[step++])
      if (weights[step] > 0)
        chosen = step;
    if (chosen)
      result.fault = labels.fault(steps.label(*chosen));
    if (chosen && !result.fault)
      result.run.add(labels[steps.label(*chosen)], steps.target(*chosen));
    steps.clear();
    return chosen && !result.fault;
  }

  bool isOver() const { return result.fault || result.run.size() == 0; }

  Simulation result;
  Steps steps;
  bool acceptsIgnored = false;
  /// Whether a step must not be taken.
  std::function<bool(Facts, Config)> isBarred;

private:
  /// Steps without a probability share what the others leave.
  std::vector<double> weigh() const {
    constexpr double Unstated = -1;
    const LabelTable &labels = system.labels();
    std::vector<double> weights;
    double left = 1;
    for (size_t step = 0; step < steps.size(); ++step) {
      LabelId label = steps.label(step);
      const Fault *fault = labels.fault(label);
      bool isChoice = fault ? !fault->isDisabled() : !hasFact(labels[label], FactKind::Variant);
      isChoice &= !isBarred || !isBarred(labels[label], steps.target(step));
      double weight = isChoice && (acceptsIgnored || !labels.isIgnored(label)) ? Unstated : 0;
      for (const Fact &fired : factsOf(labels[label], FactKind::Fired))
        if (auto probability = system.model()[fired.transition()].notes->probability)
          weight = std::abs(weight) * *probability;
      left -= std::max(weight, 0.0);
      weights.push_back(weight);
    }
    double share = std::max(left, 1e-9) / std::max<size_t>(llvm::count(weights, Unstated), 1);
    std::replace(weights.begin(), weights.end(), Unstated, share);
    return weights;
  }

  TransitionSystem &system;
  Random &random;
};

/// The ticks until the source's next input.
uint64_t drawGap(const EventSource &source, Random &random) {
  double gap = source.first;
  double exponential = -std::log1p(-random.unit());
  switch (source.kind) {
  case EventSource::Kind::Every: break;
  case EventSource::Kind::Chance:
    gap = source.first <= 0 ? HUGE_VAL : std::ceil(exponential / -std::log1p(-source.first));
    break;
  case EventSource::Kind::Uniform: gap = random.between(source.first, source.second); break;
  case EventSource::Kind::Normal:
    gap +=
        source.second * std::sqrt(2 * exponential) * std::cos(2 * std::numbers::pi * random.unit());
    break;
  case EventSource::Kind::Exponential: gap *= exponential; break;
  }
  return std::clamp(std::round(gap), 1.0, 1e18);
}

void addRandomValue(const Model &model, TypeId type, Fact fact, Random &random, FactList &facts,
                    int64_t shownValues = 0) {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  for (TypeId scalar : scalars) {
    Interval values = model[scalar].kind == TypeKind::Opaque ? Interval{NeverIssued, shownValues}
                                                             : valuesOf(model, scalar);
    fact.value = random.between(values.low, values.high);
    facts.push_back(fact);
  }
}

} // namespace

struct RandomWalker::Guide {
  Guide(std::unique_ptr<Objective> made, uint64_t seed)
      : objective(std::move(made)), system(objective->system()),
        goals(monitorsOf(objective->monitorParts()), objective->graph(), objective->options()),
        navigator(system, goals, seed, objective->graph().budget()),
        isWeighted(llvm::any_of(system.model().transitions,
                                [](const Transition &each) { return each.notes->probability; })),
        walked(system.words()) {}

  /// Each returns false if it has taken no step.
  bool stepByWeight(RandomRun &walk) {
    Steps steps = navigator.sampleOneOfEach(walk.result.run.end());
    for (size_t at = 0; at < steps.size(); ++at)
      walk.steps.add(steps.label(at), steps.target(at));
    return walk.takeOne();
  }

  bool stepAtRandom(RandomRun &walk) {
    return navigator.offerAtRandom(walk.result.run.end(), [&](Facts stimulus) {
      system.step(walk.result.run.end(), stimulus, walk.steps);
      return walk.takeOne() || walk.isOver();
    });
  }

  bool followPlan(Run &run, uint64_t most) {
    if (navigator.open.none() || !navigator.mayPlanAgain())
      return false;
    std::optional<Run> plan = navigator.planOnward({run.end(), 0, 0}, Navigator::Effort::Rationed);
    for (size_t step = 1; plan && step < plan->size() && run.length() < most; ++step)
      run.add(plan->facts(step), plan->target(step));
    return plan.has_value();
  }

  void goOn(RandomRun &walk, uint64_t steps) {
    Run &run = walk.result.run;
    for (size_t seen = 1; !walk.isOver() && run.length() < steps && !budget().exhausted();) {
      if (!(isWeighted ? stepByWeight(walk) : followPlan(run, steps) || stepAtRandom(walk)))
        break;
      for (; seen < run.size(); ++seen)
        navigator.cover(0, run.target(seen - 1), run.facts(seen), run.target(seen));
    }
  }

  /// Follows the earlier runs to a node, and takes a step there that none of them has.
  bool branchOff(RunTrie::PrefixId fork, RandomRun &walk) {
    // The more steps a node has had, the rarer is the draw of one that is left.
    constexpr size_t AttemptsPerChild = 8;
    walk.isBarred = [&](Facts step, Config target) { return walked.has(fork, step, target); };
    auto lift = llvm::make_scope_exit([&] { walk.isBarred = nullptr; });
    if (fork == RunTrie::Root)
      return walk.start();
    walk.result.run = walked.runTo(fork);
    for (size_t left = AttemptsPerChild * walked.childrenOf(fork);
         left > 0 && !budget().exhausted(); --left)
      if (stepAtRandom(walk))
        return true;
    return false;
  }

  const Budget &budget() const { return objective->graph().budget(); }

  std::unique_ptr<Objective> objective;
  TransitionSystem &system;
  Goals goals;
  Navigator navigator;
  bool isWeighted;
  RunTrie walked;
};

RandomWalker::RandomWalker(const Model &model, SystemOptions options, uint64_t seed,
                           const Budget &budget) {
  Diagnostics unheard;
  guide = std::make_unique<Guide>(
      Objective::create(model, {"all-transitions"}, {}, std::move(options), budget, unheard), seed);
}

RandomWalker::~RandomWalker() = default;

TransitionSystem &RandomWalker::system() { return guide->system; }

Simulation RandomWalker::walk(uint64_t steps) {
  RandomRun walk(guide->system, guide->navigator.random());
  walk.start();
  guide->goOn(walk, steps);
  return std::move(walk.result);
}

Simulation RandomWalker::walkAnew(uint64_t steps) {
  Simulation drawn = walk(steps);
  RunTrie &walked = guide->walked;
  if (guide->isWeighted || drawn.fault || walked.add(drawn.run, steps))
    return drawn;
  Random &random = guide->navigator.random();
  for (auto &forks = walked.forks; !forks.empty() && !guide->budget().exhausted();
       forks.pop_back()) {
    std::swap(forks[random.below(forks.size())], forks.back());
    if (RandomRun other(guide->system, random); guide->branchOff(forks.back(), other)) {
      guide->goOn(other, steps);
      walked.add(other.result.run, steps);
      return std::move(other.result);
    }
  }
  return drawn;
}

Simulation feedAtRandom(TransitionSystem &system, llvm::ArrayRef<EventSource> sources,
                        uint64_t ticks, Random &random, const Budget &budget) {
  const Model &model = system.model();
  RandomRun feed(system, random);
  feed.start();
  feed.acceptsIgnored = true;
  FactList stimulus;
  auto apply = [&] {
    for (VariableId id : model.variables.ids())
      if (model[id].storage == Storage::Sensor)
        addRandomValue(model, model[id].type, {FactKind::Sensor, id.index}, random, stimulus);
    // After the stimulus come an LTS's output steps, for as long as it has any.
    for (bool isReply = false; !feed.isOver() && !budget.exhausted();
         isReply = true, stimulus.clear()) {
      system.step(feed.result.run.end(), stimulus, feed.steps);
      if (isReply && system.labels().isIgnored(feed.steps.label(0)))
        feed.steps.clear();
      if (!feed.takeOne() || !allowsPassiveSteps(model))
        break;
    }
    stimulus.clear();
  };

  std::vector<uint64_t> due;
  for (const EventSource &source : sources)
    due.push_back(drawGap(source, random));
  for (uint64_t tick = 1; tick <= ticks && !feed.isOver() && !budget.exhausted(); ++tick) {
    bool isIdle = true;
    for (auto [source, next] : llvm::zip(sources, due)) {
      if (next != tick)
        continue;
      next += drawGap(source, random);
      isIdle = false;
      stimulus.push_back({FactKind::Input, source.input.index});
      for (const Field &parameter : model[source.input].parameters)
        addRandomValue(model, parameter.type, {FactKind::InputArgument}, random, stimulus,
                       system.inspector().shownValues(feed.result.run.end()));
      if (!allowsSimultaneousInputs(model))
        apply();
    }
    if (auto deadline = system.timing().nextDeadline(feed.result.run.end()); isIdle && deadline)
      stimulus.push_back({FactKind::Wait, 0, *deadline});
    if (!stimulus.empty())
      apply();
  }
  return std::move(feed.result);
}

} // namespace ambit
