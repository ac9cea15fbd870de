#include "Emit/Reports/CoverageReport.h"

#include "Emit/Suites/SuiteFormat.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"
#include "Support/Watchdog.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

namespace json = llvm::json;

constexpr uint64_t MaxMissedListed = 1000;

/// Some criteria have more requirements than a disk holds.
bool mayListMore(Objective &objective, uint64_t listed) {
  return listed < PartialResultSize || !objective.graph().budget().exhausted();
}

std::string lineText(const Sources &sources, Location location) {
  return location ? fmt::format("{}:{}", sources.name(location.file), sources.line(location)) : "";
}

std::vector<std::string> limitsIf(bool wasCutShort, Objective &objective) {
  const Budget &budget = objective.graph().budget();
  return wasCutShort ? std::vector{budget.explain(budget.check())} : std::vector<std::string>();
}

uint64_t countAll(Objective &objective) {
  uint64_t count = 0;
  for (const Objective::Part &part : objective.parts())
    count += part.requirements->size();
  return count;
}

} // namespace

void RequirementsReport::forEachListed(const Objective::Part &part,
                                       llvm::function_ref<void(const Requirement &)> visit) {
  uint64_t listed = 0;
  part.requirements->list([](uint64_t) { return true; },
                          [&](uint64_t, const Requirement &requirement) {
                            visit(requirement);
                            return mayListMore(objective, ++listed);
                          });
  wasCutShort |= listed < part.requirements->size();
}

std::vector<std::string> RequirementsReport::limits() const {
  return !objective.isFullyListed() ? objective.limits() : limitsIf(wasCutShort, objective);
}

void RequirementsReport::writeText(llvm::raw_ostream &out) {
  for (const Objective::Part &part : objective.parts()) {
    if (!countsOnly)
      forEachListed(part, [&](const Requirement &requirement) {
        print(out, "{}: {}\n", lineText(sources, requirement.location), requirement.text);
      });
    print(out, "{}: {}{}\n", part.criterion->name, objective.isFullyListed() ? "" : "at least ",
          counted(part.requirements->size(), "requirement"));
  }
  writeLimitsText(out, limits());
}

void RequirementsReport::writeJson(llvm::raw_ostream &out) {
  writeDocument(out, "ambit-requirements", [&](json::OStream &json) {
    json.attribute("model", objective.graph().model().name);
    json.attribute("count", countAll(objective));
    json.attributeArray("criteria", [&] {
      for (const Objective::Part &part : objective.parts())
        json.value(json::Object{{"criterion", llvm::StringRef(part.criterion->name)},
                                {"count", part.requirements->size()}});
    });
    if (!countsOnly)
      json.attributeArray("requirements", [&] {
        for (const Objective::Part &part : objective.parts())
          forEachListed(part, [&](const Requirement &requirement) {
            json.object([&] {
              json.attribute("criterion", llvm::StringRef(part.criterion->name));
              json.attribute("requirement", llvm::StringRef(requirement.text));
              json.attribute("line", sources.line(requirement.location));
            });
          });
      });
    json.attribute("complete", objective.isFullyListed() && !wasCutShort);
  });
}

Tally CoverageReport::total() const {
  Tally sum;
  for (const Score &score : scores)
    sum += score.tally;
  return sum;
}

bool CoverageReport::isScoreWhole() const {
  return objective.isFullyListed() && total().unknown == 0;
}

std::vector<std::string> CoverageReport::limits() const {
  return !isScoreWhole() ? objective.limits() : limitsIf(wasCutShort, objective);
}

double CoverageReport::percentage() const {
  uint64_t possible = total().requirements - total().infeasible;
  return possible == 0 ? 100 : 100.0 * total().covered / possible;
}

uint64_t CoverageReport::forEachListed(const Score &score, Visit visit) {
  // For requirement tags, the table of which test covers which is the point.
  bool listsAll = traces || score.part.criterion->make == allTags;
  std::map<uint64_t, std::vector<llvm::StringRef>> testsOf;
  for (auto [id, met] : llvm::zip(testIds, score.metBy))
    for (uint64_t index : llvm::ArrayRef(met).take_front(listsAll ? met.size() : 0))
      testsOf[index].push_back(id);
  uint64_t left = score.tally.requirements - (listsAll ? 0 : score.tally.covered);
  uint64_t listed = 0;
  if (left != 0)
    score.part.requirements->list(
        [&](uint64_t index) { return listsAll || score.status(index) != Status::Covered; },
        [&](uint64_t index, const Requirement &requirement) {
          auto tests = testsOf.find(index);
          visit(requirement, score.status(index), score.part.reasonFor(index),
                tests == testsOf.end() ? llvm::ArrayRef<llvm::StringRef>()
                                       : llvm::ArrayRef(tests->second));
          ++listed;
          return listed < MaxMissedListed || (listsAll && mayListMore(objective, listed));
        });
  wasCutShort |= listsAll && listed < left;
  return left - listed;
}

void CoverageReport::writeText(llvm::raw_ostream &out) {
  for (const Score &score : scores) {
    print(out, "{}: {}\n", score.part.criterion->name, tallyText(score.tally));
    uint64_t unlisted =
        forEachListed(score, [&](const Requirement &requirement, Status status,
                                 const std::string &reason, llvm::ArrayRef<llvm::StringRef> tests) {
          print(out, "  {}: {}: {}{}{}\n{}", lineText(sources, requirement.location),
                statusName(status), requirement.text, tests.empty() ? "" : ", by ",
                llvm::join(tests, ", "), reasonText(reason));
        });
    if (unlisted != 0)
      print(out, "  and {} more{}\n", unlisted, traces ? "" : "; --trace lists them all");
  }
  for (const InvalidTest &test : invalid)
    print(out, "invalid: test {}, step {}: {}\n", test.id, test.step, test.reason);
  writeLimitsText(out, limits());
  if (isEmpty())
    return print(out, "{}, but no score: nothing can be covered\n",
                 counted(testIds.size(), "valid test"));
  print(out, "{} {} {:.1f}% of what can be covered\n", counted(testIds.size(), "valid test"),
        testIds.size() == 1 ? "covers" : "cover", std::floor(percentage() * 10) / 10);
}

void CoverageReport::writeJson(llvm::raw_ostream &out) {
  writeDocument(out, "ambit-coverage", [&](json::OStream &json) {
    json.attribute("model", objective.graph().model().name);
    json.attribute("tests", testIds.size());
    writeTallyMembers(json, total());
    json.attribute("percent", percentage());
    json.attribute("empty", isEmpty());
    json.attributeArray("invalid", [&] {
      for (const InvalidTest &test : invalid)
        json.value(json::Object{{"test", test.id}, {"step", test.step}, {"reason", test.reason}});
    });
    json.attributeArray("criteria", [&] {
      for (const Score &score : scores)
        json.object([&] {
          json.attribute("criterion", llvm::StringRef(score.part.criterion->name));
          writeTallyMembers(json, score.tally);
          json.attributeArray("listed", [&] {
            forEachListed(score,
                          [&](const Requirement &requirement, Status status,
                              const std::string &reason, llvm::ArrayRef<llvm::StringRef> tests) {
                            json::Object entry{{"requirement", requirement.text},
                                               {"status", llvm::StringRef(statusName(status))},
                                               {"line", sources.line(requirement.location)},
                                               {"tests", json::Array(tests)}};
                            if (!reason.empty())
                              entry["reason"] = json::fixUTF8(reason);
                            json.value(std::move(entry));
                          });
          });
        });
    });
    json.attribute("complete", isScoreWhole() && !wasCutShort);
  });
}

} // namespace ambit
