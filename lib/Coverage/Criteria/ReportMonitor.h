// Requirements that are each met by one Branch or Value fact.
#pragma once

#include "Coverage/Requirements.h"

#include <llvm/ADT/DenseMap.h>

namespace ambit {

class ReportMonitor final : public Monitor {
public:
  struct Entry {
    Fact fact;
    Requirement requirement;
    std::vector<Aim> aims;
    /// What a step with the fact also does, for provers that do not follow code. It may be empty.
    Prerequisite occasion;
    /// In a system, the one body whose code reports it.
    BodyId owner;
  };

  /// There is at least one, and their facts are of one kind. It puts them in source order.
  explicit ReportMonitor(std::vector<Entry> entries);

  uint64_t size() const override { return entries.size(); }
  Requirement describe(uint32_t index) const override { return entries[index].requirement; }
  Memory observe(Memory, const Move &move, Met &met) override;
  Reads reads() const override { return Reads::Facts; }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    llvm::append_range(aims, entries[index].aims);
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override;
  BodyId owner(uint32_t index) const { return entries[index].owner; }

private:
  std::vector<Entry> entries;
  llvm::DenseMap<std::pair<uint32_t, int64_t>, uint32_t> indexOf;
};

} // namespace ambit
