// Tests without a suite: follows the program's choices, and steers towards what is not yet covered.
#pragma once

#include "Run/Refusals.h"
#include "Run/Tester.h"
#include "Search/Guided/Navigator.h"
#include "Search/Objective.h"

namespace ambit {

struct OnlineOptions {
  /// Go on for this many steps, at random once everything is covered.
  std::optional<uint64_t> steps;
  /// How often in a row the program may decline a choice before it is given up.
  unsigned retries = 20;
  uint64_t seed = 1;
};

class OnlineTester {
public:
  /// All of the objective's parts must be monitors.
  OnlineTester(Tester &tester, Objective &objective, OnlineOptions options);

  /// Absent once there is nothing more to try.
  std::optional<Execution> nextTest();
  /// Whether a limit ended the testing while there was still something to try.
  bool wasCutShort() const { return isCutShort; }

  static constexpr uint64_t DefaultMaxSteps = 1'000'000;

private:
  enum class Phase {
    /// Quick plans lead to the nearest goals.
    Opening,
    /// The whole search has decided which of the rest can be reached.
    Settled,
    /// All that can be covered has been, so steps are random.
    Roaming,
    /// It is all being covered again, as far as there is work to spare.
    Revisiting
  };

  /// A run from the present configuration, which stands in for its start.
  std::optional<Run> planOnward();
  /// A run from a reset, if a new test has anything to gain.
  std::optional<Run> planAfresh();
  /// Has the whole search decide the goals that are left. False if it has already.
  bool settle();
  std::optional<Run> nextWitness();
  /// Each is false once the test cannot go on.
  bool goOn(Execution &execution);
  bool carryOut(const Run &plan, bool isUnderWay, Execution &execution);
  bool stepAtRandom(Execution &execution);
  /// Takes in what the last turn has added to the history.
  void observeTurn();
  Navigator::Position position() const;
  Navigator::Effort effort() const;
  bool mustStop();

  Tester &tester;
  Objective &objective;
  OnlineOptions options;
  Goals goals;
  Navigator navigator;
  Refusals refusals;
  /// How many goals were open when the program last made a wide choice.
  size_t openAtLastPick = 0;

  /// The memory after each step of the history.
  std::vector<Goals::Memory> memories;
  /// The goals that were open when the test began, or when they were last opened again.
  llvm::BitVector openBefore;
  bool wasRevised = false;
  Phase phase = Phase::Opening;
  /// The next test, once it is known to be needed.
  std::optional<Run> nextPlan;
  /// From the whole search, each with how often it has been tried.
  std::vector<std::pair<Run, unsigned>> witnesses;
  uint64_t stepsTaken = 0, testsBegun = 0;
  bool isCutShort = false, isStuck = false;
};

} // namespace ambit
