// What became of each test of a run, as text, JSON or JUnit XML.
#pragma once

#include "Run/Tester.h"

namespace ambit {

struct TestResult {
  std::string id;
  std::string title;
  Execution execution;
  double seconds = 0;
  /// A shorter test that fails in the same way.
  std::optional<Execution> shrunk;
  /// Of the whole test, however far it went.
  std::string fingerprint;

  /// The shortest known form of a failure.
  const Execution &reproduction() const { return shrunk ? *shrunk : execution; }
};

struct RunResults {
  const TransitionSystem &system;
  const Sources &sources;
  std::vector<TestResult> tests;
  /// What online testing covered.
  Summary coverage;
  /// Why the run ended early, if it did.
  std::string stopReason;
  /// Where the reproductions went, if anywhere.
  std::string savedAs;
  /// Whether the program ever named its active states.
  bool hasSeenStates = false;

  struct NamedRuns {
    std::vector<Run> runs;
    std::vector<std::string> ids;
  };
  /// Of the tests that got as far as a start.
  NamedRuns allRuns() const;
  /// The reproductions, once for the tests that failed alike.
  NamedRuns distinctFailures() const;

  /// Why the run, or the search that guided it, is partial. Empty if neither is.
  std::vector<std::string> limits() const;
  size_t count(TestVerdict verdict) const;
  uint64_t stepCount() const;
  /// `3 passed, 1 failed`
  std::string tallyText() const;

  void writeText(llvm::raw_ostream &out) const;
  void writeJson(llvm::raw_ostream &out) const;
  void writeJUnit(llvm::raw_ostream &out) const;

private:
  /// The stimuli of a run, or the `most` last ones.
  std::string inputsText(const Run &run, size_t most = SIZE_MAX) const;
  std::string incidentText(const Incident &incident) const;
  /// All that there is to say about a test that did not pass.
  std::string explanation(const TestResult &test) const;
};

} // namespace ambit
