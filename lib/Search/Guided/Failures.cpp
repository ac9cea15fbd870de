#include "Search/Guided/Failures.h"

#include "Search/Guided/Shortener.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Its one requirement is a configuration that passes a test.
class Destination final : public Monitor {
public:
  explicit Destination(llvm::function_ref<bool(Config)> test) : test(test) {}

  uint64_t size() const override { return 1; }
  Requirement describe(uint32_t) const override { return {"a failure"}; }
  Memory observe(Memory, const Move &move, Met &met) override {
    if (test(move.target))
      met.push_back(0);
    return 0;
  }
  Reads reads() const override { return Reads::Target; }

private:
  llvm::function_ref<bool(Config)> test;
};

/// The end of `run` passes the test, and so does that of the result.
Run shortenTo(const Graph &graph, const Run &run, llvm::function_ref<bool(Config)> test) {
  if (graph.budget().exhausted())
    return run;
  Destination destination(test);
  CriterionOptions anyRun;
  Goals goals({&destination}, graph, anyRun);
  Work work = 0;
  Run shorter = shorten(graph.system(), goals, llvm::BitVector(1, true), {run}, /*resetCost=*/1,
                        graph.budget(), work)
                    .front();
  while (!test(shorter.end()))
    shorter.truncate(shorter.length());
  return shorter;
}

} // namespace

bool isDeadlock(TransitionSystem &system, Config config) {
  constexpr Work MostWork = secondsOfWork(0.05);
  if (system.inspector().isFinal(config) || system.timing().nextDeadline(config))
    return false;
  Steps all(system.words());
  llvm::SaveAndRestore limit(system.workLimit, system.work() + MostWork);
  system.successors(config, all);
  bool isStuck = !system.isOverworked() && !system.gaps().contains(Gap::HardConstraint) &&
                 !system.gaps().contains(Gap::TooManyOutcomes);
  for (size_t at = 0; at < all.size(); ++at)
    isStuck &= system.labels().isIgnored(all.label(at));
  return isStuck;
}

Run shortenFault(const Graph &graph, const Run &run) {
  TransitionSystem &system = graph.system();
  Facts last = run.facts(run.length());
  FactList stimulus(stimulusOf(last));
  Location site = system.labels().fault(last)->location;
  Steps outcomes(system.words());
  auto faults = [&](Config config) {
    outcomes.clear();
    system.step(config, stimulus, outcomes);
    for (size_t at = 0; at < outcomes.size(); ++at)
      if (const Fault *fault = system.labels().fault(outcomes.label(at));
          fault && fault->location.file == site.file && fault->location.offset == site.offset) {
        last = system.labels()[outcomes.label(at)];
        return true;
      }
    return false;
  };
  Run before = run;
  before.truncate(run.length());
  Run shorter = shortenTo(graph, before, faults);
  PackedConfig end(shorter.end(), shorter.end() + system.words());
  shorter.add(last, end.data());
  return shorter;
}

Run shortenDeadlock(const Graph &graph, const Run &run) {
  std::unique_ptr<TransitionSystem> system = makeSystem(graph.model(), graph.system().options());
  std::vector<StateId> states = system->inspector().activeStates(run.end());
  return shortenTo(graph, run, [&](Config config) {
    return areSame(config, run.end(), system->words()) ||
           (system->inspector().activeStates(config) == states && isDeadlock(*system, config));
  });
}

} // namespace ambit
