// Runs that share their beginnings.
#pragma once

#include "Search/Goals.h"

namespace ambit {

using VisitId = Id<struct VisitTag>;

class RunTree {
public:
  /// A step, and where it leads.
  struct Visit {
    /// Absent at a root.
    VisitId previous;
    Facts facts;
    Goals::Memory memory = 0;
    /// The steps since the model started.
    uint32_t depth = 0;
  };

  explicit RunTree(unsigned words) : words(words) {}

  VisitId add(const Visit &visit, Config target) {
    PackedConfig copy(target, target + words);
    llvm::append_range(targets, copy);
    return visits.add(visit);
  }
  void clear() {
    visits.clear();
    targets.clear();
  }

  size_t size() const { return visits.size(); }
  const Visit &operator[](VisitId id) const { return visits[id]; }
  /// Valid until the next visit is added.
  Config config(VisitId id) const { return &targets[id.index * words]; }

  /// From its root on.
  Run runTo(VisitId last) const {
    std::vector<VisitId> backwards;
    for (; last; last = visits[last].previous)
      backwards.push_back(last);
    Run run(words);
    for (VisitId id : llvm::reverse(backwards))
      run.add(visits[id].facts, config(id));
    return run;
  }

private:
  size_t words;
  IdVector<VisitId, Visit> visits;
  std::vector<Word> targets;
};

} // namespace ambit
