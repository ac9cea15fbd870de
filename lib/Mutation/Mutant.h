// The model with one small fault.
#pragma once

#include "Mutation/Editor.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

struct MutationOperator;

struct Mutant {
  /// Follows from the operator and the diff, so it survives unrelated edits.
  std::string id;
  Location location;
  Change change = [](Editor &) {};
  /// Each that has proposed it, as often as it has.
  std::vector<const MutationOperator *> operators;
  /// Declarations in the Ambit language, one a line.
  std::string removed, added;

  std::optional<RestartFault> restartFault;
  /// If it is given, only another reply to a step in which the model fires this kills the mutant.
  TransitionId reader;
  /// The state or body that holds the first change. Absent for one outside all of them.
  StateId scope;
};

inline std::vector<const Mutant *> addressesOf(llvm::ArrayRef<Mutant> mutants) {
  auto addresses = llvm::make_pointer_range(mutants);
  return {addresses.begin(), addresses.end()};
}

} // namespace ambit
