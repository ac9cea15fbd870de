#include "Mutation/Trial.h"

#include "Observe/Observer.h"
#include "Semantics/StepText.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// The Sensor facts of `stimulus` that give a sensor another value than `before` does.
FactList changedSensors(Facts stimulus, Facts before) {
  FactList changed;
  for (const Fact &sensor : factsOf(stimulus, FactKind::Sensor)) {
    auto isOwn = [&](const Fact &fact) { return fact.kind == sensor.kind && fact.id == sensor.id; };
    if (!llvm::equal(llvm::make_filter_range(before, isOwn),
                     llvm::make_filter_range(stimulus, isOwn)))
      changed.push_back(sensor);
  }
  return changed;
}

} // namespace

std::vector<Trial> trialsOf(const TransitionSystem &system, llvm::ArrayRef<Run> runs,
                            bool seesStates) {
  std::vector<Trial> trials;
  for (const Run &run : runs)
    trials.push_back(observationsOf(system, run, seesStates));
  return trials;
}

Run runOf(TransitionSystem &system, const Trial &trial, bool seesStates) {
  LabelTable observations;
  Run run = Observer(system, observations, {seesStates, hasPassiveSteps(system)}).realise(trial);
  for (size_t step = 1; step < run.size() && step < trial.size(); ++step)
    run.addSensors(step, changedSensors(trial[step].stimulus, trial[step - 1].stimulus));
  return run;
}

void extend(Trial &trial, Trial more) {
  for (Observation &observation : more) {
    if (!trial.empty())
      observation.stimulus = withSensors(observation.stimulus, trial.back().stimulus);
    trial.push_back(std::move(observation));
  }
}

std::string stimuliText(const Model &model, const Trial &trial) {
  std::vector<std::string> words;
  for (size_t turn = 1; turn < trial.size(); ++turn) {
    Facts whole = trial[turn].stimulus;
    Facts bare = whole.take_until([](const Fact &fact) { return fact.kind == FactKind::Sensor; });
    words.push_back(
        stimulusText(model, withSensors(bare, changedSensors(whole, trial[turn - 1].stimulus))));
  }
  return llvm::join(words, " ");
}

bool seesStatesByDefault(const Model &model) {
  return llvm::none_of(model.events,
                       [](const Event &each) { return each.kind == EventKind::Output; });
}

} // namespace ambit
