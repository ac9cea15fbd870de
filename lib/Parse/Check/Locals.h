// The locals, parameters and binders that the code being checked can name.
#pragma once

#include "Parse/Check/Lower.h"

namespace ambit {

struct Local {
  llvm::StringRef name;
  VariableId variable;
  /// Instead of a variable, a field that Pascal's `with` has brought into scope, or the index of an
  /// instance.
  ExprId field;
};

/// A stack, in which a name hides those below it.
class Locals {
public:
  llvm::ArrayRef<Local> all() const { return stack; }

  /// Among those from position `first` on.
  const Local *find(llvm::StringRef name, const Dialect &dialect, size_t first = 0) const {
    auto found = positions.find(dialect.keyOf(name));
    return found != positions.end() && found->second.back() >= first ? &stack[found->second.back()]
                                                                     : nullptr;
  }

  void push(const Local &local, const Dialect &dialect) {
    positions[dialect.keyOf(local.name)].push_back(stack.size());
    stack.push_back(local);
  }

  void truncate(size_t kept, const Dialect &dialect) {
    for (; stack.size() > kept; stack.pop_back()) {
      auto entry = positions.find(dialect.keyOf(stack.back().name));
      entry->second.pop_back();
      if (entry->second.empty())
        positions.erase(entry);
    }
  }

private:
  std::vector<Local> stack;
  llvm::StringMap<llvm::SmallVector<size_t, 1>> positions;
};

} // namespace ambit
