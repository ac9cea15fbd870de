// A list is a Record of its size and an array of its items, so whatever only stores, copies or
// compares values needs to know nothing of lists.
//
// `size(l)` is the first Member of `l`. `l[i]` is an Index of the second, and an error unless i is
// below the size. The second is used in no other way, and neither is assigned.
#pragma once

#include "IR/Model.h"

namespace ambit {

inline constexpr int64_t SizeField = 0, ItemsField = 1;
inline constexpr int64_t MaxListItems = 1024;

/// The `l` of `size(l)`. Absent for any other expression.
ExprId listOfSize(const Model &model, const Expr &expr);
/// The `l` of `l[i]`. Absent for any other expression.
ExprId listOfItem(const Model &model, const Expr &expr);

/// Whether both are lists, and differ at most in their capacities.
bool haveSameItems(const Model &model, TypeId a, TypeId b);

/// How many items an array has, or a list at most.
uint64_t maxItemsOf(const Model &model, const Type &type);

/// The scalars that follow the last of so many items of a list. Other types have none.
std::vector<int64_t> unusedScalars(const Model &model, TypeId id, size_t items);

// The run-time errors, in the user's words.
std::string noSuchItem(int64_t index, int64_t size);
std::string tooManyItems(int64_t count, int64_t capacity);

/// Where a scalar lies in the innermost list around it.
struct ItemPosition {
  /// Which scalar of the whole value is that list's size.
  uint32_t size;
  /// The scalar is in use if the size is above this.
  uint32_t index;
};

/// One for each scalar of the type; absent outside the items of lists.
std::vector<std::optional<ItemPosition>> itemPositionsOf(const Model &model, TypeId type);

} // namespace ambit
