// The ways in which a test can exercise a model's properties.
#pragma once

#include "Coverage/Criterion.h"
#include "Coverage/Memories.h"
#include "Semantics/Properties/PropertyTracker.h"

namespace ambit {

/// Each alternative of a trigger must occur, and then be settled.
class PropertyMonitor final : public Monitor {
public:
  /// With `temptations`, a `never` must also meet each input that elsewhere leads to its subject.
  PropertyMonitor(const CoverageSubject &subject, bool temptations);

  uint64_t size() const override { return cases.size(); }
  Requirement describe(uint32_t index) const override;
  Memory observe(Memory memory, const Move &move, Met &met) override;
  void addAims(uint32_t index, std::vector<Aim> &aims) const override;
  std::vector<Prerequisite> prerequisites(uint32_t index) const override;

  PropertyId propertyOf(uint32_t index) const {
    return tracker.mentions[cases[index].trigger].property;
  }
  bool isTemptation(uint32_t index) const { return static_cast<bool>(cases[index].temptation); }

private:
  struct Case {
    uint32_t trigger;
    /// An input that is to be sent in the meantime. Without one, the trigger is to be settled.
    EventId temptation;
    /// How long the trigger is then to stay pending, unless a wait settles it.
    int64_t patience = 0;
  };

  /// The mentions of which one must occur to settle the trigger. Empty if time can do that.
  std::vector<uint32_t> endingsOf(const Case &wanted) const;
  void forgetDetails(Obligations &obligations);

  const Model &model;
  const Printer &printer;
  TransitionSystem &system;
  PropertyTracker tracker;
  std::vector<Case> cases;
  Memories<Obligations> pending;
  /// A number of `pending`, and then for each case what is left of its patience, or 0.
  Memories<std::vector<int64_t>> memories;
};

} // namespace ambit
