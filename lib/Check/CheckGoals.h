// What `check` has a search look for, besides deadlocks and run-time errors.
#pragma once

#include "Coverage/Requirements.h"

namespace ambit {

/// A requirement for each element of a model that a fact of one kind can name.
class FactMonitor final : public Monitor {
public:
  FactMonitor(FactKind kind, size_t count) : kind(kind), count(count) {}

  uint64_t size() const override { return count; }
  Requirement describe(uint32_t index) const override { return {std::to_string(index)}; }
  Memory observe(Memory, const Move &move, Met &met) override;
  Reads reads() const override { return Reads::Facts; }
  TransitionId focus(uint32_t index) const override {
    return kind == FactKind::Fired ? TransitionId(index) : TransitionId();
  }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override;
  std::vector<Prerequisite> prerequisites(uint32_t index) const override;

private:
  FactKind kind;
  size_t count;
};

/// A requirement for each condition that some configuration is to give a truth.
class ConditionMonitor : public Monitor {
public:
  ConditionMonitor(TransitionSystem &system, std::vector<Aim::Condition> conditions)
      : system(system), conditions(std::move(conditions)) {}

  uint64_t size() const override { return conditions.size(); }
  Requirement describe(uint32_t index) const override {
    return {"a condition", system.model()[conditions[index].expr].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override;
  Reads reads() const override { return Reads::Target; }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    aims.push_back({.conditions = {conditions[index]}});
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return {{sign::EndsWhere{conditions[index].expr, conditions[index].truth}}};
  }

private:
  TransitionSystem &system;
  std::vector<Aim::Condition> conditions;
};

} // namespace ambit
