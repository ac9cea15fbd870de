// The global state of a system of modules.
//
// A step changes one or two instances, and each instance has far fewer states than the system. So
// every piece is stored once, and a world is a short list of their numbers.
#pragma once

#include "IR/Harness.h"
#include "Semantics/Modules/Interner.h"

#include <llvm/ADT/SmallVector.h>

namespace ambit {

using Numbers = llvm::SmallVector<uint32_t, 16>;

/// An interaction with its arguments.
using MessageId = Id<struct MessageTag>;
using PartId = Id<struct PartTag>;

struct QueueEntry {
  /// The point that it came through, numbered as in Passage.
  uint32_t point;
  MessageId message;
};

/// Runs while one copy of a delayed transition is enabled.
struct Timer {
  static constexpr uint32_t Never = UINT32_MAX;

  TransitionId transition;
  uint32_t copy;
  /// The milliseconds until it may fire, and until it must.
  uint32_t earliest, latest;
};

/// The state of one instance.
struct Part {
  BodyId body;
  /// The body's own state, if it has no control states. RootState in a part that is left blank.
  StateId state;
  /// Their bits, in WorldStore::bits.
  uint32_t variables = 0;
  /// Queue by queue, each with its head first.
  llvm::SmallVector<QueueEntry, 4> queued;
  llvm::SmallVector<Timer, 1> timers;
};

struct Instance {
  static constexpr uint32_t None = UINT32_MAX;

  BodyId body;
  InstancePathId path;
  uint32_t parent = None;
  /// What the parent's module variables hold to name it.
  uint32_t number = 0;
};

struct Endpoint {
  uint32_t instance = Instance::None;
  uint32_t point = 0;

  explicit operator bool() const { return instance != Instance::None; }
  friend auto operator<=>(const Endpoint &, const Endpoint &) = default;
};

/// Of an attachment, `first` is the parent's point.
struct Link {
  Endpoint first, second;
  bool isAttachment = false;

  friend auto operator<=>(const Link &, const Link &) = default;
};

/// The instances in preorder, children by number, and the links between them.
struct Structure {
  std::vector<Instance> instances;
  std::vector<Link> links;
  /// For each instance, the index after its last descendant.
  std::vector<uint32_t> ends;
};

struct World {
  /// The structure, and then a part for each of its instances.
  Numbers numbers;

  uint32_t structure() const { return numbers[0]; }
  uint32_t size() const { return numbers.size() - 1; }
  PartId operator[](uint32_t instance) const { return PartId(numbers[instance + 1]); }
  void set(uint32_t instance, PartId part) { numbers[instance + 1] = part.index; }
  bool operator==(const World &) const = default;
};

/// Threads may share one, unless it has an `outside`.
class WorldStore {
public:
  PartId intern(const Part &part);
  Part operator[](PartId id) const;
  /// Fills in `ends`.
  uint32_t intern(Structure structure);
  const Structure &structureOf(const World &world) const { return structures[world.structure()]; }

  MessageId intern(EventId interaction, uint32_t argumentBits);
  EventId interactionOf(MessageId id) const { return EventId(messages[id.index][0]); }
  llvm::ArrayRef<uint32_t> argumentsOf(MessageId id) const { return bits[messages[id.index][1]]; }

  /// The numbers of the world's two halves. Halves are few enough to stay in the cache.
  Word pack(const World &world);
  static uint32_t firstOfSecondHalf(const World &world) { return world.numbers.size() / 2; }
  /// Quicker, for a world that has come from `before`.
  Word pack(const World &world, Word before);
  void unpack(Word packed, World &world) const;

  /// Values, in pieces of 32 bits.
  Interner bits;
  Interner wholeWorlds;
  /// Made by the first system that needs it.
  std::shared_ptr<class Outside> outside;

private:
  Interner parts, messages, structureKeys, halves;
  StableList<Structure> structures;
  std::mutex addingStructure;
};

} // namespace ambit
