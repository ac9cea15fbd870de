#include "Generate/Transshipment.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <numeric>

namespace ambit {
namespace {

/// So few arcs are looked at in no time, even if the budget is spent.
constexpr uint64_t GuaranteedFlowWork = 1'000'000;

class Transshipment {
public:
  Transshipment(llvm::ArrayRef<int32_t> surpluses, llvm::ArrayRef<FlowArc> arcs,
                const Budget &budget)
      : surpluses(surpluses), budget(budget), excess(surpluses), prices(surpluses.size()),
        amounts(arcs.size()) {
    all.first.resize(surpluses.size() + 1);
    for (const FlowArc &arc : arcs) {
      ++all.first[arc.from];
      ++all.first[arc.to];
    }
    std::partial_sum(all.first.begin(), all.first.end(), all.first.begin());
    all.ends.resize(2 * arcs.size());
    for (uint32_t index = arcs.size(); index-- > 0;) {
      auto [from, to, cost] = arcs[index];
      all.ends[--all.first[from]] = {to, index, true, cost};
      all.ends[--all.first[to]] = {from, index, false, -cost};
    }
  }

  Flow solve() {
    double bound = 0;
    for (int direction = -1; llvm::any_of(excess, [](int32_t left) { return left != 0; });
         direction = -direction) {
      if (mustStop(all))
        return {std::nullopt, bound};
      reprice(direction);
      bound = std::max(bound,
                       std::inner_product(surpluses.begin(), surpluses.end(), prices.begin(), 0.0));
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
    int32_t cost;
  };
  struct Network {
    std::vector<uint32_t> first;
    std::vector<End> ends;

    llvm::ArrayRef<End> operator[](uint32_t node) const {
      return {ends.data() + first[node], ends.data() + first[node + 1]};
    }
  };
  static constexpr uint32_t NoLevel = UINT32_MAX;

  bool mustStop(const Network &next) {
    work += next.ends.size() + excess.size();
    return work > GuaranteedFlowWork && budget.exhausted();
  }
  /// Whether more can be sent from the end's node, or else to it.
  bool isOpen(End end, bool outwards) const {
    return end.leaves == outwards || amounts[end.arc] != 0;
  }
  /// What going out by the end costs beyond the fall in price. Never negative if it is open.
  int64_t slack(uint32_t node, End end) const {
    return end.cost + prices[end.other] - prices[node];
  }

  /// Dijkstra's search: forwards from the surpluses if `direction` is 1, backwards from the
  /// shortages if it is -1. Costs have few values, so nodes wait in a list for each distance.
  void reprice(int direction) {
    distances.assign(excess.size(), INT64_MAX);
    std::map<int64_t, std::vector<uint32_t>> waiting;
    size_t unreached = 0;
    for (uint32_t node = 0; node < excess.size(); ++node) {
      if (direction * excess[node] > 0)
        waiting[distances[node] = 0].push_back(node);
      unreached += direction * excess[node] < 0;
    }
    int64_t radius = 0;
    for (; unreached != 0; waiting.erase(radius)) {
      radius = waiting.begin()->first;
      std::vector<uint32_t> &ring = waiting.begin()->second;
      for (size_t done = 0; done < ring.size();) {
        uint32_t node = ring[done++];
        if (distances[node] != radius)
          continue;
        unreached -= direction * excess[node] < 0;
        for (End end : all[node])
          if (int64_t extra = direction * slack(node, end);
              extra >= 0 && radius + extra < distances[end.other] && isOpen(end, direction > 0))
            waiting[distances[end.other] = radius + extra].push_back(end.other);
      }
    }
    for (auto [price, distance] : llvm::zip(prices, distances))
      price -= direction * std::min(distance, radius);
  }

  void findTightArcs() {
    tight.first.assign(1, 0);
    tight.ends.clear();
    for (uint32_t node = 0; node < excess.size(); ++node) {
      llvm::copy_if(all[node], std::back_inserter(tight.ends),
                    [&](End end) { return slack(node, end) == 0; });
      tight.first.push_back(tight.ends.size());
    }
  }

  /// Counts the tight arcs from each node to a shortage. Returns whether a surplus has such a way.
  bool measureLevels() {
    levels.assign(excess.size(), NoLevel);
    cursors = tight.first;
    sources.clear();
    order.clear();
    for (uint32_t node = 0; node < excess.size(); ++node)
      if (excess[node] < 0) {
        levels[node] = 0;
        order.push_back(node);
      }
    for (size_t done = 0; done < order.size();) {
      uint32_t node = order[done++];
      if (excess[node] > 0)
        sources.push_back(node);
      for (End end : tight[node])
        if (levels[end.other] == NoLevel && isOpen(end, /*outwards=*/false)) {
          levels[end.other] = levels[node] + 1;
          order.push_back(end.other);
        }
    }
    return !sources.empty();
  }

  /// Goldberg and Tarjan's method, in which units that go the same way travel together. It pauses
  /// when lifting has made the levels a poor guide, or when the budget is due to be asked.
  void pushDownhill() {
    std::reverse(sources.begin(), sources.end());
    size_t lifts = 0;
    for (size_t done = 0;
         done < sources.size() && done < 4 * excess.size() && lifts <= order.size() / 4; ++done)
      if (uint32_t node = sources[done]; !drain(node)) {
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
  Network all, tight;
  std::vector<int32_t> excess;
  std::vector<int64_t> prices, distances;
  std::vector<uint32_t> amounts, levels, cursors, order, sources;
  uint64_t work = 0;
};

} // namespace

Flow cheapestFlow(llvm::ArrayRef<int32_t> surpluses, llvm::ArrayRef<FlowArc> arcs,
                  const Budget &budget) {
  return Transshipment(surpluses, arcs, budget).solve();
}

} // namespace ambit
