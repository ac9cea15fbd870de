// Values that copies share until one of them is edited. They take one pointer each, and nothing
// more while they are empty, so they suit the members that most objects of a large table lack or
// have in common.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <vector>

namespace ambit {

template <typename T>
class Shared {
public:
  Shared() = default;
  Shared(T value) { edit() = std::move(value); }

  const T &operator*() const { return box ? box->value : Empty; }
  const T *operator->() const { return &**this; }
  /// Makes the value this object's own. Earlier references to it go stale.
  T &edit() {
    if (!box || box->UseCount() > 1)
      box = new Box(**this);
    return box->value;
  }

private:
  struct Box : llvm::ThreadSafeRefCountedBase<Box> {
    explicit Box(T value) : value(std::move(value)) {}
    T value;
  };
  static inline const T Empty;

  llvm::IntrusiveRefCntPtr<Box> box;
};

/// Reads like a vector.
template <typename T>
class SharedList : public Shared<std::vector<T>> {
public:
  using value_type = T;

  SharedList() = default;
  SharedList(std::vector<T> items) {
    if (!items.empty())
      this->edit() = std::move(items);
  }
  SharedList(std::initializer_list<T> items) : SharedList(std::vector<T>(items)) {}

  operator llvm::ArrayRef<T>() const { return **this; }
  operator const std::vector<T> &() const { return **this; }
  auto begin() const { return (*this)->begin(); }
  auto end() const { return (*this)->end(); }
  size_t size() const { return (*this)->size(); }
  bool empty() const { return (*this)->empty(); }
  const T &front() const { return (*this)->front(); }
  const T &operator[](size_t position) const { return (**this)[position]; }
};

} // namespace ambit
