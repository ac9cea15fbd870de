#include "Optimize/Result.h"

#include "Optimize/Changes/Impact.h"
#include "Optimize/Measures.h"
#include "Optimize/RunnerLists.h"
#include "Support/Json.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <cmath>

namespace ambit {
namespace {

/// A relation of the matrix that a result is judged on.
struct JudgedRelation {
  const Relation Matrix::*relation;
  llvm::StringRef key;
  llvm::StringRef verb;
  llvm::StringRef score;
};

constexpr JudgedRelation JudgedRelations[] = {
    {&Matrix::requirements, "requirements", "covered", "apc"},
    {&Matrix::secondary, "secondary", "covered", "apc"},
    {&Matrix::mutants, "mutants", "killed", "apfd"},
    {&Matrix::faults, "faults", "found", "apfd"},
};

bool isMinimal(const SelectionReport &report) {
  return report.selection.lowerBound == report.matrix.costOf(report.selection.tests);
}

bool wasStopped(const SelectionReport &report) {
  return report.matrix.isPartial || report.selection.stopped != StopReason::None;
}

std::string_view methodNameOf(const SelectionReport &report) {
  return report.impact && &report.method == &methodWithoutBudget() ? "diff" : report.method.name;
}

void writeHeadline(llvm::raw_ostream &out, const SelectionReport &report) {
  const Matrix &matrix = report.matrix;
  const Selection &selection = report.selection;
  out << methodNameOf(report);
  if (selection.shard)
    print(out, ", shard {}/{}", selection.shard->index + 1, selection.shard->count);
  print(out, ": kept {} of {}", selection.tests.size(), counted(matrix.size(), "test"));
  if (llvm::any_of(matrix.costs, [](Cost cost) { return cost != UnitCost; }))
    print(out, ", cost {} of {}", costAsNumber(matrix.costOf(selection.tests)),
          costAsNumber(matrix.costOf(firstIndices(matrix.size()))));
  if (isMinimal(report))
    out << " (minimal)";
  else if (selection.lowerBound)
    print(out, " (lower bound {})", costAsNumber(*selection.lowerBound));
  out << (wasStopped(report) ? "; a limit stopped the search\n" : "\n");
}

void writeLosses(llvm::raw_ostream &out, const SelectionReport &report) {
  const Matrix &matrix = report.matrix;
  const Indices &kept = report.selection.tests;
  if (report.impact)
    for (const auto &[path, isKnown, tests] : report.impact->files)
      print(out, "{}: {}\n", path, isKnown ? counted(tests, "test") : "unknown to the matrix");
  if (const std::vector<Cost> &costs = report.selection.shardCosts; !costs.empty())
    print(out, "shards: each costs from {} to {}\n", costAsNumber(*llvm::min_element(costs)),
          costAsNumber(*llvm::max_element(costs)));
  // Such a choice is not meant to cover all.
  if (report.impact || report.selection.shard)
    return;
  for (const JudgedRelation &judged : JudgedRelations) {
    const Relation &relation = matrix.*judged.relation;
    if (!relation)
      continue;
    Retention retention(relation, kept);
    print(out, "{}: {} of {} {}", judged.key, retention.after(), retention.before, judged.verb);
    if (report.method.task == Task::Prioritize && retention.before != 0)
      print(out, ", {} {:.4f}", judged.score.upper(),
            Detection(relation.ofTest, kept).score(kept.size(), retention.before));
    if (!retention.lost.empty())
      out << "; lost " << sampleOf(relation.names, retention.lost);
    out << '\n';
  }
}

void writeReplacements(llvm::raw_ostream &out, const SelectionReport &report) {
  const Matrix &matrix = report.matrix;
  const Indices &kept = report.selection.tests;
  if (!report.explain)
    return;
  Indices dropped = droppedTests(matrix, kept);
  IndexLists standIns = replacements(matrix, kept, dropped);
  out << "\ndropped:\n";
  for (auto [at, test] : llvm::enumerate(dropped)) {
    out << "  " << matrix.tests[test];
    if (matrix.covers()[test].empty())
      out << ": covers nothing";
    else
      out << (standIns[at].empty() ? ": nothing replaces it" : ": see ");
    llvm::interleaveComma(standIns[at], out, [&](uint32_t other) { out << matrix.tests[other]; });
    out << '\n';
  }
}

void writeResultText(llvm::raw_ostream &out, const SelectionReport &report) {
  writeHeadline(out, report);
  writeLosses(out, report);
  out << '\n';
  writeNames(out, report);
  writeReplacements(out, report);
}

void namesAttribute(llvm::json::OStream &json, llvm::StringRef key,
                    llvm::ArrayRef<std::string> names, llvm::ArrayRef<uint32_t> items) {
  json.attributeArray(key, [&] {
    for (uint32_t item : items)
      json.value(llvm::json::isUTF8(names[item]) ? names[item] : llvm::json::fixUTF8(names[item]));
  });
}

void writeJudgedRelation(llvm::json::OStream &json, const JudgedRelation &judged,
                         const Relation &relation, const Indices &kept) {
  Retention retention(relation, kept);
  json.attribute("before", retention.before);
  json.attribute("after", retention.after());
  namesAttribute(json, "lost", relation.names, retention.lost);
  namesAttribute(json, "unreached", relation.names, retention.unreached);
  if (retention.before == 0)
    return;
  Detection detection(relation.ofTest, kept);
  numberAttribute(json, judged.score, detection.score(kept.size(), retention.before));
  if (judged.relation != &Matrix::faults)
    return;
  json.attributeArray("prefix_scores", [&] {
    for (size_t length = 1; length <= kept.size(); ++length)
      json.rawValue(fmt::format("{}", detection.score(length, retention.before)));
  });
}

/// The change that the tests are for, and which shard they are.
void writeScope(llvm::json::OStream &json, const SelectionReport &report) {
  if (report.impact)
    json.attributeArray("changed_files", [&] {
      for (const Impact::File &file : report.impact->files)
        json.object([&] {
          json.attribute("path", file.path);
          json.attribute("known", file.isKnown);
          json.attribute("tests", file.tests);
        });
    });
  if (const std::optional<Shard> &shard = report.selection.shard)
    json.attributeObject("shard", [&] {
      json.attribute("number", shard->index + 1);
      json.attribute("of", shard->count);
      json.attributeArray("costs", [&] {
        for (Cost cost : report.selection.shardCosts)
          json.rawValue(fmt::format("{}", costAsNumber(cost)));
      });
    });
}

void writeResultJson(llvm::raw_ostream &out, const SelectionReport &report) {
  const Matrix &matrix = report.matrix;
  const Selection &selection = report.selection;
  writeDocument(out, "ambit-selection", [&](llvm::json::OStream &json) {
    json.attribute("command", llvm::StringRef(taskName(report.method.task)));
    json.attribute("method", llvm::StringRef(methodNameOf(report)));
    json.attribute("tests", matrix.size());
    numberAttribute(json, "cost", costAsNumber(matrix.costOf(selection.tests)));
    if (selection.lowerBound) {
      json.attribute("optimal", isMinimal(report));
      numberAttribute(json, "lower_bound", costAsNumber(*selection.lowerBound));
    }
    json.attribute("stopped", wasStopped(report));
    namesAttribute(json, "selected", matrix.tests, selection.tests);
    writeScope(json, report);
    for (const JudgedRelation &judged : JudgedRelations)
      if (const Relation &relation = matrix.*judged.relation)
        json.attributeObject(judged.key,
                             [&] { writeJudgedRelation(json, judged, relation, selection.tests); });
    if (matrix.faults)
      namesAttribute(json, "most_effective", matrix.tests, mostEffectiveTests(matrix.faults));
    if (!report.explain)
      return;
    Indices dropped = droppedTests(matrix, selection.tests);
    IndexLists standIns = replacements(matrix, selection.tests, dropped);
    json.attributeObject("replaced_by", [&] {
      for (auto [at, test] : llvm::enumerate(dropped))
        namesAttribute(json, matrix.tests[test], matrix.tests, standIns[at]);
    });
  });
}

constexpr ResultFormat ResultFormats[] = {
    {"text", "", writeResultText},         {"json", ".json", writeResultJson},
    {"selection", "", writeResultJson},    {"names", "", writeNames},
    {"pytest", "", writePytestArguments},  {"pytest-plugin", "", writePytestPlugin},
    {"ctest", ".cmake", writeCTestCustom}, {"gtest-filter", ".flags", writeGTestFlags},
};

} // namespace

llvm::ArrayRef<ResultFormat> resultFormats() { return ResultFormats; }

void warnOfUncovered(Diagnostics &diags, const Matrix &matrix) {
  if (Indices unreached = Retention(matrix.requirements, {}).unreached; !unreached.empty())
    diags.report(diag::Uncoverable, {}, "no test covers {}: {}",
                 counted(unreached.size(), "requirement"),
                 sampleOf(matrix.requirements.names, unreached));
}

void warnIfEmpty(const SelectionReport &report, std::string_view format) {
  if (!report.selection.tests.empty())
    return;
  Diagnostic &warning =
      report.diags.report(diag::EmptySelection, {}, "{}",
                          report.selection.shard ? "this shard has no tests" : "no test is chosen");
  if (format == "names" || (format == "pytest" && report.method.task == Task::Prioritize))
    warning.note({}, "the list is empty, and most runners then run every test");
  else if (llvm::is_contained({"pytest", "pytest-plugin", "ctest", "gtest-filter"}, format))
    warning.note({}, "the runner will run only the tests that this list does not name");
}

void writeSelectionSummary(llvm::raw_ostream &out, const SelectionReport &report) {
  writeHeadline(out, report);
  writeLosses(out, report);
  writeReplacements(out, report);
}

std::string sampleOf(llvm::ArrayRef<std::string> names, llvm::ArrayRef<uint32_t> items) {
  constexpr size_t Shown = 10;
  std::string text;
  for (uint32_t item : items.take_front(Shown))
    text += (text.empty() ? "" : ", ") + names[item];
  return items.size() > Shown ? fmt::format("{} and {} more", text, items.size() - Shown) : text;
}

} // namespace ambit
