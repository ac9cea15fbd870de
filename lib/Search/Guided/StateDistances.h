// How many transitions lie between one state being active and another, if guards are left aside.
#pragma once

#include "IR/Model.h"

#include <map>

namespace ambit {

class StateDistances {
public:
  /// Stands for no way at all.
  static constexpr uint16_t Far = 10'000;

  explicit StateDistances(const Model &model);

  /// From the nearest of some basic states.
  uint16_t between(llvm::ArrayRef<StateId> active, StateId target);

private:
  // A state that is entered takes its initial states along. One that is merely active does not.
  static uint32_t whileActive(StateId state) { return 2 * state.index; }
  static uint32_t onEntry(StateId state) { return 2 * state.index + 1; }
  void addEntries(const Model &model, const Transition &transition, StateId source);

  struct Arc {
    uint32_t from;
    bool isTransition;
  };
  std::vector<std::vector<Arc>> incoming;
  std::map<StateId, std::vector<uint16_t>> tables;
};

} // namespace ambit
