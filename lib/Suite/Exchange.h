// A test as its runner sees it: one stimulus, one reply, one verdict.
#pragma once

#include "Suite/Suite.h"

#include <llvm/ADT/ArrayRef.h>

namespace ambit {

/// A step with the passive steps that belong to it. The first exchange of a test is the reset.
struct Exchange {
  /// Null for the reset.
  const TestStep *stimulus = nullptr;
  /// Holds the expected states, the variables and the alternatives.
  const TestStep *last = nullptr;
  /// The position of `stimulus` in its test, from 1; 0 for the reset.
  size_t number = 0;
  /// An LTS's conditions, to be established before the stimulus.
  std::vector<std::string> conditions;
  Messages expected;
};

std::vector<Exchange> exchangesOf(const Test &test);

/// Whether `observed` is the reply `expected`: ordered within each port, unchecked values aside.
bool matches(const Messages &expected, const Messages &observed);

} // namespace ambit
