// Tests without a suite: follows the program's choices, and steers towards what is not yet covered.
#pragma once

#include "Run/Tester.h"
#include "Search/Objective.h"
#include "Support/Random.h"

namespace ambit {

struct OnlineOptions {
  /// Go on for this many steps, covering everything over and over.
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
  /// Where a step of the history lies in the graph. Both may be absent.
  struct Place {
    SpotId spot;
    LinkId link;
  };

  /// A shortest way to an open goal. Empty if there is none.
  std::vector<LinkId> plan(SpotId from, uint64_t stepsSoFar);
  std::vector<LinkId> planOrStartOver(SpotId from, uint64_t stepsSoFar);
  /// False once the test cannot go on.
  bool carryOut(llvm::ArrayRef<LinkId> links, Execution &execution);
  /// Places the history's new steps, and returns the links that its head took among them.
  std::vector<LinkId> locate();
  Place placeAfter(SpotId spot, const RunStep &step) const;
  void cover(LinkId link);
  bool mustStop();

  Tester &tester;
  std::unique_ptr<GoalGraph> goals;
  OnlineOptions options;
  std::optional<uint64_t> maxLength;
  Random random;

  llvm::BitVector open;
  /// The goals that were open when the test began, or when they were last opened again.
  llvm::BitVector openBefore;
  IdVector<LinkId, unsigned> refusals;
  std::vector<Place> places;
  uint64_t stepsTaken = 0, stepsInTest = 0;
  bool isCutShort = false;

  /// The last search in which plan() met each spot, before and after a stimulus.
  IdVector<SpotId, std::array<uint64_t, 2>> seenIn;
  uint64_t searches = 0;
};

} // namespace ambit
