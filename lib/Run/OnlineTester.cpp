#include "Run/OnlineTester.h"

namespace ambit {

OnlineTester::OnlineTester(Tester &tester, Objective &objective, OnlineOptions options)
    : tester(tester), objective(objective), options(options),
      goals(monitorsOf(objective.monitorParts()), objective.graph(), objective.options()),
      navigator(tester.system, goals, options.seed, objective.graph().budget()),
      refusals(tester.system, options.retries) {
  navigator.bar([this](Config source, Facts step) { return refusals.isGivenUp(source, step); });
}

std::optional<Execution> OnlineTester::nextTest() {
  // The first test needs no plan to begin.
  if (testsBegun != 0 && !nextPlan && phase != Phase::Roaming && !mustStop())
    while (!(nextPlan = planAfresh()) && settle()) {
    }
  if ((testsBegun != 0 && !nextPlan && (!options.steps || isStuck)) || mustStop())
    return std::nullopt;
  ++testsBegun;
  openBefore = navigator.open;
  wasRevised = false;
  memories.clear();
  uint64_t stepsBefore = stepsTaken;
  Execution execution{.run = Run(tester.system.words())};
  bool goesOn = false;
  if (std::optional<Run> plan = std::exchange(nextPlan, std::nullopt)) {
    goesOn = carryOut(*plan, /*isUnderWay=*/false, execution);
  } else {
    goesOn = tester.send(tester.foresee(Stimulus::reset()), execution);
    observeTurn();
  }
  while (goesOn && !mustStop())
    goesOn = goOn(execution);
  isStuck = stepsTaken == stepsBefore && execution.verdict != TestVerdict::Fail;
  execution.run = tester.history().run();

  // A later reply has shown that an earlier, silent choice was not the one that was counted.
  if (wasRevised) {
    navigator.open = openBefore;
    const Run &run = execution.run;
    for (Goals::Memory step = 0, memory = 0; step < run.size(); ++step)
      memory = navigator.cover(memory, step == 0 ? nullptr : run.target(step - 1), run.facts(step),
                               run.target(step));
  }
  return execution;
}

bool OnlineTester::mustStop() {
  bool isOutOfSteps = stepsTaken >= options.steps.value_or(DefaultMaxSteps);
  bool isOutOfTime = objective.graph().budget().exhausted();
  isCutShort = isOutOfTime || (isOutOfSteps && !options.steps);
  return isOutOfSteps || isOutOfTime;
}

bool OnlineTester::goOn(Execution &execution) {
  // Chance alone seldom returns to what lies deep, so now and then everything is covered again.
  if (phase == Phase::Roaming && navigator.mayPlanAgain()) {
    phase = Phase::Revisiting;
    for (uint32_t goal = 0; Objective::Part * part : objective.monitorParts())
      for (uint32_t index = 0; index < part->requirements->size(); ++index, ++goal)
        navigator.open[goal] = part->feasible.empty() || part->feasible[index];
    openBefore = navigator.open;
  }
  while (phase != Phase::Roaming) {
    if (std::optional<Run> plan = planOnward())
      return carryOut(*plan, /*isUnderWay=*/true, execution);
    nextPlan = planAfresh();
    if (nextPlan)
      return false;
    if (settle())
      continue;
    if (!options.steps)
      return false;
    phase = Phase::Roaming;
    navigator.rest();
  }
  return position().depth < goals.maxLength().value_or(UINT64_MAX) && stepAtRandom(execution);
}

Navigator::Position OnlineTester::position() const {
  const History &history = tester.history();
  return {history.knowledge().configs().front().data(), memories[*history.head()],
          history.size() - 1};
}

Navigator::Effort OnlineTester::effort() const {
  using enum Navigator::Effort;
  return phase == Phase::Opening ? Quick : phase == Phase::Settled ? Patient : Rationed;
}

std::optional<Run> OnlineTester::planOnward() {
  return navigator.open.any() ? navigator.planOnward(position(), effort()) : std::nullopt;
}

std::optional<Run> OnlineTester::planAfresh() {
  if (navigator.open.none())
    return std::nullopt;
  std::optional<Run> plan = navigator.planFromStart(effort());
  return plan ? plan : nextWitness();
}

bool OnlineTester::settle() {
  if (navigator.open.none() || phase != Phase::Opening)
    return false;
  phase = Phase::Settled;
  std::unique_ptr<Portfolio> search =
      objective.settle(objective.monitorParts(), navigator.open, Portfolio::Use::Deciding);
  llvm::BitVector beyondReach = navigator.open;
  openBefore.reset(beyondReach.reset(search->ledger.reached()));
  navigator.open = search->ledger.reached();
  for (Run &run : search->witnesses(navigator.open))
    witnesses.emplace_back(std::move(run), 0);
  return true;
}

std::optional<Run> OnlineTester::nextWitness() {
  llvm::SmallVector<uint32_t> met;
  for (; !witnesses.empty(); witnesses.pop_back()) {
    auto &[run, attempts] = witnesses.back();
    size_t needed = 0;
    Goals::Memory memory = 0;
    for (size_t step = 0; step < run.size(); ++step) {
      Config source = step == 0 ? nullptr : run.target(step - 1);
      if (refusals.isGivenUp(source, run.facts(step)))
        break;
      memory = goals.observe(memory, source, run.facts(step), run.target(step), met).value_or(0);
      if (llvm::any_of(met, [&](uint32_t goal) { return navigator.open[goal]; }))
        needed = step + 1;
    }
    run.truncate(needed);
    if (needed != 0 && ++attempts <= options.retries)
      return run;
  }
  return std::nullopt;
}

bool OnlineTester::carryOut(const Run &plan, bool isUnderWay, Execution &execution) {
  auto sourceOf = [&](size_t step) { return step == 0 ? nullptr : plan.target(step - 1); };
  std::vector<Turn> turns = turnsOf(tester.system, plan);
  for (const Turn &turn : llvm::drop_begin(turns, isUnderWay)) {
    if (turn.number != 0 && mustStop())
      return false;
    bool goesOn = tester.follow(turn, execution);
    observeTurn();
    if (!goesOn) {
      refusals.giveUp(sourceOf(turn.number), turn.facts());
      return false;
    }
    llvm::ArrayRef<RunStep> taken = tester.history().latestSteps();
    for (size_t step = turn.begin(); step < turn.end(); ++step, taken = taken.drop_front()) {
      Facts planned = withoutVariantMark(plan.facts(step));
      if (taken.empty() || taken.front().facts != planned ||
          !areSame(taken.front().target.data(), plan.target(step), tester.system.words())) {
        // A wide choice is hardly ever the planned one, which matters only if nothing comes of it.
        size_t open = navigator.open.count();
        if (hasFact(planned, FactKind::Picked) && std::exchange(openAtLastPick, open) != open)
          refusals.noteTaken(sourceOf(step), planned);
        else
          refusals.noteDeclined(sourceOf(step), planned);
        return true;
      }
      refusals.noteTaken(sourceOf(step), planned);
    }
    if (!taken.empty())
      break;
  }
  return true;
}

bool OnlineTester::stepAtRandom(Execution &execution) {
  bool goesOn = false;
  navigator.offerAtRandom(position().config, [&](Facts stimulus) {
    if (isPassive(tester.system, stimulus))
      return false;
    Forecast forecast = tester.foresee(Stimulus::of(stimulus));
    if (forecast.responses.empty() || !forecast.failures.empty() ||
        forecast.responses.front().isIgnored ||
        (!forecast.isInferred &&
         refusals.isGivenUp(position().config, forecast.responses.front().steps.front().facts)))
      return false;
    goesOn = tester.send(std::move(forecast), execution);
    observeTurn();
    return true;
  });
  return goesOn;
}

void OnlineTester::observeTurn() {
  const History &history = tester.history();
  if (!tester.hasAdvanced())
    return;
  llvm::ArrayRef<RunStep> steps = history.steps(), latest = history.latestSteps();
  // The start is no step.
  stepsTaken += latest.size() - memories.empty();
  wasRevised |= history.wasRevised();
  llvm::SmallVector<uint32_t> met;
  for (const RunStep &step : steps.drop_front(memories.size())) {
    std::optional<size_t> previous = history.previous(memories.size());
    Goals::Memory memory = previous ? memories[*previous] : 0;
    Config source = previous ? steps[*previous].target.data() : nullptr;
    bool isBest = latest.begin() <= &step && &step < latest.end();
    memories.push_back(
        isBest ? navigator.cover(memory, source, step.facts, step.target.data())
               : goals.observe(memory, source, step.facts, step.target.data(), met).value_or(0));
  }
}

} // namespace ambit
