#include "Semantics/Modules/World.h"

#include "Semantics/TransitionSystem.h"

#include <array>

namespace ambit {
namespace {

/// The structure and the root seldom change, so the first half takes more.
std::array<llvm::ArrayRef<uint32_t>, 2> halvesOf(const World &world) {
  llvm::ArrayRef<uint32_t> all = world.numbers;
  size_t middle = WorldStore::firstOfSecondHalf(world) + 1;
  return {all.take_front(middle), all.drop_front(middle)};
}

} // namespace

std::shared_ptr<WorldStore> makeWorldStore() { return std::make_shared<WorldStore>(); }

PartId WorldStore::intern(const Part &part) {
  Numbers key = {part.body.index, part.state.index, part.variables,
                 static_cast<uint32_t>(part.queued.size())};
  for (auto [point, message] : part.queued)
    key.append({point, message.index});
  for (auto [transition, copy, earliest, latest] : part.timers)
    key.append({transition.index, copy, earliest, latest});
  return PartId(parts.intern(key));
}

Part WorldStore::operator[](PartId id) const {
  llvm::ArrayRef<uint32_t> key = parts[id.index];
  Part part{BodyId(key[0]), StateId(key[1]), key[2]};
  size_t at = 4;
  for (; part.queued.size() < key[3]; at += 2)
    part.queued.push_back({key[at], MessageId(key[at + 1])});
  for (; at < key.size(); at += 4)
    part.timers.push_back({TransitionId(key[at]), key[at + 1], key[at + 2], key[at + 3]});
  return part;
}

uint32_t WorldStore::intern(Structure structure) {
  llvm::sort(structure.links);
  uint32_t count = structure.instances.size();
  Numbers key = {count};
  for (auto [body, path, parent, number] : structure.instances)
    key.append({body.index, path.index, parent, number});
  for (auto [first, second, isAttachment] : structure.links)
    key.append({first.instance, first.point, second.instance, second.point, isAttachment});
  std::scoped_lock lock(addingStructure);
  uint32_t id = structureKeys.intern(key);
  if (id < structures.size())
    return id;
  structure.ends.resize(count);
  for (uint32_t at = 0; at < count; ++at)
    for (uint32_t above = at; above != Instance::None; above = structure.instances[above].parent)
      structure.ends[above] = at + 1;
  structures.add(std::move(structure));
  return id;
}

MessageId WorldStore::intern(EventId interaction, uint32_t argumentBits) {
  return MessageId(messages.intern({interaction.index, argumentBits}));
}

Word WorldStore::pack(const World &world) {
  auto [first, second] = halvesOf(world);
  Word low = halves.intern(first);
  return low | Word{halves.intern(second)} << 32;
}

Word WorldStore::pack(const World &world, Word before) {
  auto [first, second] = halvesOf(world);
  auto number = [&](llvm::ArrayRef<uint32_t> half, uint32_t old) -> Word {
    return halves.is(old, half) ? old : halves.intern(half);
  };
  Word low = number(first, before);
  return low | number(second, before >> 32) << 32;
}

void WorldStore::unpack(Word packed, World &world) const {
  world.numbers.clear();
  for (uint32_t half : {static_cast<uint32_t>(packed), static_cast<uint32_t>(packed >> 32)})
    llvm::append_range(world.numbers, halves[half]);
}

} // namespace ambit
