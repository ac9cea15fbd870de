// A test as its runner sees it: one stimulus, one reply, one verdict.
#pragma once

#include "Suite/Suite.h"

#include <llvm/ADT/ArrayRef.h>

namespace ambit {

/// A Turn, by the names of a suite. The first of a test is the reset.
struct TestTurn {
  /// Null for the reset.
  const TestStep *stimulus = nullptr;
  /// Holds the expected states, the variables and the alternatives.
  const TestStep *last = nullptr;
  /// The position of `stimulus` in its test, from 1; 0 for the reset.
  size_t number = 0;
  /// That of `last`.
  size_t lastNumber = 0;
  /// To be established before the stimulus.
  std::vector<std::string> conditions;
  Messages expected;
  /// Of the stimulus in the model.
  unsigned line = 0;
  /// The line that is responsible for each expected output. Empty if that is `line`.
  std::vector<unsigned> expectedLines;
};

std::vector<TestTurn> turnsOf(const Test &test);
/// Also for a test that streams. A turn's steps last only for its visit.
void forEachTurn(const Test &test, llvm::function_ref<void(const TestTurn &)> visit);

} // namespace ambit
