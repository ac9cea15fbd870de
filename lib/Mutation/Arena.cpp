#include "Mutation/Arena.h"

namespace ambit {
namespace {

/// Which variables are dead differs from mutant to mutant.
SystemOptions withAllVariables(SystemOptions options) {
  options.mergesDeadVariables = false;
  return options;
}

} // namespace

Arena::Arena(const Model &model, JudgeOptions given)
    : model(model), options(std::move(given)), scratch(model),
      system(makeSystem(model, withAllVariables(options.system))), variants(*system),
      hasUncheckedOutputs(
          llvm::any_of(model.exprs, [](const Expr &each) { return each.kind == ExprKind::Any; })) {}

Reference &Arena::reference(const TransitionSystem &opponent) {
  bool listens = hasPassiveSteps(*system) || hasPassiveSteps(opponent);
  std::optional<Reference> &made = references[listens];
  return made ? *made : made.emplace(*system, Sensitivity{options.seesStates, listens});
}

const Arena::Track &Arena::trackOf(const Trial &trial, Reference &own) {
  Track &track = tracks[&trial];
  for (size_t turn = track.before.size() - 1; turn < trial.size(); ++turn) {
    KnowledgeId known = track.before.back();
    const Observer::Answers &answers = own.respond(known, own.stimuli.intern(trial[turn].stimulus));
    if (answers.list.size() != 1)
      break;
    for (StateId state : own.node(known).states)
      track.turns[state.index].push_back(turn);
    track.before.push_back(answers.list.front().next);
  }
  return track;
}

Trial Arena::trialOf(const Run &run) const {
  return observationsOf(*system, run, options.seesStates);
}

Run Arena::runOf(const Trial &trial) {
  Run run = reference(*system).observer.realise(trial);
  for (size_t step = 1; step < run.size() && step < trial.size(); ++step) {
    FactList changed;
    Facts before = trial[step - 1].stimulus;
    for (const Fact &sensor : factsOf(trial[step].stimulus, FactKind::Sensor)) {
      auto isOwn = [&](const Fact &fact) {
        return fact.kind == sensor.kind && fact.id == sensor.id;
      };
      if (!llvm::equal(llvm::make_filter_range(before, isOwn),
                       llvm::make_filter_range(trial[step].stimulus, isOwn)))
        changed.push_back(sensor);
    }
    run.addSensors(step, changed);
  }
  return run;
}

} // namespace ambit
