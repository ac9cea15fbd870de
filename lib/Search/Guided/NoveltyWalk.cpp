#include "Search/Guided/NoveltyWalk.h"

#include "Search/Guided/Novelty.h"
#include "Search/Guided/StepSampler.h"
#include "Support/Budget.h"

#include <unordered_set>

namespace ambit {
namespace {

/// A walk ends after so many steps without anything new, and keeps a few of them to show what the
/// last new one has done.
constexpr size_t WalkPatience = 40, StepsToShow = 4;
/// Always taking what is newest would never take a dull way to somewhere new.
constexpr double ChanceOfAnyStep = 0.3;

class NoveltyWalker {
public:
  NoveltyWalker(TransitionSystem &system, uint64_t seed, const Budget &budget)
      : system(system), budget(budget), sampler(system, seed), steps(system.words()) {}

  void learn(const Run &run) {
    for (size_t step = 1; step < run.size(); ++step) {
      standAt(run, step - 1);
      remember(run.facts(step));
    }
  }

  /// It has no steps if nothing was new.
  Run walk(uint64_t length, Work workLimit) {
    Run run(system.words());
    steps.clear();
    system.start(steps);
    size_t start = sampler.random.below(steps.size());
    if (steps.empty() || system.labels().fault(steps.label(start)))
      return run;
    run.add(system.labels()[steps.label(start)], steps.target(start));
    size_t lastNew = 0;
    while (run.length() < std::min(length, lastNew + WalkPatience) && sampler.work() < workLimit &&
           !budget.exhausted() && takeStep(run))
      if (remember(run.facts(run.length())))
        lastNew = run.length();
    run.truncate(lastNew == 0 ? 0 : std::min(run.size(), lastNew + 1 + StepsToShow));
    return run;
  }

private:
  void standAt(const Run &run, size_t step) {
    reader.read(system, run.facts(step), run.target(step), before);
    // A wait that fires nothing moves timers against what comes next.
    before.coarse.push_back(hasFact(run.facts(step), FactKind::Wait));
  }

  /// Each thing that the step does, with each feature of where it starts.
  void forEachPair(Facts step, llvm::function_ref<void(uint64_t)> visit) const {
    for (const Fact &fact : step)
      if (fact.kind == FactKind::Fired ||
          (fact.kind == FactKind::Wait && !hasFact(step, FactKind::Fired)))
        for (uint64_t feature : before.coarse)
          visit(Features::hash(feature, fact.kind == FactKind::Fired ? fact.id + 1 : 0));
  }

  /// Says if anything was new.
  bool remember(Facts step) {
    size_t known = seen.size();
    forEachPair(step, [&](uint64_t pair) { seen.insert(pair); });
    return seen.size() != known;
  }

  bool takeStep(Run &run) {
    standAt(run, run.length());
    PackedConfig config(run.end(), run.end() + system.words());
    sampler.releaseLabels();
    steps.clear();
    sampler.sample(config.data(), /*isThorough=*/false, steps);
    // Steps that differ only in their values get one chance between them.
    std::map<FactList, std::vector<size_t>> kinds;
    for (size_t at = 0; at < steps.size(); ++at)
      if (Facts step = sampler.facts(steps.label(at));
          sampler.system().labels().isArc(steps.label(at)) || hasFact(step, FactKind::Variant)) {
        FactList kind = shapeOf(step);
        for (Fact &fact : kind)
          fact.value = 0;
        kinds[kind].push_back(at);
      }
    bool takesAny = sampler.random.chance(ChanceOfAnyStep);
    std::optional<std::tuple<size_t, uint64_t, size_t>> best;
    for (const auto &[kind, alike] : kinds) {
      size_t novelty = 0;
      forEachPair(kind, [&](uint64_t pair) { novelty += !takesAny && !seen.contains(pair); });
      best = std::max(best, {{novelty, sampler.random.next(), sampler.random.pick(alike)}});
    }
    if (!best)
      return false;
    size_t at = std::get<2>(*best);
    std::optional<LabelId> label =
        confirmStep(system, config.data(), sampler.facts(steps.label(at)), steps.target(at));
    if (label)
      run.add(system.labels()[*label], steps.target(at));
    return label.has_value();
  }

  TransitionSystem &system;
  const Budget &budget;
  StepSampler sampler;
  Steps steps;
  FeatureReader reader;
  Features before;
  std::unordered_set<uint64_t> seen;
};

} // namespace

void addNoveltyWalks(TransitionSystem &system, WalkLimits limits, uint64_t seed,
                     const Budget &budget, std::vector<Run> &runs) {
  if (limits.steps == 0)
    return;
  NoveltyWalker walker(system, seed, budget);
  for (const Run &run : runs)
    walker.learn(run);
  while (limits.steps != 0) {
    Run run = walker.walk(std::min(limits.steps, limits.length), limits.work);
    if (run.size() == 0)
      return;
    limits.steps -= run.length();
    runs.push_back(std::move(run));
  }
}

} // namespace ambit
