// What monitors remember of a run.
#pragma once

#include "Coverage/Requirements.h"

#include <ranges>
#include <unordered_map>

namespace ambit {

/// Numbers the values that a monitor remembers. The empty value is 0.
template <typename Value>
class Memories {
public:
  Memories() { intern({}); }

  Monitor::Memory intern(const Value &value) {
    auto [entry, isNew] = numbers.try_emplace(value, values.size());
    if (isNew)
      values.push_back(&entry->first);
    return entry->second;
  }
  const Value &operator[](Monitor::Memory memory) const { return *values[memory]; }

private:
  struct Hash {
    template <typename Part>
    size_t operator()(const Part &part) const {
      if constexpr (std::ranges::range<Part>) {
        size_t hash = 0;
        for (const auto &each : part)
          hash = (hash + (*this)(each) + 1) * 0x9E3779B97F4A7C15;
        return hash;
      } else if constexpr (std::integral<Part>) {
        return part;
      } else {
        return part.hash();
      }
    }
  };

  std::unordered_map<Value, Monitor::Memory, Hash> numbers;
  std::vector<const Value *> values;
};

/// What a monitor remembers of each instance. A model without instances is one actor.
template <typename Value>
class ByActor {
public:
  using Values = std::vector<Value>;

  explicit ByActor(Values values) : all(std::move(values)) {}

  /// Turns to the actor that the fact names, if it names one. Says if that one is new.
  bool follow(const Fact &fact) {
    if (fact.kind != FactKind::Acting)
      return false;
    actor = fact.id;
    return fact.value != 0;
  }
  Value &operator*() {
    all.resize(std::max<size_t>(all.size(), actor + 1));
    return all[actor];
  }
  const Values &values() {
    while (!all.empty() && all.back().empty())
      all.pop_back();
    return all;
  }

private:
  Values all;
  uint32_t actor = 0;
};

} // namespace ambit
