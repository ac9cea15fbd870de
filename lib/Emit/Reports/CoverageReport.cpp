#include "Emit/Reports/CoverageReport.h"

#include "Emit/Suites/SuiteFormat.h"
#include "Suite/SuiteJson.h"
#include "Support/Json.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

namespace json = llvm::json;

constexpr uint64_t MaxMissedListed = 1000;

bool everyOne(uint64_t) { return true; }

std::string lineText(const Sources &sources, Location location) {
  return location ? fmt::format("{}:{}", sources.name(location.file), sources.line(location)) : "";
}

uint64_t countAll(Objective &objective) {
  uint64_t count = 0;
  for (const Objective::Part &part : objective.parts())
    count += part.requirements->size();
  return count;
}

} // namespace

void RequirementsReport::writeText(llvm::raw_ostream &out) const {
  for (const Objective::Part &part : objective.parts()) {
    if (!countsOnly)
      part.requirements->list(everyOne, [&](uint64_t, const Requirement &requirement) {
        print(out, "{}: {}\n", lineText(sources, requirement.location), requirement.text);
        return true;
      });
    print(out, "{}: {}{}\n", part.criterion->name, objective.isFullyListed() ? "" : "at least ",
          counted(part.requirements->size(), "requirement"));
  }
}

void RequirementsReport::writeJson(llvm::raw_ostream &out) const {
  writeDocument(out, "ambit-requirements", [&](json::OStream &json) {
    json.attribute("model", objective.graph().model().name);
    json.attribute("count", countAll(objective));
    json.attribute("complete", objective.isFullyListed());
    json.attributeArray("criteria", [&] {
      for (const Objective::Part &part : objective.parts())
        json.value(json::Object{{"criterion", llvm::StringRef(part.criterion->name)},
                                {"count", part.requirements->size()}});
    });
    if (countsOnly)
      return;
    json.attributeArray("requirements", [&] {
      for (const Objective::Part &part : objective.parts())
        part.requirements->list(everyOne, [&](uint64_t, const Requirement &requirement) {
          json.object([&] {
            json.attribute("criterion", llvm::StringRef(part.criterion->name));
            json.attribute("requirement", llvm::StringRef(requirement.text));
            json.attribute("line", sources.line(requirement.location));
          });
          return true;
        });
    });
  });
}

Tally CoverageReport::total() const {
  Tally sum;
  for (const Score &score : scores)
    sum += score.tally;
  return sum;
}

double CoverageReport::percentage() const {
  uint64_t possible = total().requirements - total().infeasible;
  return possible == 0 ? 100 : 100.0 * total().covered / possible;
}

uint64_t CoverageReport::forEachListed(const Score &score, Visit visit) const {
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
          visit(requirement, score.status(index),
                tests == testsOf.end() ? llvm::ArrayRef<llvm::StringRef>()
                                       : llvm::ArrayRef(tests->second));
          return ++listed < MaxMissedListed || listsAll;
        });
  return left - listed;
}

void CoverageReport::writeText(llvm::raw_ostream &out) const {
  for (const Score &score : scores) {
    print(out, "{}: {}\n", score.part.criterion->name, tallyText(score.tally));
    uint64_t unlisted = forEachListed(score, [&](const Requirement &requirement, Status status,
                                                 llvm::ArrayRef<llvm::StringRef> tests) {
      print(out, "  {}: {}: {}{}{}\n", lineText(sources, requirement.location), statusName(status),
            requirement.text, tests.empty() ? "" : ", by ", llvm::join(tests, ", "));
    });
    if (unlisted != 0)
      print(out, "  and {} more; --trace lists them all\n", unlisted);
  }
  for (const InvalidTest &test : invalid)
    print(out, "invalid: test {}, step {}: {}\n", test.id, test.step, test.reason);
  print(out, "{} {} {:.1f}% of what can be covered\n", counted(testIds.size(), "valid test"),
        testIds.size() == 1 ? "covers" : "cover", std::floor(percentage() * 10) / 10);
}

void CoverageReport::writeJson(llvm::raw_ostream &out) const {
  writeDocument(out, "ambit-coverage", [&](json::OStream &json) {
    json.attribute("model", objective.graph().model().name);
    json.attribute("tests", testIds.size());
    writeTallyMembers(json, total());
    json.attribute("percent", percentage());
    json.attribute("complete", objective.isFullyListed() && total().unknown == 0);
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
            forEachListed(score, [&](const Requirement &requirement, Status status,
                                     llvm::ArrayRef<llvm::StringRef> tests) {
              json.value(json::Object{{"requirement", requirement.text},
                                      {"status", llvm::StringRef(statusName(status))},
                                      {"line", sources.line(requirement.location)},
                                      {"tests", json::Array(tests)}});
            });
          });
        });
    });
  });
}

} // namespace ambit
