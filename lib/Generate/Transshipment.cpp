#include "Generate/Transshipment.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>

namespace ambit {
namespace {

/// So few arcs are looked at in no time, even if the budget is spent.
constexpr uint64_t GuaranteedFlowWork = 1'000'000;
constexpr size_t PrefetchDistance = 8;

class Transshipment {
public:
  Transshipment(llvm::ArrayRef<int32_t> surpluses, llvm::ArrayRef<FlowArc> arcs,
                const Budget &budget)
      : surpluses(surpluses), budget(budget), excess(surpluses), nodes(surpluses.size()),
        amounts(arcs.size()), carries(arcs.size()) {
    all.first.resize(surpluses.size() + 1);
    for (const FlowArc &arc : arcs) {
      ++all.first[arc.from];
      ++all.first[arc.to];
    }
    std::partial_sum(all.first.begin(), all.first.end(), all.first.begin());
    all.ends.resize(2 * arcs.size());
    tight.ends.reserve(all.ends.size());
    for (uint32_t index = arcs.size(); index-- > 0;) {
      auto [from, to, cost] = arcs[index];
      all.ends[--all.first[from]] = {{to, index, true}, cost};
      all.ends[--all.first[to]] = {{from, index, false}, -cost};
    }
  }

  Flow solve() {
    double bound = 0;
    for (int direction = -1; llvm::any_of(excess, [](int32_t left) { return left != 0; });
         direction = -direction) {
      if (mustStop(all))
        return {std::nullopt, bound};
      reprice(direction);
      double value = 0;
      for (auto [surplus, node] : llvm::zip(surpluses, nodes))
        value += static_cast<double>(surplus) * node.price;
      bound = std::max(bound, value);
      findTightArcs();
      while (!mustStop(tight) && measureLevels())
        pushDownhill();
    }
    return {std::move(amounts), bound};
  }

private:
  /// An arc, as one of its nodes sees it. Going against it takes flow back, and earns its cost.
  struct End {
    uint32_t other;
    uint32_t arc : 31;
    bool leaves : 1;
  };
  struct PricedEnd : End {
    int32_t cost;
  };
  template <typename End>
  struct Network {
    std::vector<uint32_t> first;
    std::vector<End> ends;

    llvm::ArrayRef<End> operator[](uint32_t node) const {
      return {ends.data() + first[node], ends.data() + first[node + 1]};
    }
    /// The node at that position of a queue. Those behind it lie all over memory, so their arcs are
    /// fetched early.
    uint32_t take(llvm::ArrayRef<uint32_t> queue, size_t position) const {
      if (position + 2 * PrefetchDistance < queue.size()) {
        __builtin_prefetch(&first[queue[position + 2 * PrefetchDistance]]);
        const End *next = ends.data() + first[queue[position + PrefetchDistance]];
        __builtin_prefetch(next);
        __builtin_prefetch(next + 64 / sizeof(End));
      }
      return queue[position];
    }
  };
  struct Node {
    int64_t price = 0, distance = 0;
  };
  static constexpr uint32_t NoLevel = UINT32_MAX;

  bool mustStop(const auto &next) {
    work += next.first.back() + excess.size();
    return work > GuaranteedFlowWork && budget.exhausted();
  }
  /// Whether more can be sent from the end's node, or else to it.
  bool isOpen(End end, bool outwards) const { return (end.leaves == outwards) | carries[end.arc]; }
  /// What going out by the end costs beyond the fall in price. Never negative if it is open.
  int64_t slack(uint32_t node, PricedEnd end) const {
    return end.cost + nodes[end.other].price - nodes[node].price;
  }

  [[gnu::always_inline]] void prefetchAround(uint32_t node) const {
    constexpr size_t MostEnds = 32;
    __builtin_prefetch(&nodes[node]);
    __builtin_prefetch(&excess[node]);
    for (PricedEnd end : all[node].take_front(MostEnds))
      __builtin_prefetch(&nodes[end.other]);
  }

  /// Dijkstra's search: forwards from the surpluses if `direction` is 1, backwards from the
  /// shortages if it is -1. Costs have few values, so nodes wait in a list for each distance.
  void reprice(int direction) {
    std::map<int64_t, std::vector<uint32_t>> waiting;
    size_t unreached = 0;
    for (uint32_t node = 0; node < excess.size(); ++node) {
      nodes[node].distance = INT64_MAX;
      if (direction * excess[node] > 0)
        waiting[nodes[node].distance = 0].push_back(node);
      unreached += direction * excess[node] < 0;
    }
    int64_t radius = 0;
    for (; unreached != 0; waiting.erase(radius)) {
      radius = waiting.begin()->first;
      std::vector<uint32_t> &ring = waiting.begin()->second;
      for (size_t done = 0; done < ring.size();) {
        if (done + PrefetchDistance / 2 < ring.size())
          prefetchAround(ring[done + PrefetchDistance / 2]);
        uint32_t node = all.take(ring, done++);
        if (nodes[node].distance != radius)
          continue;
        unreached -= direction * excess[node] < 0;
        for (PricedEnd end : all[node]) {
          int64_t distance = radius + direction * slack(node, end);
          int64_t &known = nodes[end.other].distance;
          if ((distance < known) & isOpen(end, direction > 0))
            ((known = distance) == radius ? ring : waiting[distance]).push_back(end.other);
        }
      }
    }
    for (Node &node : nodes)
      node.price -= direction * std::min(node.distance, radius);
  }

