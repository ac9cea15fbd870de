#include "Mutation/Arena.h"

#include "Observe/Reply.h"

namespace ambit {

Arena::Arena(const Model &model, JudgeOptions given)
    : model(model), options(std::move(given)), scratch(model) {
  // Which variables are dead differs from mutant to mutant.
  options.system.mergesDeadVariables = false;
  system = makeSystem(model, options.system);
  options.system = system->options();
  hasQueuedEvents =
      llvm::any_of(model.stmts, [](const Stmt &each) { return each.kind == StmtKind::Send; }) ||
      llvm::any_of(model.states, [](const State &each) { return !each.deferred.empty(); });
  hasUncheckedOutputs =
      llvm::any_of(model.exprs, [](const Expr &each) { return each.kind == ExprKind::Any; });
}

Reference &Arena::reference(bool listens) {
  listens |= system->hasOutputSteps() || llvm::any_of(model.events, [](const Event &each) {
               return each.kind == EventKind::Condition;
             });
  std::optional<Reference> &made = references[listens];
  return made ? *made : made.emplace(*system, Sensitivity{options.seesStates, listens});
}

const Arena::Track &Arena::trackOf(const Trial &trial, Reference &own) {
  Track &track = tracks[&trial];
  for (size_t round = track.before.size() - 1; round < trial.size(); ++round) {
    KnowledgeId known = track.before.back();
    const Observer::Answers &answers =
        own.respond(known, own.stimuli.intern(trial[round].stimulus));
    if (answers.list.size() != 1)
      break;
    for (StateId state : own.node(known).states)
      track.rounds[state.index].push_back(round);
    track.before.push_back(answers.list.front().next);
  }
  return track;
}

Trial Arena::trialOf(const Run &run) const {
  Trial trial;
  for (size_t step = 0; step < run.size(); ++step) {
    Facts facts = run.facts(step);
    if (step == 0 || model.notation != Notation::Lts || hasFact(facts, FactKind::Input) ||
        hasFact(facts, FactKind::Wait))
      addRound(trial, {step == 0 ? FactList() : FactList(stimulusOf(facts))});
    Round &round = trial.back();
    llvm::append_range(round.reply, factsOf(facts, FactKind::Condition));
    llvm::append_range(round.reply, orderedByPort(model, outputsOf(facts)));
    round.aftermath.clear();
    if (options.seesStates)
      for (StateId state : system->activeStates(run.target(step)))
        round.aftermath.push_back({FactKind::Entered, state.index});
    if (model.harness && !model.harness->whole && hasFact(facts, FactKind::Ignored) &&
        !hasFact(facts, FactKind::Wait))
      round.aftermath.push_back({FactKind::Ignored});
  }
  return trial;
}

Run Arena::runOf(const Trial &trial) {
  Reference &own = reference(false);
  std::vector<std::pair<FactList, Sight>> steps;
  for (const Round &round : trial)
    for (auto &[stimulus, sight] : stepsOf(round, own.sensitivity.listens))
      steps.emplace_back(stimulus, own.sights.intern(sight));
  Run run = own.observer.realise(steps);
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
