// Typed indices: a state's id cannot pass for a transition's.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace ambit {

/// An index into an IdVector. A default-constructed id is absent, and tests false.
template <typename Tag>
struct Id {
  static constexpr uint32_t Absent = UINT32_MAX;
  uint32_t index = Absent;

  constexpr Id() = default;
  constexpr explicit Id(uint64_t position) : index(static_cast<uint32_t>(position)) {}
  constexpr explicit operator bool() const { return index != Absent; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

/// The ids from `first` up to but not including `last`.
template <typename IdType>
struct IdRange {
  struct Iterator {
    uint32_t index;
    IdType operator*() const { return IdType(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator &) const = default;
  };
  uint32_t first = 0;
  uint32_t last = 0;

  Iterator begin() const { return {first}; }
  Iterator end() const { return {last}; }
  uint32_t size() const { return last - first; }
  bool empty() const { return first == last; }
};

/// A vector that is indexed by one kind of id.
template <typename IdType, typename T>
class IdVector {
public:
  IdVector() = default;
  explicit IdVector(size_t size, const T &value = T()) : items(size, value) {}

  IdType add(T item) {
    items.push_back(std::move(item));
    return IdType(items.size() - 1);
  }
  decltype(auto) operator[](IdType id) { return items[id.index]; }
  decltype(auto) operator[](IdType id) const { return items[id.index]; }
  bool contains(IdType id) const { return id.index < items.size(); }
  IdRange<IdType> ids() const { return {0, static_cast<uint32_t>(items.size())}; }

  size_t size() const { return items.size(); }
  bool empty() const { return items.empty(); }
  void resize(size_t size, const T &value = T()) { items.resize(size, value); }
  void reserve(size_t size) { items.reserve(size); }
  void clear() { items.clear(); }
  auto begin() { return items.begin(); }
  auto end() { return items.end(); }
  auto begin() const { return items.begin(); }
  auto end() const { return items.end(); }

private:
  std::vector<T> items;
};

} // namespace ambit
