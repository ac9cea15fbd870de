// Configurations, and lists of the steps that lead to them.
#pragma once

#include "Semantics/Bits.h"
#include "Semantics/Label.h"

namespace ambit {

/// TransitionSystem::words() words, owned by someone else.
using Config = const Word *;
using PackedConfig = llvm::SmallVector<Word, 2>;

/// A buffer of steps. Reusing one allocates nothing.
class Steps {
public:
  explicit Steps(unsigned words) : words(words) {}

  /// Returns the stored copy of `target`, which stays valid until the next step is added.
  Word *add(LabelId label, Config target) {
    if (count == labels.size())
      grow();
    Word *copy = &targets[count * words];
    labels[count++] = label;
    copy[0] = target[0];
    for (unsigned word = 1; word < words; ++word)
      copy[word] = target[word];
    return copy;
  }
  void append(const Steps &others) {
    for (size_t step = 0; step < others.size(); ++step)
      add(others.label(step), others.target(step));
  }
  void relabel(size_t step, LabelId label) { labels[step] = label; }
  void truncate(size_t size) { count = size; }
  void clear() { count = 0; }

  size_t size() const { return count; }
  bool empty() const { return count == 0; }
  LabelId label(size_t step) const { return labels[step]; }
  Config target(size_t step) const { return &targets[step * words]; }
  llvm::ArrayRef<Word> targetWords(size_t step) const { return {target(step), words}; }

private:
  /// Kept apart, so that `add` is small enough to be inlined.
  [[gnu::noinline]] void grow() {
    labels.resize(count * 2 + 16);
    targets.resize(labels.size() * words);
  }

  size_t words;
  size_t count = 0;
  std::vector<LabelId> labels;
  std::vector<Word> targets;
};

/// Distinct steps, numbered in the order that they came. Clearing it takes no time.
class StepSet {
public:
  explicit StepSet(unsigned words) : steps(words), words(words) {}

  void clear() {
    steps.clear();
    ++generation;
  }
  /// Returns the step's number, and whether it is new.
  std::pair<size_t, bool> insert(LabelId label, Config target) {
    if (steps.size() * 2 >= slots.size())
      grow();
    Slot &slot = slotFor(label, target);
    if (slot.generation == generation)
      return {slot.step, false};
    slot = {generation, steps.size()};
    steps.add(label, target);
    return {slot.step, true};
  }

private:
  struct Slot {
    uint64_t generation = 0;
    size_t step = 0;
  };

  Slot &slotFor(LabelId label, Config target) {
    Word hash = label.index;
    for (unsigned word = 0; word < words; ++word)
      hash = (std::rotl(hash, 29) ^ target[word]) * 0x9E3779B97F4A7C15;
    for (size_t at = hash >> shift;; at = (at + 1) & (slots.size() - 1))
      if (Slot &slot = slots[at];
          slot.generation != generation ||
          (steps.label(slot.step) == label && areSame(steps.target(slot.step), target, words)))
        return slot;
  }
  [[gnu::noinline]] void grow() {
    slots.assign(std::max<size_t>(slots.size() * 2, 128), {});
    shift = WordBits - std::countr_zero(slots.size());
    for (size_t step = 0; step < steps.size(); ++step)
      slotFor(steps.label(step), steps.target(step)) = {generation, step};
  }

  Steps steps;
  unsigned words;
  unsigned shift = 0;
  uint64_t generation = 1;
  std::vector<Slot> slots;
};

} // namespace ambit
