// What a tester must see to before each action, and no more.
#pragma once

#include "Suite/TestTurn.h"
#include "Suite/Wording.h"

namespace ambit {

/// For each turn of a test, in plain words. Without the test's `run` on `system`, every sensor
/// that a step sets is named.
void forEachTurnWithPreconditions(
    const Wording &wording, const Test &test, TransitionSystem *system, const Run *run,
    llvm::function_ref<void(const TestTurn &, std::vector<std::string>)> visit);

} // namespace ambit
