// Whether two models number the values of an argument or a sensor alike.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// How the scalars of a value in one model stand to those of the same value in another.
struct Coding {
  Coding(const Model &from, llvm::ArrayRef<TypeId> fromTypes, const Model &to,
         llvm::ArrayRef<TypeId> toTypes);

  struct Scalar {
    /// Its values in each model.
    Interval from, to;
    /// A value that both have is the same number in both.
    bool passes = false;
    bool isOpaque = false;
  };
  /// One for each scalar of `from`.
  std::vector<Scalar> scalars;
  /// Each has its place in the other too. Otherwise none `passes`.
  bool isAligned = true;

  bool passes() const;
  /// Every value of `from` is one of `to`, with the same scalars.
  bool isVerbatim() const;
};

std::vector<TypeId> parameterTypesOf(const Event &event);

/// Whether a tester can do the same to both in every configuration, so that the runs of one are all
/// that need be tried.
bool takeSameStimuli(const Model &a, const Model &b);

/// Whether, besides, their events, sensors and states have the same ids and values, as those of a
/// mutant do.
bool shareIds(const Model &a, const Model &b, const IdVector<StateId, StateId> &states);

} // namespace ambit
