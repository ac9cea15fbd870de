#include "Mutation/JointStimuli.h"

namespace ambit {
namespace {

constexpr size_t MaxInputSets = 1 << 12;

FactList waitingFor(int64_t milliseconds) { return {{FactKind::Wait, 0, milliseconds}}; }

} // namespace

JointStimuli::JointStimuli(llvm::ArrayRef<Side> given, PartialWaits chooser)
    : sides(given), waits(std::move(chooser)) {
  Stimuli free;
  std::set<FactList> all;
  std::set<int64_t> longestWaits;
  for (const auto &[observer, knowledge, openings] : sides) {
    free.add(openings.free);
    all.insert(openings.listed.begin(), openings.listed.end());
    longestWaits.insert(openings.longestWaits.begin(), openings.longestWaits.end());
    if (openings.deadline)
      deadline = std::min(*openings.deadline, deadline.value_or(INT64_MAX));
    if (openings.earliest)
      earliest = std::min(*openings.earliest, earliest.value_or(INT64_MAX));
  }
  size_t sets = 0;
  hasAllSets = free.forEachSetOfInputs([&](Facts inputs) {
    all.emplace(inputs);
    return inputs.size() < 2 || ++sets < MaxInputSets;
  });
  // A mutant may take inputs together where no test of the model can send them so.
  if (!allowsSimultaneousInputs(sides.front().observer.model()))
    std::erase_if(all, [](const FactList &stimulus) {
      return llvm::hasNItemsOrMore(factsOf(stimulus, FactKind::Input), 2);
    });
  if (deadline) {
    // Waiting past a deadline of either side would hide when it fell.
    std::erase_if(all, [&](const FactList &stimulus) { return waitOf(stimulus) > *deadline; });
    all.insert(waitingFor(*deadline));
    waits.begin(*deadline);
  }
  // A wait that only some configurations take puts their clocks apart. The shortest one is tried.
  takeSameWaits = longestWaits.size() < 2;
  if (!takeSameWaits)
    all.insert(waitingFor(*longestWaits.begin() + 1));
  std::ranges::set_difference(all, sides.front().openings.cutOff, std::back_inserter(stimuli));
  // The plainest come first, and a step without an input is the last resort.
  llvm::stable_sort(stimuli, [](const FactList &a, const FactList &b) {
    return std::pair(a.empty(), a.size()) < std::pair(b.empty(), b.size());
  });
}

void JointStimuli::avoidSharedWindows() {
  if (llvm::all_of(sides, [&](const Side &side) { return side.openings.earliest == earliest; }))
    earliest.reset();
}

std::optional<FactList> JointStimuli::next() {
  if (taken == stimuli.size() && !std::exchange(hasPartialWaits, true)) {
    std::set<int64_t> lengths(waits.waits().begin(), waits.waits().end());
    // Once a window is open, this goes through it a millisecond at a time.
    if (earliest)
      lengths.insert(*earliest);
    for (int64_t wait : lengths)
      if (!llvm::is_contained(stimuli, waitingFor(wait)))
        stimuli.push_back(waitingFor(wait));
  }
  return taken < stimuli.size() ? std::optional(stimuli[taken++]) : std::nullopt;
}

void JointStimuli::noteTried(Facts stimulus) {
  if (deadline.value_or(0) <= 1 || hasPartialWaits)
    return;
  // Timers overlap also where one side restarts its own and the other does not. But outcomes that a
  // tester can tell apart go on separately.
  std::map<std::set<EventId>, TimerChanges> byOutputs;
  for (const Side &side : sides)
    side.observer.forEachTimerChange(side.knowledge, stimulus,
                                     [&](Facts step, const TimerChanges &changes) {
                                       std::set<EventId> outputs;
                                       for (const Fact &output : factsOf(step, FactKind::Output))
                                         outputs.insert(output.event());
                                       byOutputs[outputs].started.append(changes.started);
                                       byOutputs[outputs].kept.append(changes.kept);
                                     });
  for (const TimerChanges &changes : llvm::make_second_range(byOutputs))
    waits.add(changes);
}

bool JointStimuli::areEnough() const {
  // Waits of one millisecond add up to any other.
  return hasAllSets && takeSameWaits &&
         (!waits.leavesOrdersUntried() || llvm::is_contained(stimuli, waitingFor(1)));
}

} // namespace ambit
