// What a tester must see to before each action, and no more.
#pragma once

#include "Suite/TestTurn.h"
#include "Suite/Wording.h"

namespace ambit {

/// For each turn of a test, in plain words. Without the test's `run` on `system`, every sensor
/// that a step sets is named.
std::vector<std::vector<std::string>> preconditionsOf(const Wording &wording,
                                                      llvm::ArrayRef<TestTurn> turns,
                                                      TransitionSystem *system, const Run *run);

} // namespace ambit
