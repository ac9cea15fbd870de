#include "Search/Mutants/KillFinder.h"

#include <unordered_set>

namespace ambit {
namespace {

/// Of each kind of place.
constexpr size_t MaxNovelPlaces = 16, SpreadPlaces = 4;
/// An extension of so few turns is not worth a search for a shorter one.
constexpr size_t FewTurns = 6;

} // namespace

ProductContext &KillFinder::nextContext() {
  if (!context || context->isWorn()) {
    scripts.clear();
    traits.clear();
    tools.reset();
    context.emplace(model, options);
  }
  return *context;
}

void KillFinder::forget(const Trial &trial) {
  scripts.erase(&trial);
  context->forget(trial);
}

llvm::ArrayRef<uint64_t> KillFinder::traitsOf(Product &product, KnowledgeId knowledge) {
  auto [entry, isNew] = traits.try_emplace(knowledge);
  std::vector<uint64_t> &own = entry->second;
  if (!isNew)
    return own;
  Reference &reference = product.original();
  for (StateId state : reference.node(knowledge).active)
    own.push_back(state.index);
  constexpr uint64_t FewValues = 8;
  if (auto configs = reference.observer[knowledge].configs(); configs.size() == 1)
    for (const auto &[instance, variable, index, count, range, value] :
         reader.read(reference.observer.system(), configs.front().data()))
      if (count == 1) {
        bool isNotable = range.size() <= FewValues || value == range.low || value == range.high;
        own.push_back(Features::hash(Features::hash(instance, variable.index),
                                     isNotable ? value : range.low + 1));
      }
  return own;
}

void KillFinder::choose(Product &product, llvm::ArrayRef<Place> places, uint64_t seed,
                        std::vector<Place> &chosen) {
  size_t most = chosen.size() + MaxNovelPlaces;
  std::unordered_set<uint64_t> seen;
  for (const Place &place : places) {
    size_t before = seen.size();
    for (uint64_t trait : traitsOf(product, place.pair.model))
      seen.insert(trait);
    if (seen.size() != before && chosen.size() < most)
      chosen.push_back(place);
  }
  ownWork += places.size();
  // The same seed gives the same places to many mutants, which then share their samples.
  Random random(seed);
  for (size_t part = 0, count = std::min(places.size(), SpreadPlaces); part < count; ++part)
    chosen.push_back(places[random.between(part * places.size() / count,
                                           (part + 1) * places.size() / count - 1)]);
}

const Product::Script &KillFinder::scriptOf(Product &product, const Trial &trial) {
  Product::Script &script = scripts[&trial];
  llvm::append_range(script, product.scriptOf(llvm::ArrayRef(trial).drop_front(script.size())));
  return script;
}

std::optional<PairSearch::Kill> KillFinder::search(Product &product, const PairSearch::Task &task) {
  if (!tools)
    tools.emplace(model);
  PairSearch search(product, *tools, task);
  std::optional<PairSearch::Kill> kill = search.run();
  ownWork += search.work();
  return kill;
}

std::optional<KillFinder::Find> KillFinder::findAlong(Product &product,
                                                      llvm::ArrayRef<const Trial *> trials,
                                                      Work allowance, uint64_t seed) {
  std::vector<Place> apart, near, ends;
  for (const Trial *trial : trials) {
    size_t turns = 0;
    auto notePlace = [&](Product::Pair pair) {
      Place place{pair, trial, turns++};
      if (place.turns == 0 || allowance == 0)
        return;
      if (product.divergence(pair))
        apart.push_back(place);
      else if (product.isNearChange(pair))
        near.push_back(place);
      else if (place.turns == trial->size())
        ends.push_back(place);
    };
    if (std::optional<Product::Script> killer =
            product.follow({}, scriptOf(product, *trial), notePlace)) {
      size_t shared = killer->size() - 1;
      return Find{std::move(*killer), trial, shared};
    }
  }

  std::vector<Place> places;
  for (const std::vector<Place> *kind : {&apart, &near, &ends})
    if (kind != &ends || places.empty())
      choose(product, *kind, seed, places);
  std::vector<Product::Pair> roots;
  llvm::transform(places, std::back_inserter(roots), std::mem_fn(&Place::pair));
  std::optional<PairSearch::Kill> kill =
      roots.empty() ? std::nullopt : search(product, {roots, allowance, seed});
  if (!kill)
    return std::nullopt;
  const Place &root = places[kill->root];
  const Product::Script &lead = scriptOf(product, *root.trial);
  kill->script.insert(kill->script.begin(), lead.begin(), lead.begin() + root.turns);
  // The search takes no account of the sensors that earlier steps have set.
  std::optional<Product::Script> killer = product.follow({}, kill->script);
  if (!killer)
    return std::nullopt;
  size_t shared = std::min(root.turns, killer->size() - 1);
  return Find{std::move(*killer), root.trial, shared};
}

std::optional<KillFinder::Extension> KillFinder::findFrom(Product &product,
                                                          llvm::ArrayRef<Product::Origin> ends,
                                                          const Product::Script &killer,
                                                          uint64_t maxTurns, Work allowance) {
  std::optional<Extension> best;
  auto offer = [&](size_t end, llvm::ArrayRef<Product::Move> moves) {
    std::optional<Product::Script> script = product.follow(ends[end], moves);
    if (script)
      script = product.shorten(ends[end], std::move(*script));
    if (script && script->size() <= maxTurns) {
      maxTurns = script->size() - 1;
      best = {end, std::move(*script)};
    }
  };
  llvm::ArrayRef<Product::Move> moves = llvm::ArrayRef(killer).drop_front();
  for (size_t count = 1; count / 2 < std::min<uint64_t>(moves.size(), maxTurns); count *= 2)
    for (size_t end = 0; end < ends.size() && count / 2 < maxTurns; ++end)
      offer(end, moves.take_back(count));

  if (maxTurns > FewTurns && !ends.empty()) {
    std::vector<Product::Pair> roots;
    llvm::transform(ends, std::back_inserter(roots), std::mem_fn(&Product::Origin::pair));
    if (auto kill = search(product, {roots, allowance, /*seed=*/0, maxTurns}))
      offer(kill->root, kill->script);
  }
  return best;
}

} // namespace ambit
