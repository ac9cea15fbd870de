// Longest processing time first (Graham), and then exchanges between unequal parts.
#include "Optimize/Shards.h"

#include <llvm/ADT/BitVector.h>

#include <queue>

namespace ambit {
namespace {

/// Tests that exchanges may look at. By then, parts of many tests differ by next to nothing.
constexpr int64_t MaxExchangeWork = 2'000'000;

struct ShardPart {
  /// Each test after its cost, ascending.
  std::vector<std::pair<Cost, uint32_t>> tests;
  Cost total = 0;

  void handOver(size_t position, ShardPart &to) {
    std::pair<Cost, uint32_t> test = tests[position];
    tests.erase(tests.begin() + position);
    total -= test.first;
    to.tests.insert(llvm::lower_bound(to.tests, test), test);
    to.total += test.first;
  }
};

std::vector<ShardPart> dealDearestFirst(const Matrix &matrix, Indices tests, uint64_t count) {
  llvm::sort(tests, [&](uint32_t a, uint32_t b) {
    return std::pair(matrix.costs[b], a) < std::pair(matrix.costs[a], b);
  });
  std::vector<ShardPart> parts(count);
  // Tests that cost nothing are spread by their number.
  using Load = std::tuple<Cost, size_t, size_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> lightest;
  for (size_t part = 0; part < count; ++part)
    lightest.emplace(0, 0, part);
  for (uint32_t test : tests) {
    size_t number = std::get<2>(lightest.top());
    lightest.pop();
    ShardPart &part = parts[number];
    part.tests.emplace_back(matrix.costs[test], test);
    part.total += matrix.costs[test];
    lightest.emplace(part.total, part.tests.size(), number);
  }
  for (ShardPart &part : parts)
    llvm::sort(part.tests);
  return parts;
}

/// Makes the move of one test, or the swap of two, that brings the parts nearest. False if none
/// brings them nearer.
bool exchangeTests(ShardPart &heavy, ShardPart &light) {
  Cost gap = heavy.total - light.total, leastGap = gap;
  size_t nothing = light.tests.size();
  std::optional<std::pair<size_t, size_t>> best;
  for (size_t given = 0; given < heavy.tests.size(); ++given) {
    Cost cost = heavy.tests[given].first;
    size_t above =
        llvm::lower_bound(light.tests, std::pair(cost - gap / 2, 0U)) - light.tests.begin();
    for (size_t taken : {nothing, above, above == 0 ? nothing : above - 1}) {
      Cost moved = cost - (taken == nothing ? 0 : light.tests[taken].first);
      if (Cost left = std::abs(gap - 2 * moved); left < leastGap) {
        leastGap = left;
        best = {given, taken};
      }
    }
  }
  if (!best)
    return false;
  auto [given, taken] = *best;
  // The test that comes back is the cheaper, so it lands before the one that goes.
  if (taken != nothing)
    light.handOver(taken, heavy);
  heavy.handOver(given + (taken != nothing), light);
  return true;
}

void evenOut(std::vector<ShardPart> &parts) {
  int64_t workLeft = MaxExchangeWork;
  auto exchange = [&](ShardPart &heavy, ShardPart &light) {
    workLeft -= std::ssize(heavy.tests) + 1;
    return workLeft > 0 && heavy.total > light.total && exchangeTests(heavy, light);
  };
  for (bool hasChanged = true; hasChanged;) {
    workLeft -= std::ssize(parts);
    ShardPart &heaviest = *std::ranges::max_element(parts, {}, &ShardPart::total);
    ShardPart &lightest = *std::ranges::min_element(parts, {}, &ShardPart::total);
    hasChanged = exchange(heaviest, lightest) || llvm::any_of(parts, [&](ShardPart &other) {
                   return exchange(heaviest, other) || exchange(other, lightest);
                 });
  }
}

} // namespace

void keepShard(const Matrix &matrix, Shard shard, Selection &selection) {
  std::vector<ShardPart> parts = dealDearestFirst(matrix, selection.tests, shard.count);
  evenOut(parts);
  llvm::BitVector isOwn(matrix.size());
  for (uint32_t test : llvm::make_second_range(parts[shard.index].tests))
    isOwn.set(test);
  std::erase_if(selection.tests, [&](uint32_t test) { return !isOwn[test]; });
  selection.lowerBound.reset();
  selection.shard = shard;
  for (const ShardPart &part : parts)
    selection.shardCosts.push_back(part.total);
}

} // namespace ambit
