#include "Optimize/Methods/Methods.h"

#include <queue>

namespace ambit {

Job::Job(const Matrix &matrix, const MethodOptions &options, const Budget &budget)
    : matrix(matrix), options(options), budget(budget), tieOrder(firstIndices(matrix.size())),
      rank(matrix.size()), pinned(matrix.size()) {
  if (options.randomTies)
    Random(~options.seed).shuffle(tieOrder);
  for (auto [place, test] : llvm::enumerate(tieOrder))
    rank[test] = place;
  for (uint32_t test : options.mustKeep)
    pinned.set(test);
}

const IndexLists &Job::holders() const {
  if (!cachedHolders)
    cachedHolders = matrix.covers().transposed();
  return *cachedHolders;
}

std::strong_ordering compareYield(uint64_t gainA, Cost costA, uint64_t gainB, Cost costB) {
  if (costA == costB || gainA == 0 || gainB == 0)
    return gainA <=> gainB;
  return static_cast<__int128_t>(gainA) * costB <=> static_cast<__int128_t>(gainB) * costA;
}

Covering::Covering(const Job &job)
    : isChosen(job.matrix.size()), open(job.matrix.covers().bound()), gains(job.matrix.size()),
      job(job) {
  reopen();
  for (uint32_t test : job.options.mustKeep)
    choose(test);
}

void Covering::reopen() {
  for (uint32_t test : job.matrix.covers().ids()) {
    if (isChosen[test])
      continue;
    gains[test] = job.matrix.covers()[test].size();
    for (uint32_t requirement : job.matrix.covers()[test])
      open.set(requirement);
  }
}

void Covering::choose(uint32_t test) {
  chosen.push_back(test);
  isChosen.set(test);
  const IndexLists &holders = job.holders();
  for (uint32_t requirement : job.matrix.covers()[test]) {
    if (!open[requirement])
      continue;
    open.reset(requirement);
    for (uint32_t other : holders[requirement])
      --gains[other];
  }
}

void Covering::chooseEssentials() {
  llvm::BitVector essential(job.matrix.size());
  for (uint32_t requirement : open.set_bits())
    if (job.holders()[requirement].size() == 1)
      essential.set(job.holders()[requirement].front());
  for (uint32_t test : essential.set_bits())
    choose(test);
}

void Covering::chooseGreedily(llvm::ArrayRef<Cost> prices, Cost limit) {
  struct Offer {
    Cost price;
    uint32_t gain;
    uint32_t rank;

    bool operator<(const Offer &other) const {
      auto order = compareYield(gain, price, other.gain, other.price);
      return order != 0 ? order < 0 : rank > other.rank;
    }
  };
  std::vector<Offer> offers;
  for (uint32_t test : job.matrix.covers().ids())
    if (!isChosen[test] && gains[test] != 0)
      offers.push_back({prices[test], gains[test], job.rank[test]});
  // Gains only fall, so an offer needs updating only when it comes to the top.
  std::priority_queue queue(std::less<>(), std::move(offers));
  while (!queue.empty()) {
    Offer offer = queue.top();
    queue.pop();
    uint32_t test = job.tieOrder[offer.rank];
    if (gains[test] == 0 || offer.price > limit)
      continue;
    if (gains[test] == offer.gain) {
      choose(test);
      limit -= offer.price;
    } else {
      queue.push({offer.price, gains[test], offer.rank});
    }
  }
}

Selection Covering::finishGreedily() {
  chooseGreedily(job.matrix.costs);
  return {chosen};
}

} // namespace ambit
