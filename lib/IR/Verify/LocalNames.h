// The locals, parameters and binders that code can name.
#pragma once

#include "IR/Model.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

namespace ambit {

class LocalNames {
public:
  explicit LocalNames(const Model &model) : model(model) {}

  size_t size() const { return entries.size(); }
  /// Absent unless the name was added once there were `first` or more.
  VariableId find(llvm::StringRef name, size_t first = 0) const {
    size_t end = innermost.lookup(name);
    return end > first ? entries[end - 1].variable : VariableId();
  }

  void add(VariableId variable) {
    size_t hidden = std::exchange(innermost[model[variable].name], entries.size() + 1);
    entries.push_back({variable, hidden});
  }
  void truncate(size_t kept) {
    for (; entries.size() > kept; entries.pop_back())
      innermost[model[entries.back().variable].name] = entries.back().hidden;
  }
  void assign(llvm::ArrayRef<VariableId> variables) {
    truncate(0);
    for (VariableId variable : variables)
      add(variable);
  }

private:
  struct Entry {
    VariableId variable;
    /// What `innermost` held for its name before.
    size_t hidden;
  };

  const Model &model;
  std::vector<Entry> entries;
  /// 1 more than the position of the name's last entry, or 0.
  llvm::DenseMap<llvm::StringRef, size_t> innermost;
};

} // namespace ambit