  void findTightArcs() {
    tight.first.resize(excess.size() + 1);
    uint32_t count = 0;
    for (uint32_t node = 0; node < excess.size(); ++node) {
      if (size_t room = count + all[node].size(); room > tight.ends.size())
        tight.ends.resize(room);
      // Without a branch, which would be mispredicted half of the time.
      for (PricedEnd end : all[node]) {
        tight.ends[count] = end;
        count += slack(node, end) == 0;
      }
      tight.first[node + 1] = count;
    }
  }

  /// Counts the tight arcs from each node to a shortage. Returns whether a surplus has such a way.
  bool measureLevels() {
    levels.resize(excess.size());
    cursors = tight.first;
    order.resize(excess.size() + 1);
    size_t count = 0;
    for (uint32_t node = 0; node < excess.size(); ++node) {
      order[count] = node;
      count += excess[node] < 0;
      levels[node] = excess[node] < 0 ? 0 : NoLevel;
    }
    for (size_t done = 0; done < count;) {
      uint32_t node = tight.take({order.data(), count}, done++), level = levels[node] + 1;
      for (End end : tight[node]) {
        uint32_t &known = levels[end.other];
        bool isNew = (known == NoLevel) & isOpen(end, /*outwards=*/false);
        known = isNew ? level : known;
        order[count] = end.other;
        count += isNew;
      }
    }
    order.resize(count);
    sources.clear();
    llvm::copy_if(order, std::back_inserter(sources),
                  [&](uint32_t node) { return excess[node] > 0; });
    return !sources.empty();
  }

  /// Goldberg and Tarjan's method, in which units that go the same way travel together. It pauses
  /// when lifting has made the levels a poor guide, or when the budget is due to be asked.
  void pushDownhill() {
    std::reverse(sources.begin(), sources.end());
    size_t lifts = 0;
    for (size_t done = 0;
         done < sources.size() && done < 4 * excess.size() && lifts <= order.size() / 4; ++done)
      if (uint32_t node = tight.take(sources, done); !drain(node)) {
        ++lifts;
        lift(node);
      }
  }

  /// Hands the node's excess to lower neighbours. Returns whether they took it all.
  bool drain(uint32_t node) {
    for (uint32_t &at = cursors[node]; at < tight.first[node + 1]; ++at) {
      End end = tight.ends[at];
      if (levels[end.other] >= levels[node] || !isOpen(end, /*outwards=*/true))
        continue;
      int32_t amount =
          end.leaves ? excess[node] : std::min<int32_t>(excess[node], amounts[end.arc]);
      amounts[end.arc] += end.leaves ? amount : -amount;
      carries[end.arc] = amounts[end.arc] != 0;
      if (excess[end.other] <= 0 && excess[end.other] + amount > 0)
        sources.push_back(end.other);
      excess[end.other] += amount;
      excess[node] -= amount;
      if (excess[node] == 0)
        return true;
    }
    return false;
  }

  void lift(uint32_t node) {
    uint32_t lowest = NoLevel;
    for (End end : tight[node])
      if (isOpen(end, /*outwards=*/true))
        lowest = std::min(lowest, levels[end.other]);
    levels[node] = lowest == NoLevel ? NoLevel : lowest + 1;
    cursors[node] = tight.first[node];
    if (lowest != NoLevel)
      sources.push_back(node);
  }

  llvm::ArrayRef<int32_t> surpluses;
  const Budget &budget;
  Network<PricedEnd> all;
  /// The arcs that cost just the difference in price.
  Network<End> tight;
  std::vector<int32_t> excess;
  std::vector<Node> nodes;
  std::vector<uint32_t> amounts, levels, cursors, order, sources;
  /// Whether each amount is above 0, in little enough memory to stay in the cache.
  llvm::BitVector carries;
  uint64_t work = 0;
};

} // namespace

Flow cheapestFlow(llvm::ArrayRef<int32_t> surpluses, std::vector<FlowArc> arcs,
                  const Budget &budget) {
  Transshipment problem(surpluses, arcs, budget);
  arcs = std::vector<FlowArc>();
  return problem.solve();
}

} // namespace ambit
