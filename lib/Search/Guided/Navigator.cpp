#include "Search/Guided/Navigator.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Rationed planning may cost this much, and this much more for each step that is taken.
constexpr Work FirstRation = secondsOfWork(0.15), RationPerStep = 10;
constexpr Work LeastRation = 50'000;
constexpr uint64_t StepsAfterFailure = 64;
constexpr unsigned SecondLevel = 3, PatientLevel = 4;
constexpr size_t MostAims = 16, SecondAims = 2;
constexpr size_t DrawsPerChoice = 4;

} // namespace

Navigator::Navigator(TransitionSystem &system, Goals &goals, uint64_t seed, const Budget &budget)
    : open(goals.size(), true), system(system), pathfinder(system, goals, seed, budget),
      agenda(pathfinder), picker(system.model(), pathfinder.sampler.random),
      invitation(system.words()), freeWork(FirstRation) {}

Goals::Memory Navigator::cover(Goals::Memory memory, Config source, Facts step, Config target) {
  ++steps;
  memory = pathfinder.goals.observe(memory, source, step, target, met).value_or(0);
  for (uint32_t goal : met)
    open.reset(goal);
  return memory;
}

bool Navigator::mayPlanAgain() const {
  return (!hasFailed || steps >= stepsAtLastFailure + StepsAfterFailure) &&
         pathfinder.work() + leastSaved < freeWork + RationPerStep * steps;
}

void Navigator::rest() {
  hasFailed = true;
  stepsAtLastFailure = steps;
  if (std::exchange(leastSaved, LeastRation) == 0)
    freeWork = pathfinder.work();
}

Pathfinder::Outcome Navigator::search(VisitId from, Effort effort) {
  pathfinder.wanted = open;
  pathfinder.workLimit =
      effort == Effort::Rationed ? freeWork + RationPerStep * steps : EndlessWork;
  // An aim that has failed is left out for as long as others succeed.
  if (hasFailed || effort == Effort::Patient)
    agenda.restart(effort == Effort::Patient ? PatientLevel : 0);
  llvm::SaveAndRestore solver(pathfinder.sampler.mayAskSolver, effort != Effort::Quick);
  Pathfinder::Outcome outcome = agenda.goOn(from, MostAims);
  if (!outcome.found && !outcome.ending && effort == Effort::Quick) {
    agenda.restart(SecondLevel);
    outcome = agenda.goOn(from, SecondAims);
    agenda.restart(0);
  }
  hasFailed = !outcome.found;
  stepsAtLastFailure = steps;
  return outcome;
}

std::optional<Run> Navigator::planOnward(Position from, Effort effort) {
  pathfinder.forgetRuns();
  pathfinder.isUnderWay = true;
  VisitId root = pathfinder.kept.add(
      {.memory = from.memory, .depth = static_cast<uint32_t>(from.depth)}, from.config);
  auto [found, ending, nearest, isAtAim] = search(root, effort);
  found = found || effort == Effort::Rationed ? found : ending;
  return found ? std::optional(pathfinder.kept.runTo(found)) : std::nullopt;
}

std::optional<Run> Navigator::planFromStart(Effort effort) {
  pathfinder.forgetRuns();
  pathfinder.isUnderWay = false;
  for (VisitId start : pathfinder.addStarts()) {
    if (pathfinder.isBarred && pathfinder.isBarred(nullptr, pathfinder.kept[start].facts))
      continue;
    if (auto [found, ending, nearest, isAtAim] = search(start, effort); found || ending)
      return pathfinder.kept.runTo(found ? found : ending);
  }
  return std::nullopt;
}

bool Navigator::offerAtRandom(Config given, llvm::function_ref<bool(Facts)> take) {
  PackedConfig config(given, given + system.words());
  invitation.clear();
  system.invite(config.data(), invitation);
  picker.turnTo(system, config.data());
  size_t listed = invitation.steps.size();
  size_t choices = listed + StimulusPicker::countShapes(invitation);
  auto takeStep = [&](const LabelTable &labels, LabelId label) {
    const Fault *fault = labels.fault(label);
    return !labels.isIgnored(label) && !(fault && fault->isDisabled()) &&
           take(stimulusOf(labels[label]));
  };
  for (size_t draw = 0; draw < DrawsPerChoice * choices; ++draw)
    if (size_t choice = random().below(choices);
        choice < listed
            ? takeStep(system.labels(), invitation.steps.label(choice))
            : take(picker.withValues(picker.anyShape(invitation), StimulusPicker::Values::Varied)))
      return true;

  // Whatever can still happen needs values that chance does not hit.
  Steps solved = sampleOneOfEach(config.data());
  size_t shift = random().below(solved.size());
  for (size_t at = 0; at < solved.size(); ++at)
    if (takeStep(system.labels(), solved.label((at + shift) % solved.size())))
      return true;
  return false;
}

Steps Navigator::sampleOneOfEach(Config config) {
  StepSampler &sampler = pathfinder.sampler;
  Work before = sampler.work();
  sampler.releaseLabels();
  Steps sample = sampler.sampleOneOfEach(config), confirmed(system.words());
  freeWork += sampler.work() - before;
  for (size_t at = 0; at < sample.size(); ++at)
    if (auto label =
            confirmStep(system, config, sampler.facts(sample.label(at)), sample.target(at)))
      confirmed.add(*label, sample.target(at));
  return confirmed;
}

} // namespace ambit
