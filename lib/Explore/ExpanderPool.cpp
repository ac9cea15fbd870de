#include "Explore/ExpanderPool.h"

#include "Support/Budget.h"

#include <llvm/Support/ThreadPool.h>

namespace ambit {
namespace {

/// A share is what a thread takes at a time. Small ones let all threads finish together.
constexpr double StepsPerShare = 1024;
constexpr double MaxNodesPerShare = 128;
/// Long rounds hide the cost of waking threads; short ones keep their results in the cache.
constexpr size_t SharesPerThread = 32;

} // namespace

struct ExpanderPool::Member {
  explicit Member(const ExpanderPool &pool)
      : twin(makeSystem(pool.original.model(), pool.original.options())),
        expander(*twin, pool.configs, pool.keepsArcs) {}

  std::unique_ptr<TransitionSystem> twin;
  Expander expander;
};

ExpanderPool::ExpanderPool(const TransitionSystem &system, const ConfigTable &configs,
                           bool keepsArcs, const Budget &budget)
    : original(system), configs(configs), keepsArcs(keepsArcs), budget(budget),
      members(budget.limits().threads), shares(members.size() * SharesPerThread),
      lastShares(shares.size()),
      threads(new llvm::DefaultThreadPool(llvm::hardware_concurrency(members.size() - 1))) {}

ExpanderPool::~ExpanderPool() = default;

llvm::ArrayRef<Expansion> ExpanderPool::expand(IdRange<NodeId> frontier, double stepsPerNode,
                                               llvm::function_ref<void()> first) {
  shares.swap(lastShares);
  uint32_t shareNodes = std::clamp(StepsPerShare / stepsPerNode, 1.0, MaxNodesPerShare);
  size_t count = std::min<size_t>(llvm::divideCeil(frontier.size(), shareNodes), shares.size());
  std::atomic<size_t> next = 0;
  auto work = [&](std::unique_ptr<Member> &member) {
    if (!member)
      member = std::make_unique<Member>(*this);
    member->expander.beginRound(/*isLong=*/true);
    // A thread that finds far more steps than expected leaves the rest to the next round.
    for (size_t steps = 0; steps < 2 * SharesPerThread * StepsPerShare && !budget.exhausted();) {
      size_t share = next++;
      if (share >= count)
        return;
      uint32_t start = frontier.first + share * shareNodes;
      steps += member->expander.expand({start, std::min(start + shareNodes, frontier.last)},
                                       SIZE_MAX, shares[share]);
    }
  };
  for (size_t thread = 1; thread < std::min(members.size(), count); ++thread)
    threads->async(work, std::ref(members[thread]));
  first();
  work(members.front());
  threads->wait();
  return llvm::ArrayRef(shares).take_front(std::min<size_t>(next, count));
}

} // namespace ambit
