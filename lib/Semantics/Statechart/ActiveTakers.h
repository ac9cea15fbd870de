// Finds the active ones among some states, and reads only the selectors on the way to them.
#pragma once

#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {

class ActiveTakers {
public:
  ActiveTakers(const Machine &machine, const ChartPlan &plan) : machine(machine), plan(plan) {}

  /// `base` is where a whole configuration lies. States that `isPassedOver`, and all in them, are
  /// not looked at.
  void find(llvm::ArrayRef<uint32_t> orders, BitAddress base = 0,
            llvm::function_ref<bool(StateId)> isPassedOver = {});

  /// In document order.
  std::vector<StateId> states;
  /// For each active basic state in turn, the innermost state around it that the search has
  /// entered. Repeats may be left out.
  std::vector<StateId> innermost;

private:
  /// Of `orders`, those that lie in the state, unless it is passed over.
  llvm::ArrayRef<uint32_t> within(StateId state, llvm::ArrayRef<uint32_t> orders) const;
  void descend(StateId state, llvm::ArrayRef<uint32_t> orders);
  void descendIntoRegions(StateId parallel, llvm::ArrayRef<uint32_t> orders);

  const Machine &machine;
  const ChartPlan &plan;
  BitAddress base = 0;
  llvm::function_ref<bool(StateId)> isPassedOver;
};

} // namespace ambit
