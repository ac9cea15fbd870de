// A bounded list of events inside a configuration.
#pragma once

#include "Semantics/Machine.h"

namespace ambit {

/// An event, and where its arguments lie.
struct Signal {
  EventId event;
  BitAddress arguments = 0;
};

/// Unused entries are zero, so equal queues have equal bits.
class PackedQueue {
public:
  PackedQueue() = default;
  /// Room for `capacity` of `events`, each with `extraBits` for the owner's use.
  PackedQueue(Machine &machine, llvm::ArrayRef<EventId> events, unsigned capacity,
              unsigned extraBits);

  unsigned capacity() const { return slots; }
  /// Those that it may hold, sorted.
  const std::vector<EventId> &events() const { return possible; }
  /// Absent past its end.
  EventId eventAt(MemoryView memory, unsigned position) const {
    return EventId(memory.read(eventField(position)) - 1);
  }
  unsigned size(MemoryView memory) const {
    unsigned count = 0;
    while (count < slots && eventAt(memory, count))
      ++count;
    return count;
  }
  BitSpan extra(unsigned position) const {
    return {entry(position).address + eventBits, extraBits};
  }

  /// The queue must have room.
  void insert(Machine &machine, unsigned position, Signal signal) const;
  /// An entry, with its arguments copied to scratch memory.
  Signal peek(Machine &machine, unsigned position) const;
  void erase(Machine &machine, unsigned position) const;
  void clear(Machine &machine) const { machine.clear({start, slots * entryBits}); }

private:
  BitSpan entry(unsigned position) const { return {start + position * entryBits, entryBits}; }
  BitSpan eventField(unsigned position) const { return {entry(position).address, eventBits}; }

  std::vector<EventId> possible;
  BitAddress start = 0;
  unsigned slots = 0;
  unsigned eventBits = 0;
  unsigned extraBits = 0;
  unsigned entryBits = 0;
};

} // namespace ambit
