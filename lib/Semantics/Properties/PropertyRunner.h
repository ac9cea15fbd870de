// The part of a statechart's step that concerns its properties.
#pragma once

#include "Semantics/Statechart/PackedQueue.h"

namespace ambit {

/// Reports the events that properties name as Occurred facts. With a PropertyWatch, it does so only
/// for that property, and keeps the watch's variables.
class PropertyRunner {
public:
  /// The `id` of a Wait fact that ends the time of a property, where time is ignored.
  static constexpr uint32_t Clock = UINT32_MAX;

  PropertyRunner(Machine &machine, const Host &host, const SystemOptions &options);

  void beginStep(Facts stimulus);
  /// For inputs that come together, or for one output.
  void see(llvm::ArrayRef<Signal> signals) {
    if (!mentions.empty())
      seeMentions(signals);
  }
  /// Before anything that happens at the end of that time.
  void elapse(int64_t milliseconds);
  /// For whatever part of the wait the statechart has not passed itself.
  void endWait() {
    if (timeLeft != 0)
      elapse(timeLeft);
  }

  /// Whether the time of the watched property runs.
  bool isTiming(MemoryView memory) const { return timeLeftIn(memory) != 0; }
  /// The milliseconds until the watched property is violated, unless something happens.
  std::optional<int64_t> deadline(MemoryView memory) const {
    return watchesExpectation() && isTiming(memory) ? std::optional(timeLeftIn(memory))
                                                    : std::nullopt;
  }
  bool hasStartedClock() const { return isClockNew; }
  void addTimerChanges(Config target, bool wasStarted, TimerChanges &changes) const;
  /// The inputs that matter to the search even where the statechart ignores them.
  std::vector<EventId> heededInputs() const;
  /// The waits that matter to the search even where no timer runs.
  const std::vector<int64_t> &idleWaits() const { return quietSpells; }

  const std::optional<PropertyWatch> &watch;
  const std::vector<Mention> mentions;
  bool isFollowed(const Mention &mention) const {
    return !watch || watch->property == mention.property;
  }
  bool watchesExpectation() const {
    return watch && machine.model[watch->property].kind == TemporalProperty::Kind::Expect;
  }

private:
  void seeMentions(llvm::ArrayRef<Signal> signals);
  void report(uint32_t mention);
  void follow(uint32_t mention);
  void beginObligation();
  void endObligation();
  void violate(int64_t breach);
  int64_t timeLeftIn(MemoryView memory) const;
  BitSpan placeOf(VariableId variable) const;
  Word get(VariableId variable) const { return machine.read(placeOf(variable)); }
  void set(VariableId variable, Word value) { machine.write(placeOf(variable), value); }

  Machine &machine;
  const Host &host;
  const SystemOptions &options;
  std::vector<CodeId> guards;
  IdVector<EventId, uint8_t> isMentioned;
  std::vector<int64_t> quietSpells;
  /// Of the step's wait.
  int64_t timeLeft = 0;
  bool isClockNew = false;
};

} // namespace ambit
