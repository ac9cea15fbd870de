#include "Semantics/Statechart/OutcomeCollector.h"

namespace ambit {
namespace {

/// Over the outcomes of one stimulus: a choice in an endless loop makes many, and each is long.
constexpr size_t MaxOutcomesPastLimit = 4;
constexpr size_t MaxFactsOfOutcomes = 1 << 22;

} // namespace

bool OutcomeCollector::mayContinue(size_t runs) {
  if (runs < MaxOutcomes && !grace.isOver())
    return true;
  gaps.insert(Gap::TooManyOutcomes);
  return false;
}

bool OutcomeCollector::collect(Config source, Steps &steps, llvm::function_ref<void()> run,
                               bool keepsRepeats) {
  Machine &machine = runner.machine;
  unsigned words = runner.plan.configWords;
  size_t first = steps.size();
  size_t runs = 0, pastLimit = 0, facts = 0;
  for (bool more = true; more; more = machine.choices.advance()) {
    bool isSpent = pastLimit >= MaxOutcomesPastLimit || facts > MaxFactsOfOutcomes;
    if (runs != 0 && !mayContinue(isSpent ? MaxOutcomes : runs)) {
      machine.choices.abandon();
      return false;
    }
    ++runs;
    run();
    pastLimit += machine.fault && machine.fault->kind == FaultKind::Limit;
    facts += machine.facts.size();
    if (runner.discarded)
      continue;
    Config target = machine.config();
    bool isIgnored = source && !runner.hasFired() && areSame(target, source, words);
    LabelId label = machine.finishStep(labels, words, isIgnored);
    bool isNew = true;
    for (size_t step = first; step < steps.size() && isNew && !keepsRepeats; ++step)
      isNew = steps.label(step) != label || !areSame(steps.target(step), target, words);
    if (isNew)
      steps.add(label, target);
  }
  return pastLimit == 0;
}

} // namespace ambit
