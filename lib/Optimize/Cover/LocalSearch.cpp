// Row-weighting local search (Gao, Yao, Weise and Li, 2015), extended to costs. It stays below the
// cost of the best cover and swaps sets; elements that stay uncovered grow heavier until they are.
#include "Optimize/Cover/Searches.h"

#include <cmath>

namespace ambit::cover {
namespace {

/// A set of indices with constant-time changes and random access.
class Bag {
public:
  explicit Bag(uint32_t bound) : position(bound) {}

  void insert(uint32_t item) {
    position[item] = items.size();
    items.push_back(item);
  }
  void erase(uint32_t item) {
    position[items.back()] = position[item];
    items[position[item]] = items.back();
    items.pop_back();
  }

  Indices items;

private:
  Indices position;
};

class RowWeighting {
public:
  RowWeighting(const Problem &problem, Random &random)
      : problem(problem), random(random), sets(problem.sets.size()), elements(problem.elements()),
        chosen(problem.sets.size()), uncovered(problem.elements()) {
    for (uint32_t element : problem.holders.ids())
      uncovered.insert(element);
    for (uint32_t set : problem.sets.ids())
      sets[set] = {static_cast<int64_t>(problem.sets[set].size()), 1.0 / problem.costs[set]};
  }

  Indices run(Indices best, Cost enough, Effort effort, const Budget &budget) {
    constexpr Effort BetweenChecks = 1 << 18;
    for (uint32_t set : best)
      add(set);
    Cost bestCost = cost;
    Cost cheapest = *llvm::min_element(problem.costs);
    for (Effort nextCheck = 0; spent < effort; ++step) {
      while (uncovered.items.empty()) {
        best = chosen.items;
        bestCost = cost;
        remove(leastUseful(/*spareNewest=*/false));
      }
      if (bestCost <= enough)
        break;
      if (spent >= nextCheck) {
        if (budget.exhausted())
          break;
        nextCheck = spent + BetweenChecks;
      }
      makeRoom(bestCost - cheapest);
      uint32_t set = mostUseful(random.pick(uncovered.items));
      if (problem.costs[set] < bestCost) {
        makeRoom(bestCost - problem.costs[set]);
        add(set);
      }
      raiseWeights();
    }
    return best;
  }

private:
  struct SetState {
    /// The weight that a chosen set covers alone, or that another would newly cover.
    int64_t weight;
    double perCost;
    uint64_t changedAt = 0;
    /// False from a set's removal until something changes around it, which prevents cycles.
    bool mayEnter = true;

    double worth() const { return weight * perCost; }
  };
  struct ElementState {
    int64_t weight = 1;
    uint32_t times = 0;
    /// The XOR of the chosen sets that hold the element: the very set, when there is just one.
    uint32_t holder = 0;
  };

  void add(uint32_t set) {
    int64_t weight = sets[set].weight;
    for (uint32_t index : problem.sets[set]) {
      ElementState &element = elements[index];
      if (element.times == 0) {
        uncovered.erase(index);
        offer(index, -element.weight);
      } else if (element.times == 1) {
        sets[element.holder].weight -= element.weight;
      }
      ++element.times;
      element.holder ^= set;
    }
    chosen.insert(set);
    cost += problem.costs[set];
    newest = set;
    settle(set, weight);
  }

  void remove(uint32_t set) {
    int64_t weight = sets[set].weight;
    for (uint32_t index : problem.sets[set]) {
      ElementState &element = elements[index];
      --element.times;
      element.holder ^= set;
      if (element.times == 0) {
        uncovered.insert(index);
        offer(index, element.weight);
      } else if (element.times == 1) {
        sets[element.holder].weight += element.weight;
      }
    }
    chosen.erase(set);
    cost -= problem.costs[set];
    settle(set, weight);
  }

  /// What a set gains by entering is what it loses by leaving, so its own weight stays.
  void settle(uint32_t set, int64_t weight) {
    sets[set] = {weight, sets[set].perCost, step, false};
    spent += 4 * problem.sets[set].size();
  }

  void offer(uint32_t element, int64_t weight) {
    for (uint32_t set : problem.holders[element]) {
      sets[set].weight += weight;
      sets[set].mayEnter = true;
    }
    spent += problem.holders[element].size();
  }

  void raiseWeights() {
    for (uint32_t element : uncovered.items) {
      ++elements[element].weight;
      for (uint32_t set : problem.holders[element])
        ++sets[set].weight;
      spent += problem.holders[element].size();
    }
  }

  void makeRoom(Cost limit) {
    while (cost >= limit && !chosen.items.empty())
      remove(leastUseful(/*spareNewest=*/true));
  }

  uint32_t leastUseful(bool spareNewest) {
    constexpr size_t MaxScan = 2048;
    constexpr size_t Samples = 256;
    uint32_t best = chosen.items.front();
    std::pair<double, uint64_t> least(INFINITY, 0);
    auto consider = [&](uint32_t set) {
      std::pair key(sets[set].worth(), sets[set].changedAt);
      if (key.first <= least.first && key < least && !(spareNewest && set == newest)) {
        least = key;
        best = set;
      }
    };
    if (chosen.items.size() <= MaxScan)
      llvm::for_each(chosen.items, consider);
    else
      for (size_t sample = 0; sample < Samples; ++sample)
        consider(random.pick(chosen.items));
    spent += 2 * std::min(chosen.items.size(), MaxScan);
    return best;
  }

  uint32_t mostUseful(uint32_t element) {
    spent += 2 * problem.holders[element].size();
    auto key = [&](uint32_t set) {
      return std::tuple(sets[set].mayEnter, sets[set].worth(), ~sets[set].changedAt);
    };
    return *llvm::max_element(problem.holders[element],
                              [&](uint32_t a, uint32_t b) { return key(a) < key(b); });
  }

  const Problem &problem;
  Random &random;
  std::vector<SetState> sets;
  std::vector<ElementState> elements;
  Bag chosen;
  Bag uncovered;
  Cost cost = 0;
  uint32_t newest = 0;
  uint64_t step = 1;
  Effort spent = 0;
};

} // namespace

Indices searchLocally(const Problem &problem, const Indices &start, Cost enough, Random &random,
                      Effort effort, const Budget &budget) {
  return RowWeighting(problem, random).run(start, enough, effort, budget);
}

} // namespace ambit::cover
