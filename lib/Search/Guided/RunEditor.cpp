#include "Search/Guided/RunEditor.h"

namespace ambit {
namespace {

Limits withGrace(const Budget &budget) {
  constexpr double GraceSeconds = 1;
  Limits limits = budget.limits();
  limits.seconds = std::max(budget.secondsLeft(), std::min(limits.seconds, GraceSeconds));
  return limits;
}

} // namespace

RunEditor::RunEditor(TransitionSystem &system, Goals &goals, const llvm::BitVector &wanted,
                     const Budget &budget)
    : system(system), goals(goals), wanted(wanted), budget(withGrace(budget)),
      sampler(system, /*seed=*/1), meetings(wanted.size()) {}

std::optional<RunEditor::Step> RunEditor::observe(const Step *last, Facts facts, Config target) {
  Step step{facts, PackedConfig(target, target + system.words())};
  std::optional<Goals::Memory> memory = goals.observe(
      last ? last->memory : 0, last ? last->target.data() : nullptr, facts, target, step.met);
  if (!memory)
    return std::nullopt;
  step.memory = *memory;
  llvm::erase_if(step.met, [&](uint32_t goal) { return !wanted[goal]; });
  return step;
}

void RunEditor::add(const Run &run) {
  Test &test = tests.emplace_back();
  for (size_t at = 0; at < run.size(); ++at) {
    add(test.emplace_back(
        *observe(at == 0 ? nullptr : &test.back(), run.facts(at), run.target(at))));
  }
}

void RunEditor::add(const Step &step) {
  for (uint32_t goal : step.met)
    ++meetings[goal];
}

std::optional<RunEditor::Test> RunEditor::playOn(const Step &from, llvm::ArrayRef<Step> script,
                                                 Recount &recount, bool hasGaps) {
  Test played;
  for (const Step &original : script) {
    ownWork += 8;
    const Step &last = played.empty() ? from : played.back();
    std::optional<StepSampler::Step> taken = sampler.reenact(last.target.data(), original.facts);
    std::optional<Step> step =
        taken ? observe(&last, sampler.facts(taken->label), taken->target) : std::nullopt;
    if (step)
      recount.add(played.emplace_back(std::move(*step)));
    if (!recount.remove(original) || mustStop())
      return std::nullopt;
    // From the same place on, the rest is as it was.
    if (!hasGaps && !played.empty() && played.back().target == original.target &&
        played.back().memory == original.memory) {
      played.insert(played.end(), &original + 1, script.end());
      ownWork += played.size() / 2;
      break;
    }
  }
  if (!goals.mayEnd(played.empty() ? from.memory : played.back().memory))
    return std::nullopt;
  return played;
}

void RunEditor::replaceEnd(Test &test, size_t first, Test end, Recount &recount) {
  recount.commit();
  test.resize(first);
  std::ranges::move(end, std::back_inserter(test));
}

std::optional<std::vector<Run>> RunEditor::confirm() {
  std::vector<Run> runs;
  for (const Test &test : tests) {
    Run &run = runs.emplace_back(system.words());
    run.add(test.front().facts, test.front().target.data());
    for (const Step &step : llvm::drop_begin(test)) {
      std::optional<LabelId> label = confirmStep(system, run.end(), step.facts, step.target.data());
      if (!label)
        return std::nullopt;
      run.add(system.labels()[*label], step.target.data());
    }
  }
  return runs;
}

} // namespace ambit
