#include "Search/Guided/StimulusPicker.h"

#include "IR/Opaque.h"
#include "Semantics/Symbolic/CaseSplitter.h"

#include <cmath>

namespace ambit {
namespace {

constexpr size_t MaxPickedLandmarks = 1024;
/// Of so few inputs, every set is tried.
constexpr size_t FewInputs = 4;
constexpr size_t SampledSets = 6, SampledDeadlines = 3, SampledRaces = 2;
/// A wait is at most so many times as long as the first deadline, which may come round again and
/// again during it.
constexpr int64_t MaxWaitRatio = 4096;

FactList waiting(int64_t milliseconds) { return {{FactKind::Wait, 0, milliseconds}}; }

FactList sending(llvm::ArrayRef<EventId> inputs) {
  FactList shape;
  for (EventId input : inputs)
    shape.push_back({FactKind::Input, input.index});
  return shape;
}

} // namespace

StimulusPicker::StimulusPicker(const Model &model, Random &random)
    : random(random), layout(model), landmarks(landmarksOf(model, MaxPickedLandmarks)) {
  llvm::sort(landmarks);
  for (VariableId id : model.variables.ids())
    if (model[id].storage == Storage::Sensor)
      for (const Slot &slot : layout.slots(model[id].type))
        sensors.emplace_back(id, slot.encoding.values);

  llvm::append_range(delays, constantDelaysOf(model));
  for (const Transition &transition : model.transitions)
    for (const EventPatterns &patterns : transition.trigger) {
      std::set<EventId> inputs;
      for (const EventPattern &pattern : patterns)
        if (patterns.size() > 1 && model[pattern.event].kind == EventKind::Input)
          inputs.insert(pattern.event);
      if (inputs.size() > 1)
        conjunctions.emplace(inputs.begin(), inputs.end());
    }
}

void StimulusPicker::turnTo(TransitionSystem &owner, Config next) {
  system = &owner;
  config.assign(next, next + owner.words());
  stored.reset();
}

llvm::ArrayRef<ScalarReader::Scalar> StimulusPicker::storedValues() {
  return stored ? *stored : stored.emplace(reader.read(*system, config.data()));
}

/// The result may lie outside the range.
int64_t StimulusPicker::pickLikely(Interval range) {
  int64_t offset = random.chance(0.6) ? 0 : random.chance(0.5) ? 1 : -1;
  switch (random.below(6)) {
  case 0: return range.low + std::abs(offset);
  case 1: return range.high - std::abs(offset);
  case 2: {
    auto first = llvm::lower_bound(landmarks, range.low);
    auto last = llvm::upper_bound(landmarks, range.high);
    return (first == last ? 0 : first[random.below(last - first)]) + offset;
  }
  case 3: {
    // Each order of magnitude is as likely as another.
    auto magnitude = static_cast<int64_t>(std::pow(range.size(), random.unit())) - 1;
    return range.initial() + (range.low < 0 && random.chance(0.5) ? -magnitude : magnitude);
  }
  default:
    constexpr unsigned MaxLooks = 4;
    for (unsigned look = 1; !storedValues().empty(); ++look)
      if (const ScalarReader::Scalar &scalar = random.pick(storedValues());
          look == MaxLooks || (scalar.range.high == range.high && range.contains(scalar.value)))
        return scalar.value + offset;
    return range.low - 1;
  }
}

int64_t StimulusPicker::pick(Interval range, Values values) {
  if (values != Values::Varied)
    return values == Values::Lowest ? range.low : range.high;
  constexpr uint64_t FewValues = 4;
  if (range.size() > FewValues && random.chance(0.6))
    if (int64_t likely = pickLikely(range); range.contains(likely))
      return likely;
  return random.between(range.low, range.high);
}

Interval StimulusPicker::rangeOf(const Slot &argument) const {
  return argument.opaque
             ? Interval{NeverIssued, system ? system->inspector().shownValues(config.data()) : 0}
             : argument.encoding.values;
}

/// Mostly one that the model holds, since all others do much the same.
int64_t StimulusPicker::pickReference(Values values) {
  Interval all{NeverIssued, system->inspector().shownValues(config.data())};
  std::vector<int64_t> held;
  if (values == Values::Varied && random.chance(0.7))
    for (const ScalarReader::Scalar &scalar : storedValues())
      if (std::optional<int64_t> reference = referenceOf(scalar.value);
          reference && scalar.range.low == OpaqueValues.low && all.contains(*reference))
        held.push_back(*reference);
  return held.empty() ? pick(all, values) : random.pick(held);
}

FactList StimulusPicker::withValues(Facts shape, Values values) {
  FactList stimulus;
  for (const Fact &fact : stimulusOf(shape)) {
    if (fact.kind == FactKind::Input || fact.kind == FactKind::Wait)
      stimulus.push_back(fact);
    if (fact.kind == FactKind::Input)
      for (const Slot &slot : layout.argumentSlots(fact.event()))
        stimulus.push_back({FactKind::InputArgument, 0,
                            slot.opaque ? pickReference(values) : pick(rangeOf(slot), values)});
  }
  for (auto [sensor, range] : sensors)
    stimulus.push_back({FactKind::Sensor, sensor.index, pick(range, values)});
  return stimulus;
}

void StimulusPicker::forEachArgument(Facts step,
                                     llvm::function_ref<void(size_t, Interval)> visit) const {
  for (auto [at, fact] : llvm::enumerate(stimulusOf(step)))
    if (fact.kind == FactKind::Input)
      for (auto [scalar, slot] : llvm::enumerate(layout.argumentSlots(fact.event())))
        visit(at + 1 + scalar, rangeOf(slot));
}

double StimulusPicker::countArguments(Facts shape) const {
  double count = 1;
  for (const Fact &input : factsOf(shape, FactKind::Input))
    for (const Slot &slot : layout.argumentSlots(input.event()))
      count *= rangeOf(slot).size();
  return count;
}

FactList StimulusPicker::withArguments(Facts shape, uint64_t number) const {
  FactList stimulus;
  for (const Fact &fact : shape) {
    stimulus.push_back(fact);
    if (fact.kind == FactKind::Input)
      for (const Slot &slot : layout.argumentSlots(fact.event())) {
        Interval range = rangeOf(slot);
        auto offset = static_cast<int64_t>(number % range.size());
        stimulus.push_back({FactKind::InputArgument, 0, range.low + offset});
        number /= range.size();
      }
  }
  return stimulus;
}

FactList StimulusPicker::anySet(llvm::ArrayRef<EventId> inputs) {
  double share = random.chance(0.7) ? 2.0 / inputs.size() : random.unit();
  EventId certain = random.pick(inputs);
  std::vector<EventId> chosen;
  llvm::copy_if(inputs, std::back_inserter(chosen),
                [&](EventId input) { return input == certain || random.chance(share); });
  return sending(chosen);
}

void StimulusPicker::addSets(llvm::ArrayRef<EventId> inputs, std::vector<FactList> &shapes) {
  if (inputs.size() <= FewInputs) {
    for (unsigned set = 1; set < 1U << inputs.size(); ++set) {
      std::vector<EventId> chosen;
      for (auto [bit, input] : llvm::enumerate(inputs))
        if (set >> bit & 1)
          chosen.push_back(input);
      if (chosen.size() > 1)
        shapes.push_back(sending(chosen));
    }
    return;
  }
  for (const std::vector<EventId> &needed : conjunctions)
    if (std::ranges::includes(inputs, needed))
      shapes.push_back(sending(needed));
  for (size_t count = 0; count < SampledSets; ++count)
    shapes.push_back(anySet(inputs));
}

int64_t StimulusPicker::allowed(const Invitation &invitation, int64_t wait) const {
  return system->options().avoidsOpenWindows ? waitPastWindows(invitation.windows, wait) : wait;
}

void StimulusPicker::addWaits(const Invitation &invitation, std::vector<FactList> &shapes) {
  llvm::ArrayRef<int64_t> deadlines = invitation.deadlines;
  int64_t first = deadlines.front();
  std::vector<int64_t> waits = {firstWait(invitation)};
  auto add = [&](int64_t wait) {
    wait = allowed(invitation, wait);
    // A longer wait could end in a window that is not yet running.
    if (system->timing().hasWindows() && system->options().avoidsOpenWindows &&
        wait > waits.front())
      return;
    if (wait > 0 && wait / MaxWaitRatio <= first && !llvm::is_contained(waits, wait))
      waits.push_back(wait);
  };
  // Stopping just short of a deadline leaves it for a step of its own, in which a test times it.
  add(first - 1);
  for (Interval window : invitation.windows)
    if (window.low <= first) {
      add(window.low - 1);
      add(window.low);
    }
  for (size_t count = 0; count < SampledDeadlines && deadlines.size() > 1; ++count)
    add(random.pick(deadlines.drop_front()) - 1);
  // A timer that is started after such a wait expires with a running one, or just beside it.
  for (size_t count = 0; count < SampledRaces && !delays.empty(); ++count)
    if (int64_t wait = random.pick(deadlines) - random.pick(delays) + random.between(-1, 1);
        wait < first)
      add(wait);
  if (random.chance(0.5))
    add(random.between(1, first));
  for (int64_t wait : waits)
    shapes.push_back(waiting(wait));
}

std::vector<FactList> StimulusPicker::shapes(const Invitation &invitation) {
  std::vector<FactList> all;
  all.reserve(invitation.inputs.size());
  for (EventId input : invitation.inputs)
    all.push_back(sending(input));
  addSets(invitation.simultaneous(), all);
  if (invitation.needsEmptyStep())
    all.emplace_back();
  if (!invitation.deadlines.empty())
    addWaits(invitation, all);
  return all;
}

int64_t StimulusPicker::anyWait(llvm::ArrayRef<int64_t> deadlines) {
  int64_t first = deadlines.front();
  switch (random.below(8)) {
  case 0: return std::max<int64_t>(first - 1, 1);
  case 1:
  case 2: return random.between(1, first);
  case 3: return random.between(first, std::min<int64_t>(2 * first, INT32_MAX));
  default: return first;
  }
}

size_t StimulusPicker::countShapes(const Invitation &invitation) {
  return invitation.inputs.size() + !invitation.deadlines.empty() + invitation.needsEmptyStep();
}

FactList StimulusPicker::anyShape(const Invitation &invitation) {
  size_t choice = random.below(countShapes(invitation));
  if (choice < invitation.inputs.size())
    return invitation.simultaneous().size() > 1 && random.chance(0.5)
               ? anySet(invitation.simultaneous())
               : sending(invitation.inputs[choice]);
  if (choice == invitation.inputs.size() && !invitation.deadlines.empty())
    return waiting(anyWait(invitation.deadlines));
  return {};
}

} // namespace ambit
