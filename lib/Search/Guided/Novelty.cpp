#include "Search/Guided/Novelty.h"

#include <bitset>

namespace ambit {
namespace {

/// Each value of so small a range is a coarse feature.
constexpr uint64_t NarrowRange = 32;
/// In a variable with more scalars, it does not count where a value stands.
constexpr uint32_t SmallVariable = 32;
/// Pairs are of one of the first features that have changed, and one of the first of all.
constexpr size_t MaxChanged = 8, MaxPaired = 96;

enum FeatureKind : uint64_t { Active, Fired, Head, Deadline, FirstVariable };

/// A number below 128 for the sign and the length in bits, with the bounds apart.
uint64_t magnitudeOf(int64_t value, Interval range) {
  if (value == range.low || value == range.high)
    return value == range.low ? 126 : 127;
  return 2 * std::bit_width(static_cast<uint64_t>(std::abs(value))) + (value < 0);
}

} // namespace

uint64_t Features::hash(uint64_t kind, uint64_t value) {
  uint64_t mixed = (kind + 1) * 0x9E3779B97F4A7C15 + value;
  mixed = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9;
  return mixed ^ mixed >> 32;
}

void FeatureReader::read(TransitionSystem &system, Facts step, Config config, Features &features) {
  auto &[coarse, fine, states] = features;
  coarse.clear();
  fine.clear();
  states = system.inspector().activeStates(config);
  for (StateId state : states)
    coarse.push_back(Features::hash(Active, state.index));
  heads.clear();
  system.modules().addWaitingHeads(config, heads);
  for (const WaitingHead &head : heads)
    coarse.push_back(Features::hash(Head, head.queue * 65537 + head.interaction.index));

  std::bitset<128> kinds;
  for (const auto &[instance, variable, index, count, range, value] : reader.read(system, config)) {
    uint64_t whole = FirstVariable + (uint64_t{instance} << 48 | uint64_t{variable.index} << 20);
    bool isNarrow = range.size() <= NarrowRange;
    uint64_t kind = isNarrow ? value - range.low : magnitudeOf(value, range);
    if (count <= SmallVariable) {
      coarse.push_back(Features::hash(whole + index, kind));
      if (!isNarrow)
        fine.push_back(Features::hash(~(whole + index), value));
      continue;
    }
    if (index == 0 || fine.empty()) {
      kinds.reset();
      fine.push_back(whole);
    }
    fine.back() = Features::hash(fine.back(), value);
    if (!kinds[kind])
      coarse.push_back(Features::hash(whole, kind));
    kinds.set(kind);
  }

  if (std::optional<int64_t> deadline = system.timing().nextDeadline(config)) {
    coarse.push_back(Features::hash(Deadline, *deadline == 1));
    fine.push_back(Features::hash(Deadline, *deadline + 1));
  }
  for (const Fact &fired : factsOf(step, FactKind::Fired))
    coarse.push_back(Features::hash(Fired, fired.id));
}

bool NoveltyTable::add(uint64_t feature) {
  auto bit = seen[feature & (seen.size() - 1)];
  bool isNew = !bit;
  bit = true;
  return isNew;
}

Novelty NoveltyTable::add(const Features &features, const Features &before) {
  Novelty novelty = Novelty::None;
  auto note = [&](uint64_t feature, Novelty kind) {
    if (add(feature))
      novelty = std::min(novelty, kind);
  };
  size_t changed = 0;
  for (auto [position, feature] : llvm::enumerate(features.coarse)) {
    note(feature, Novelty::NewFeature);
    bool isKept = position < before.coarse.size() && before.coarse[position] == feature;
    if (isKept || changed == MaxChanged || llvm::is_contained(before.coarse, feature))
      continue;
    ++changed;
    for (uint64_t other : llvm::ArrayRef(features.coarse).take_front(MaxPaired))
      note(feature + other, Novelty::NewPair);
  }
  for (uint64_t feature : features.fine)
    note(feature, Novelty::NewValue);
  return novelty;
}

} // namespace ambit
