#include "Search/Mutants/KillFinder.h"

namespace ambit {
namespace {

/// Of each kind of place.
constexpr size_t MaxPlaces = 10;
/// An extension of so few turns is not worth a search for a shorter one.
constexpr size_t FewTurns = 6;

/// A pair that a trial comes to.
struct PlaceInTrial {
  Duel::Pair pair;
  const Duel::Script *script;
  size_t turns;
};

/// Appends some, from all over the list. The same `seed` gives the same ones for any mutant.
void addSpread(llvm::ArrayRef<PlaceInTrial> places, uint64_t seed,
               std::vector<PlaceInTrial> &chosen) {
  size_t count = std::min(places.size(), MaxPlaces);
  Random random(seed);
  for (size_t part = 0; part < count; ++part)
    chosen.push_back(places[random.between(part * places.size() / count,
                                           (part + 1) * places.size() / count - 1)]);
}

} // namespace

Arena &KillFinder::arenaForNextDuel() {
  if (!arena || arena->isWorn()) {
    scripts.clear();
    tools.reset();
    arena.emplace(model, options);
  }
  return *arena;
}

const Duel::Script &KillFinder::scriptOf(Duel &duel, const Trial &trial) {
  Duel::Script &script = scripts[&trial];
  llvm::append_range(script, duel.scriptOf(llvm::ArrayRef(trial).drop_front(script.size())));
  return script;
}

std::optional<PairSearch::Kill> KillFinder::search(Duel &duel, const PairSearch::Task &task) {
  if (!tools)
    tools.emplace(model);
  PairSearch search(duel, *tools, task);
  std::optional<PairSearch::Kill> kill = search.run();
  ownWork += search.work();
  return kill;
}

std::optional<Duel::Script> KillFinder::findAlong(Duel &duel, llvm::ArrayRef<const Trial *> trials,
                                                  Work allowance, uint64_t seed) {
  std::vector<PlaceInTrial> apart, atChange, nearChange, ends;
  for (const Trial *trial : trials) {
    const Duel::Script &script = scriptOf(duel, *trial);
    size_t turns = 0;
    auto notePlace = [&](Duel::Pair pair) {
      PlaceInTrial place{pair, &script, turns++};
      if (place.turns == 0 || allowance == 0)
        return;
      if (place.turns == script.size())
        ends.push_back(place);
      else if (duel.divergence(pair))
        apart.push_back(place);
      else if (duel.isNearChange(pair))
        (duel.mayTriggerChange((*trial)[place.turns].stimulus) ? atChange : nearChange)
            .push_back(place);
    };
    if (std::optional<Duel::Script> killer = duel.follow({}, script, notePlace))
      return duel.shorten({}, std::move(*killer));
  }

  // An end that is near the change may be where a counter is about to wrap.
  std::vector<PlaceInTrial> places, nearEnds;
  llvm::copy_if(ends, std::back_inserter(nearEnds),
                [&](const PlaceInTrial &end) { return duel.isNearChange(end.pair); });
  for (const auto *kind : {&apart, &atChange, &nearEnds, &nearChange, &ends})
    addSpread(*kind, seed, places);
  std::vector<Duel::Pair> roots;
  llvm::transform(places, std::back_inserter(roots), std::mem_fn(&PlaceInTrial::pair));
  std::optional<PairSearch::Kill> kill =
      roots.empty() ? std::nullopt : search(duel, {roots, allowance, seed});
  if (!kill)
    return std::nullopt;
  const PlaceInTrial &root = places[kill->root];
  kill->script.insert(kill->script.begin(), root.script->begin(),
                      root.script->begin() + root.turns);
  // The search takes no account of the sensors that earlier steps have set.
  std::optional<Duel::Script> killer = duel.follow({}, kill->script);
  return killer ? std::optional(duel.shorten({}, std::move(*killer))) : std::nullopt;
}

std::optional<KillFinder::Extension> KillFinder::findFrom(Duel &duel,
                                                          llvm::ArrayRef<Duel::Origin> ends,
                                                          const Duel::Script &killer,
                                                          uint64_t maxTurns, Work allowance) {
  std::optional<Extension> best;
  auto offer = [&](size_t end, llvm::ArrayRef<Duel::Move> moves) {
    std::optional<Duel::Script> script = duel.follow(ends[end], moves);
    if (script)
      script = duel.shorten(ends[end], std::move(*script));
    if (script && script->size() <= maxTurns) {
      maxTurns = script->size() - 1;
      best = {end, std::move(*script)};
    }
  };
  llvm::ArrayRef<Duel::Move> moves = llvm::ArrayRef(killer).drop_front();
  for (size_t count = 1; count / 2 < std::min<uint64_t>(moves.size(), maxTurns); count *= 2)
    for (size_t end = 0; end < ends.size() && count / 2 < maxTurns; ++end)
      offer(end, moves.take_back(count));

  if (maxTurns > FewTurns && !ends.empty()) {
    std::vector<Duel::Pair> roots;
    llvm::transform(ends, std::back_inserter(roots), std::mem_fn(&Duel::Origin::pair));
    if (auto kill = search(duel, {roots, allowance, /*seed=*/0, maxTurns}))
      offer(kill->root, kill->script);
  }
  return best;
}

} // namespace ambit
