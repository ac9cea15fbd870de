// One run of a model: what a test is made from, and what it becomes when it is replayed.
#pragma once

#include "Semantics/TransitionSystem.h"

namespace ambit {

/// Step 0 starts the model. The facts live in the label table of the system that made them.
class Run {
public:
  explicit Run(unsigned words) : words(words) {}

  void add(Facts step, Config target) {
    steps.push_back(step);
    targets.insert(targets.end(), target, target + words);
  }
  /// For facts that would not outlive the run.
  void addCopy(Facts step, Config target) {
    add(*amended.emplace_back(std::make_shared<FactList>(step)), target);
  }
  /// Makes a step also set these sensors. The model may not read them, but an implementation can.
  void addSensors(size_t step, Facts sensors) {
    Facts stimulus = stimulusOf(steps[step]);
    FactList facts = withSensors(stimulus, sensors);
    if (facts.size() == stimulus.size())
      return;
    llvm::append_range(facts, steps[step].drop_front(stimulus.size()));
    steps[step] = *amended.emplace_back(std::make_shared<FactList>(std::move(facts)));
  }
  void reserve(size_t size) {
    steps.reserve(size);
    targets.reserve(size * words);
  }
  void truncate(size_t size) {
    steps.resize(size);
    targets.resize(size * words);
  }

  size_t size() const { return steps.size(); }
  /// Without the start.
  size_t length() const { return steps.size() - 1; }
  Facts facts(size_t step) const { return steps[step]; }
  /// For a pass over a long run, whose facts lie all over memory: fetches some that lie ahead.
  Facts factsInOrder(size_t step) const {
    constexpr size_t Ahead = 16;
    if (step + Ahead < steps.size() && !steps[step + Ahead].empty()) {
      __builtin_prefetch(&steps[step + Ahead].front());
      __builtin_prefetch(&steps[step + Ahead].back());
    }
    return steps[step];
  }
  Config target(size_t step) const { return &targets[step * words]; }
  Config end() const { return target(steps.size() - 1); }

private:
  size_t words;
  std::vector<Facts> steps;
  std::vector<Word> targets;
  std::vector<std::shared_ptr<FactList>> amended;
};

inline uint64_t totalLength(llvm::ArrayRef<Run> runs) {
  uint64_t total = 0;
  for (const Run &run : runs)
    total += run.length();
  return total;
}

} // namespace ambit
