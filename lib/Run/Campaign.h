// Runs one test after another on a program, until they or the limits end.
#pragma once

#include "Run/OnlineTester.h"
#include "Run/Results.h"

namespace ambit {

struct CampaignOptions {
  ConnectionOptions connection;
  Limits limits;
  /// For all failures together.
  double shrinkSeconds = 0;
  /// Without it a suite runs to its end, and online testing stops at a few.
  std::optional<uint64_t> maxFailures;
  /// Gets a line to show in place of the last one.
  std::function<void(llvm::StringRef)> showProgress = [](llvm::StringRef) {};
};

class Campaign {
public:
  /// A program that cannot be started is an error in `diags`, and ends the campaign.
  Campaign(TransitionSystem &system, CampaignOptions options, Diagnostics &diags);

  /// Each test comes with its replayed run and its id.
  void runSuite(const Suite &suite, llvm::ArrayRef<Run> runs, llvm::ArrayRef<std::string> ids);
  /// The objective's system must be the campaign's, and `searchBudget` the one that it watches.
  void runOnline(Objective &objective, const OnlineOptions &online, const Budget &searchBudget);
  /// Shrinks the failures, and ends the program.
  void finish();

  RunResults results;

private:
  bool mayGoOn() const { return results.stopReason.empty() && !diags.hasErrors(); }
  void add(Execution execution, uint64_t defaultMaxFailures);

  CampaignOptions options;
  Diagnostics &diags;
  Budget budget;
  Vocabulary vocabulary;
  Connection connection;
  Tester tester;
  uint64_t failures = 0;
  unsigned failedResets = 0;
  Process::Clock::time_point lastTestEnded = Process::Clock::now();
};

} // namespace ambit
