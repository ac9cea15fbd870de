// C++ tests with probes that are undone, and the GDB script that goes with them.
#pragma once

#include "Emit/Cpp/CppSuite.h"
#include "Emit/Robustness/Fixture.h"

namespace ambit {

struct RobustnessOptions {
  /// Any step may be undone, so tests that start alike become one. Otherwise only probes are.
  bool isBehavioural = false;
  bool probesAfterEachTransition = false;
  Fixture fixture;
};

/// Their lines also hold `mark` and `undo`, which enclose steps that are taken back.
std::vector<CppTest> robustTests(const SuiteJob &job, const Signature &signature);

/// Adds what Prober.cpp.in needs.
void addSnippets(const SuiteJob &job, const CppInterface &interface, Fillings &fillings);

/// `fillings` gives the model's namespace.
std::string gdbScript(const SuiteJob &job, Fillings fillings);

} // namespace ambit
