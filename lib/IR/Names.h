// How names and operators are written. The parser and the printer share these rules.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace ambit {

/// The length in bytes of the letters, digits and underscores that `text` starts with.
size_t wordLength(llvm::StringRef text);

/// Whether `text` is a word that does not start with a digit.
bool isIdentifier(llvm::StringRef text);

/// C's precedences. A higher one binds more tightly.
enum class Precedence {
  Conditional,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Prefix,
  Postfix,
};

Precedence precedence(Operator op);
inline Precedence above(Precedence level) { return Precedence(static_cast<int>(level) + 1); }

/// `port.name`, or only the name if there is no port.
inline std::string portAndName(const std::string &port, std::string name) {
  return port.empty() ? std::move(name) : port + "." + name;
}

/// `0xFF`, or `-0x80`.
std::string hexadecimal(int64_t number);

struct TimeUnit {
  std::string_view name;
  int64_t milliseconds;
};
inline constexpr TimeUnit TimeUnits[] = {{"h", 3'600'000}, {"min", 60'000}, {"s", 1000}, {"ms", 1}};

/// Gives out names that differ from each other.
class NamePool {
public:
  /// `wanted`, followed by a number if that is taken.
  std::string claim(llvm::StringRef wanted);
  bool contains(llvm::StringRef name) const { return uses.contains(name); }

private:
  llvm::StringMap<unsigned> uses;
};

/// Finds the states that a dotted path can mean.
class StateIndex {
public:
  explicit StateIndex(const Model &model);

  /// Follows `path` from parent to child, starting among the children of `from`.
  StateId descend(StateId from, llvm::ArrayRef<llvm::StringRef> path) const;
  /// Up to `limit` states whose full path ends with `path`.
  std::vector<StateId> endingWith(llvm::ArrayRef<llvm::StringRef> path, size_t limit) const;

private:
  llvm::DenseMap<std::pair<uint32_t, llvm::StringRef>, StateId> children;
  llvm::StringMap<llvm::SmallVector<StateId, 1>> named;
  IdVector<StateId, StateId> parents;
};

} // namespace ambit
