// Keeps a statechart's opaque values numbered as IR/Opaque.h describes.
#pragma once

#include "IR/Opaque.h"
#include "Semantics/Statechart/PackedQueue.h"

namespace ambit {

class OpaqueNumbering {
public:
  /// Reserves its part of a configuration. The state variables must have their places.
  OpaqueNumbering(Machine &machine, const PackedQueue &deferred, const PackedQueue &sent);

  int64_t shownValues(MemoryView memory) const { return memory.read(shown); }
  BitSpan counter() const { return shown; }
  /// Of the variables.
  size_t countScalars() const { return variables.size(); }

  /// What the variables and queues hold now.
  std::vector<int64_t> held(const Machine &machine) const;

  /// Fails the step unless a tester can have each reference among an input's arguments.
  void checkArguments(Machine &machine, Signal input) const;
  /// At the end of a step from `source`: gives a reference to each value that its outputs show
  /// first, and numbers the unshown ones in the order that they are held.
  void renumber(Machine &machine, Config source) const;

private:
  /// Their offsets are addresses.
  std::vector<Slot> slotsIn(const Machine &machine, MemoryView memory) const;
  /// The references of that type which are held, as they are stored.
  std::set<int64_t> heldIn(const Machine &machine, MemoryView memory, TypeId type) const;

  std::vector<Slot> variables;
  std::array<const PackedQueue *, 2> queues;
  BitSpan shown;
  /// With several types, a reference that is no longer held might be of any of them. So each type
  /// keeps the last that it has lost, and only that one can be sent.
  std::map<TypeId, BitSpan> retired;
};

} // namespace ambit
