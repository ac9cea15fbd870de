#include "Search/Guided/StepSampler.h"

namespace ambit {
namespace {

constexpr size_t MaxScratchLabels = 50'000;
/// An input with so few choices of arguments is tried with each.
constexpr double FewArguments = 12;
constexpr size_t CasesPerInput = 12;
constexpr unsigned DrawsToReenact = 3;
/// The complete solver gets one part in so many of the work, and this much to begin with.
constexpr Work SolverParts = 3, SolverCredit = secondsOfWork(0.05);

SystemOptions withinBounds(SystemOptions options) {
  options.boundsEveryStep = true;
  return options;
}

/// Without the fact by which a table numbers a fault, or a graph marks a variant.
Facts withoutMark(Facts step) {
  return step.drop_back(!step.empty() && (step.back().kind == FactKind::Fault ||
                                          step.back().kind == FactKind::Variant));
}

} // namespace

Likeness likenessOf(Facts step, Facts original) {
  auto behaviour = [](Facts facts) {
    return llvm::make_filter_range(facts, [](const Fact &fact) {
      return !fact.isFreeValue() && fact.kind != FactKind::OutputArgument &&
             fact.kind != FactKind::Value && fact.kind != FactKind::Seen &&
             fact.kind != FactKind::Wait;
    });
  };
  if (llvm::equal(behaviour(step), behaviour(original)))
    return Likeness::SameButForValues;
  bool firesAsMuch =
      !hasFact(step, FactKind::Fault) &&
      hasFact(step, FactKind::Ignored) == hasFact(original, FactKind::Ignored) &&
      llvm::equal(factsOf(step, FactKind::Input), factsOf(original, FactKind::Input)) &&
      hasFact(step, FactKind::Wait) == hasFact(original, FactKind::Wait) &&
      llvm::all_of(factsOf(original, FactKind::Fired),
                   [&](const Fact &fired) { return llvm::is_contained(step, fired); });
  return firesAsMuch ? Likeness::FiresAsMuch : Likeness::None;
}

std::optional<LabelId> confirmStep(TransitionSystem &system, Config source, Facts step,
                                   Config target) {
  Steps outcomes(system.words());
  system.step(source, stimulusOf(step), outcomes);
  bool faults = hasFact(step, FactKind::Fault);
  for (size_t at = 0; at < outcomes.size(); ++at)
    if (LabelId label = outcomes.label(at);
        withoutMark(system.labels()[label]) == withoutMark(step) &&
        (faults ? system.labels().fault(label) != nullptr
                : areSame(outcomes.target(at), target, system.words())))
      return label;
  return std::nullopt;
}

StepSampler::StepSampler(const TransitionSystem &original, uint64_t seed)
    : random(seed), options(withinBounds(original.options())),
      scratch(makeSystem(original.model(), options)), picker(original.model(), random),
      splitter(original.model(), options.budget, gaps), invitation(original.words()),
      tried(original.words()) {}

void StepSampler::releaseLabels() {
  if (scratch->labels().size() <= MaxScratchLabels + scratch->model().transitions.size())
    return;
  pastWork += scratch->work();
  scratch = makeSystem(scratch->model(), options);
}

void StepSampler::invite(Config config) {
  invitation.clear();
  scratch->invite(config, invitation);
  picker.turnTo(*scratch, config);
  pastWork += 4 + invitation.inputs.size() / 2 + invitation.steps.size();
}

void StepSampler::sampleCases(Valuation first, size_t maxCases, bool isThorough,
                              llvm::function_ref<size_t(Trace &)> run) {
  isThorough &= mayAskSolver && splitter.workOfSolver() <= SolverCredit + work() / SolverParts;
  splitter.sampleCases(std::move(first), {maxCases, isThorough, isSought}, random, run);
}

void StepSampler::addCases(Config config, Facts stimulus, bool isThorough, Steps &steps,
                           llvm::function_ref<bool()> isEnough) {
  Valuation values;
  Trace::addValues(stimulus, 0, values);
  sampleCases(std::move(values), CasesPerInput, isThorough, [&](Trace &trace) {
    if (!isEnough())
      scratch->step(config, stimulus, steps, &trace);
    return isEnough() ? trace.path().size() : 0;
  });
}

void StepSampler::addSteps(Config config, Facts shape, bool isThorough, Steps &steps) {
  using enum StimulusPicker::Values;
  if (double count = picker.countArguments(shape); count <= FewArguments) {
    size_t first = steps.size();
    for (uint64_t number = 0; number < count; ++number)
      scratch->step(config, picker.withArguments(shape, number), steps);
    bool hasOtherValues = false;
    for (size_t at = first; at < steps.size(); ++at)
      for (FactKind kind : {FactKind::Sensor, FactKind::Picked})
        hasOtherValues |= hasFact(stimulusOf(facts(steps.label(at))), kind);
    if (!hasOtherValues)
      return;
  } else {
    scratch->step(config, picker.withValues(shape, Lowest), steps);
  }
  // From the highest values, each guard that refuses them leads to the most that it lets through.
  addCases(config, picker.withValues(shape, Highest), /*isThorough=*/false, steps);
  addCases(config, picker.withValues(shape, Varied), isThorough, steps);
}

void StepSampler::sample(Config config, bool isThorough, Steps &steps) {
  invite(config);
  for (size_t at = 0; at < invitation.steps.size(); ++at)
    steps.add(invitation.steps.label(at), invitation.steps.target(at));
  for (const FactList &shape : picker.shapes(invitation))
    addSteps(config, shape, isThorough, steps);
}

Steps StepSampler::sampleOneOfEach(Config config) {
  Steps all(scratch->words()), chosen(scratch->words());
  sample(config, /*isThorough=*/true, all);
  std::map<FactList, std::vector<size_t>> alike;
  for (size_t at = 0; at < all.size(); ++at)
    if (Facts step = facts(all.label(at)); invitation.deadlines.empty() || waitOf(step) == 0 ||
                                           waitOf(step) == picker.firstWait(invitation))
      alike[shapeOf(step)].push_back(at);
  for (const std::vector<size_t> &steps : llvm::make_second_range(alike)) {
    size_t at = random.pick(steps);
    chosen.add(all.label(at), all.target(at));
  }
  return chosen;
}

bool StepSampler::isInvited(Facts stimulus) const {
  if (hasFact(stimulus, FactKind::Wait))
    return !invitation.deadlines.empty();
  if (!hasFact(stimulus, FactKind::Input))
    return invitation.takesEmptyStep;
  return llvm::all_of(factsOf(stimulus, FactKind::Input), [&](const Fact &input) {
    return llvm::is_contained(invitation.inputs, input.event());
  });
}

std::optional<StepSampler::Step> StepSampler::reenact(Config config, Facts original, Facts guess) {
  invite(config);
  FactList stimulus(stimulusOf(original));
  bool isOpen = isInvited(stimulus);
  Steps &candidates = isOpen ? tried : invitation.steps;
  std::pair<Likeness, bool> best(Likeness::None, false);
  size_t bestAt = 0, seen = 0;
  auto isFound = [&] {
    for (; seen < candidates.size(); ++seen) {
      Facts step = facts(candidates.label(seen));
      std::pair merit(likenessOf(step, original), stimulusOf(step) == stimulusOf(original));
      if (merit.first != Likeness::None && merit > best)
        std::tie(best, bestAt) = std::pair(merit, seen);
    }
    return best.first == Likeness::SameButForValues;
  };
  auto attempt = [&](Facts given) {
    scratch->step(config, given, tried);
    return isFound();
  };
  auto search = [&] {
    tried.clear();
    // A wait for a deadline is still one, whenever that deadline now is.
    auto wait = std::ranges::find(stimulus, FactKind::Wait, &Fact::kind);
    if (wait != stimulus.end() && hasFact(original, FactKind::Fired)) {
      int64_t own = std::exchange(wait->value, picker.firstWait(invitation));
      if (own != wait->value && attempt(stimulus))
        return;
      wait->value = own;
    }
    if (attempt(stimulus) || llvm::none_of(stimulus, std::mem_fn(&Fact::isFreeValue)) ||
        (!guess.empty() && attempt(guess)))
      return;
    // The solver keeps near the original values, which the steps that follow may rely on.
    addCases(config, stimulus, /*isThorough=*/false, tried, isFound);
    for (unsigned draw = 0; draw < DrawsToReenact && !isFound(); ++draw)
      attempt(picker.withValues(stimulus, StimulusPicker::Values::Varied));
  };
  if (isOpen)
    search();
  isFound();
  if (best.first == Likeness::None)
    return std::nullopt;
  return Step{candidates.label(bestAt), candidates.target(bestAt)};
}

FactList StepSampler::extrapolate(Config config, Facts earlier, Facts later) {
  FactList next(stimulusOf(later));
  if (stimulusOf(earlier).size() != next.size())
    return {};
  picker.turnTo(*scratch, config);
  bool fits = true;
  picker.forEachArgument(next, [&](size_t at, Interval range) {
    next[at].value += later[at].value - earlier[at].value;
    fits &= range.contains(next[at].value);
  });
  return fits ? next : FactList();
}

StepSampler::Step StepSampler::lessen(Config config, Step step) {
  Facts original = facts(step.label);
  Steps outcomes(scratch->words());
  auto adopts = [&](size_t at, int64_t value) {
    FactList stimulus(stimulusOf(facts(step.label)));
    if (std::exchange(stimulus[at].value, value) == value)
      return true;
    outcomes.clear();
    scratch->step(config, stimulus, outcomes);
    for (size_t each = 0; each < outcomes.size(); ++each)
      if (likenessOf(facts(outcomes.label(each)), original) != Likeness::None) {
        step = {outcomes.label(each), tried.add(outcomes.label(each), outcomes.target(each))};
        return true;
      }
    return false;
  };
  picker.forEachArgument(original, [&](size_t at, Interval range) {
    if (!adopts(at, range.initial()) && range.contains(range.initial() + 1))
      adopts(at, range.initial() + 1);
  });
  return step;
}

} // namespace ambit
