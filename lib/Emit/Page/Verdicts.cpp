#include "Emit/Page/Verdicts.h"

#include "Emit/Bindings/Identifiers.h"
#include "Suite/Fingerprint.h"
#include "Suite/Titles.h"
#include "Support/Text.h"
#include "Support/Warnings.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace ambit {
namespace {

/// A test that one run skipped and another passed has passed: that is how shards add up.
size_t gravityOf(llvm::StringRef verdict) {
  constexpr llvm::StringLiteral Order[] = {"skipped", "pass", "inconclusive", "fail"};
  return llvm::find(Order, verdict) - std::begin(Order);
}

/// By id, and by the name that the test has in C++.
llvm::StringMap<size_t> positionsOfTests(const Suite &suite) {
  auto ids = llvm::to_vector(llvm::map_range(suite.tests, [](const Test &t) { return t.id; }));
  llvm::StringMap<size_t> positions;
  for (auto [position, id] : llvm::enumerate(ids))
    positions.try_emplace(id, position);
  for (auto [position, name] :
       llvm::enumerate(IdentifierScope(llvm::StringRef(CppWords)).declare(ids)))
    positions.try_emplace(name, position);
  return positions;
}

/// The title that earlier releases gave, which test programs that were built then still report.
std::string outlineOf(const Test &test) {
  constexpr size_t MaxNamed = 6;
  std::vector<std::string> words;
  size_t stimuli = 0;
  for (const TestStep &step : test.steps) {
    if (step.passive || ++stimuli > MaxNamed)
      continue;
    std::vector<std::string> names = namesOf(step.input);
    words.push_back(step.waitMs ? "wait" : names.empty() ? "step" : llvm::join(names, "+"));
  }
  if (stimuli > MaxNamed)
    words.push_back(fmt::format("and {} more", stimuli - MaxNamed));
  return words.empty() ? "start" : llvm::join(words, ", ");
}

bool isResultOf(const ReportedVerdict &result, const Model &model, const Test &test,
                const Run &run) {
  // GoogleTest drops what it cannot write in XML, so only a plain title is compared.
  auto isTitle = [&](llvm::StringRef title) {
    return result.title == title || !llvm::all_of(title, llvm::isPrint);
  };
  return (result.model.empty() || xmlText(result.model) == xmlText(model.name) ||
          result.model == identifierOf(model.name)) &&
         (result.title.empty() || followsFromStimuli(test.id) || isTitle(test.title) ||
          isTitle(outlineOf(test))) &&
         (result.fingerprint.empty() || result.fingerprint == stimulusFingerprint(model, run));
}

} // namespace

Verdicts::Verdicts(Diagnostics &diags, const Model &model, const Suite &suite,
                   llvm::ArrayRef<Run> runs, llvm::ArrayRef<ReportedVerdict> reported) {
  if (reported.empty())
    return;
  llvm::StringMap<size_t> positions = positionsOfTests(suite);
  std::map<FileId, std::vector<llvm::StringRef>> foreignByFile;
  for (const ReportedVerdict &result : reported) {
    auto found = positions.find(result.test);
    // A scenario, or a test in JavaScript, is called `ID: TITLE`.
    if (found == positions.end())
      found = positions.find(llvm::StringRef(result.test).split(": ").first);
    if (found == positions.end() ||
        !isResultOf(result, model, suite.tests[found->second], runs[found->second])) {
      foreign.push_back(result);
      foreignByFile[result.file].emplace_back(result.test);
      continue;
    }
    auto [worst, isFirst] = byTest.try_emplace(found->second, result);
    if (!isFirst && gravityOf(result.verdict) > gravityOf(worst->second.verdict))
      worst->second = result;
    worst->second.test = suite.tests[found->second].id;
  }
  for (const auto &[file, tests] : foreignByFile)
    diags.report(diag::ForeignResults, {},
                 "'{}' has {} of another model or suite, such as that of '{}'; the report does not "
                 "count them",
                 diags.sources.name(file), counted(tests.size(), "result"), tests.front());
}

llvm::StringRef Verdicts::worstOf(llvm::ArrayRef<size_t> tests) const {
  std::map<llvm::StringRef, size_t> counts;
  for (size_t test : tests)
    if (auto found = byTest.find(test); found != byTest.end())
      ++counts[found->second.verdict];
  for (llvm::StringRef verdict : {"fail", "inconclusive"})
    if (counts.contains(verdict))
      return verdict;
  return counts["pass"] == 0 ? "not run" : counts["pass"] < tests.size() ? "partly run" : "pass";
}

} // namespace ambit
