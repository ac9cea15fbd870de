// What every format for people says about a suite as a whole.
#include "Emit/Suites/SuiteFormat.h"
#include "Support/Text.h"

#include <map>

namespace ambit {
namespace {

std::string sizeText(const Suite &suite) {
  std::string result = fmt::format("{}, {}", counted(suite.tests.size(), "test"),
                                   counted(suite.stepCount(), "step"));
  const Summary &summary = suite.summary;
  if (!summary.lowerBound)
    return result;
  return fmt::format(
      "{} ({}{}{})", result,
      suite.isMinimal() ? "minimal"
                        : fmt::format("cost {}, lower bound {}", suite.cost(), *summary.lowerBound),
      summary.cutOff != 0 ? " within bounds" : "",
      summary.couldMergeWaits ? " without merging waits" : "");
}

/// Only the first few of each status, unless reasons were asked for.
void writeUncoveredText(llvm::raw_ostream &out, const Summary &summary,
                        const Summary::Stage &stage) {
  constexpr uint64_t MaxShownOfStatus = 10;
  std::map<std::string, uint64_t> counts;
  uint64_t unshown = stage.tally.requirements - stage.tally.covered;
  bool isCut = false;
  for (const Summary::Uncovered &each : summary.uncovered) {
    if (each.criterion != stage.criterion)
      continue;
    if (++counts[each.status] > MaxShownOfStatus && each.reason.empty()) {
      isCut = true;
      continue;
    }
    --unshown;
    print(out, "  {}: {} (line {})\n{}", each.status, each.requirement, each.line,
          reasonText(each.reason));
  }
  if (isCut)
    print(out, "  and {} more\n", unshown);
}

} // namespace

std::string tallyText(const Tally &tally) {
  std::string result = fmt::format("{} of {} covered", tally.covered, tally.requirements);
  for (auto [count, status] : {std::pair(tally.missed(), "missed"),
                               {tally.infeasible, "infeasible"},
                               {tally.unknown, "unknown"}})
    if (count != 0)
      result += fmt::format(", {} {}", count, status);
  return result;
}

std::string reasonText(const std::string &reason) {
  return reason.empty() ? "" : fmt::format("    {}\n", reason);
}

void writeLimitsText(llvm::raw_ostream &out, llvm::ArrayRef<std::string> limits,
                     llvm::StringRef prefix) {
  for (const std::string &limit : limits)
    print(out, "{}incomplete: {}\n", prefix, limit);
}

void writeSummaryText(llvm::raw_ostream &out, const Suite &suite) {
  const Summary &summary = suite.summary;
  print(out, "{}: {}\n", suite.model, sizeText(suite));
  for (const Summary::Stage &stage : summary.stages) {
    print(out, "{}: {}", stage.criterion, tallyText(stage.tally));
    if (summary.stages.front().steps != summary.stages.back().steps)
      print(out, "; so far {}, {}", counted(stage.tests, "test"), counted(stage.steps, "step"));
    out << (summary.cutOff != 0 && stage.tally.infeasible != 0 ? " within bounds\n" : "\n");
    writeUncoveredText(out, summary, stage);
  }
  writeLimitsText(out, summary.limits);
}

} // namespace ambit
