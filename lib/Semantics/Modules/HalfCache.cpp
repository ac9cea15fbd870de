#include "Semantics/Modules/HalfCache.h"

namespace ambit {
namespace {

constexpr size_t MaxCachedMoves = 1 << 19;

uint32_t halfNumber(Word config, unsigned side) { return config >> 32 * side; }

} // namespace

inline const HalfCache::Half &HalfCache::halfOf(Word config, unsigned side, uint32_t structure) {
  uint32_t number = halfNumber(config, side);
  if (number >= halves[side].size())
    halves[side].resize(size_t{number} * 3 / 2 + 1);
  Half &half = halves[side][number];
  // The first half has the structure in it.
  if (side == 0 ? half.structure == None : half.structure != structure)
    half = findMoves(config, side);
  return half;
}

bool HalfCache::addSteps(Word config, Steps &steps) {
  if (moves.size() + deliveries.size() > MaxCachedMoves)
    makeRoom();
  if (!isWorthKeeping)
    return false;
  const Half &first = halfOf(config, 0, None);
  if (!first.isIndependent)
    return false;
  const Half &second = halfOf(config, 1, first.structure);
  if (!second.isIndependent)
    return false;

  for (unsigned side : {0, 1}) {
    const Half &half = side == 0 ? first : second;
    for (const Move &move : llvm::ArrayRef(moves).slice(half.first, half.count)) {
      Result own = move.own, other{halfNumber(config, !side), own.label};
      if (move.sends != None) {
        auto known = deliveries.find(Word{other.half} << 32 | move.sends);
        other = known != deliveries.end() ? known->second : deliver(config, !side, move.sends);
      }
      auto [low, high] = side == 0 ? std::pair(own, other) : std::pair(other, own);
      Word target =
          low.half == None || high.half == None ? config : low.half | Word{high.half} << 32;
      steps.add(low.half == None ? low.label : high.label, &target);
    }
    recalledSteps += half.count;
    lookupWork += half.work;
  }
  return true;
}

HalfCache::Half HalfCache::findMoves(Word config, unsigned side) {
  World world;
  store.unpack(config, world);
  uint32_t middle = WorldStore::firstOfSecondHalf(world);
  uint32_t begin = side == 0 ? 0 : middle, end = side == 0 ? middle : world.size();
  Half half{world.structure(), static_cast<uint32_t>(moves.size())};
  half.isIndependent = scheduler.forEachOwnFiring(
      world, begin, end, [&](uint32_t instance, const Scheduler::Firing &firing) {
        LabelId label = labelOf(firing);
        World after = world;
        after.set(instance, firing.effect->part);
        Numbers sends = {label.index, world.structure()};
        for (const auto &[to, message] : firing.effect->sends)
          if (begin <= to.instance && to.instance < end)
            after.set(to.instance, scheduler.deliver(after[to.instance], {to.point, message}));
          else
            sends.append({to.instance, to.point, message.index});
        moves.push_back(
            {resultOf(after, side, label), sends.size() == 2 ? None : sendLists.intern(sends)});
      });
  half.count = moves.size() - half.first;
  half.work = std::min<uint32_t>(end - begin + 2 * half.count, UINT16_MAX);
  return half;
}

HalfCache::Result HalfCache::deliver(Word config, unsigned side, uint32_t sends) {
  World world;
  store.unpack(config, world);
  llvm::ArrayRef<uint32_t> numbers = sendLists[sends];
  for (llvm::ArrayRef rest = numbers.drop_front(2); !rest.empty(); rest = rest.drop_front(3))
    world.set(rest[0], scheduler.deliver(world[rest[0]], {rest[1], MessageId(rest[2])}));
  return deliveries[Word{halfNumber(config, side)} << 32 | sends] =
             resultOf(world, side, LabelId(numbers.front()));
}

HalfCache::Result HalfCache::resultOf(const World &world, unsigned side, LabelId label) {
  const Fault *fault = scheduler.bounds.excess(world, !scheduler.runner.options.onlyResponds);
  if (fault)
    return {None, labels.intern(labels[label], *fault)};
  return {halfNumber(store.pack(world), side), label};
}

void HalfCache::makeRoom() {
  isWorthKeeping = std::exchange(recalledSteps, 0) > 4 * MaxCachedMoves;
  halves = {};
  moves.clear();
  deliveries.clear();
}

} // namespace ambit
