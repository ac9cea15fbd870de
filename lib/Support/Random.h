// Seeded randomness that gives the same numbers on every platform.
#pragma once

#include <cstdint>
#include <utility>

namespace ambit {

/// SplitMix64. The standard distributions are not used, because their results are unspecified.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  uint64_t next() {
    uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  /// Uniform in [0, bound).
  uint64_t below(uint64_t bound) { return (static_cast<__uint128_t>(next()) * bound) >> 64; }
  /// Uniform in [low, high].
  int64_t between(int64_t low, int64_t high) { return low + below(high - low + 1); }
  /// Uniform in [0, 1).
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return unit() < probability; }

  template <typename Container>
  const auto &pick(const Container &items) {
    return items[below(items.size())];
  }
  template <typename Container>
  void shuffle(Container &items) {
    for (size_t count = items.size(); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

private:
  uint64_t state;
};

} // namespace ambit
