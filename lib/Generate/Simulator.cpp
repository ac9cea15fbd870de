#include "Generate/Simulator.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace ambit {
namespace {

class RandomRun {
public:
  RandomRun(TransitionSystem &system, Random &random)
      : result{Run(system.words())}, steps(system.words()), system(system), random(random) {
    system.start(steps);
    takeOne();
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
      bool isChoice =
          fault ? fault->kind != FaultKind::Bound : !hasFact(labels[label], FactKind::Variant);
      double weight = isChoice && (acceptsIgnored || !labels.isIgnored(label)) ? Unstated : 0;
      for (const Fact &fired : factsOf(labels[label], FactKind::Fired))
        if (auto probability = system.model()[fired.transition()].probability)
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

void addRandomValue(const Model &model, TypeId type, Fact fact, Random &random, FactList &facts) {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  for (TypeId scalar : scalars) {
    fact.value = random.between(valuesOf(model, scalar).low, valuesOf(model, scalar).high);
    facts.push_back(fact);
  }
}

} // namespace

Simulation walkAtRandom(TransitionSystem &system, uint64_t steps, Random &random,
                        const Budget &budget) {
  RandomRun walk(system, random);
  while (!walk.isOver() && walk.result.run.length() < steps && !budget.exhausted()) {
    system.successors(walk.result.run.end(), walk.steps);
    if (!walk.takeOne())
      break;
  }
  return std::move(walk.result);
}

Simulation feedAtRandom(TransitionSystem &system, llvm::ArrayRef<EventSource> sources,
                        uint64_t ticks, Random &random, const Budget &budget) {
  const Model &model = system.model();
  RandomRun feed(system, random);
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
      if (!feed.takeOne() || !system.hasOutputSteps())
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
        addRandomValue(model, parameter.type, {FactKind::InputArgument}, random, stimulus);
      if (!system.takesInputSets())
        apply();
    }
    if (auto deadline = system.nextDeadline(feed.result.run.end()); isIdle && deadline)
      stimulus.push_back({FactKind::Wait, 0, *deadline});
    if (!stimulus.empty())
      apply();
  }
  return std::move(feed.result);
}

} // namespace ambit
