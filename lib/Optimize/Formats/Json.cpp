// The JSON reports of coverage.py and of Stryker.
#include "Support/Json.h"
#include "Optimize/Formats/Sheet.h"

namespace ambit {
namespace {

using JsonMembers = std::vector<std::pair<llvm::StringRef, const llvm::json::Object *>>;

/// Walks a report and says, once, what it lacks.
class JsonReport {
public:
  JsonReport(Sheet &sheet, llvm::StringRef tool)
      : sheet(sheet), tool(tool), document(parseJson(sheet.diags, sheet.file)), good(document) {}

  const llvm::json::Object *root() const { return document ? document->getAsObject() : nullptr; }

  /// The members of the object `key`, by name: the parser keeps no order.
  JsonMembers members(const llvm::json::Object *parent, llvm::StringRef key) {
    JsonMembers result;
    if (const llvm::json::Object *object = need(parent ? parent->getObject(key) : nullptr, key))
      for (const auto &[name, value] : *object)
        if (need(value.getAsObject(), name))
          result.emplace_back(name, value.getAsObject());
    llvm::sort(result);
    return result;
  }

  /// The items of the array `key`, which may be absent.
  llvm::ArrayRef<llvm::json::Value> items(const llvm::json::Object &parent, llvm::StringRef key) {
    const llvm::json::Array *array = parent.get(key) ? need(parent.getArray(key), key) : nullptr;
    return array && !array->empty() ? llvm::ArrayRef(array->data(), array->size())
                                    : llvm::ArrayRef<llvm::json::Value>();
  }

  /// Text, or a whole number as text.
  std::string label(const llvm::json::Value *value, llvm::StringRef key) {
    if (auto number = value ? value->getAsInteger() : std::nullopt)
      return std::to_string(*number);
    return need(value ? value->getAsString() : std::nullopt, key).value_or("").str();
  }

  template <typename Found>
  Found need(Found found, llvm::StringRef key) {
    if (!found && std::exchange(good, false))
      sheet.diags.report(diag::Syntax, sheet.start(),
                         "this is not a {} report: '{}' is missing or has the wrong type", tool,
                         key);
    return found;
  }

private:
  Sheet &sheet;
  llvm::StringRef tool;
  std::optional<llvm::json::Value> document;

public:
  bool good;
};

/// pytest-cov records the three phases of a test as three contexts.
llvm::StringRef withoutPhase(llvm::StringRef context) {
  for (llvm::StringRef phase : {"|setup", "|run", "|teardown"})
    if (context.consume_back(phase))
      break;
  return context;
}

/// Maps the ids that mutants use to rows. Names that several tests share are qualified.
llvm::StringMap<uint32_t> readStrykerTests(Sheet &sheet, JsonReport &report) {
  std::vector<std::pair<std::string, std::string>> tests;
  llvm::StringMap<uint32_t> uses;
  for (auto [path, file] : report.members(report.root(), "testFiles"))
    for (const llvm::json::Value &value : report.items(*file, "tests"))
      if (const llvm::json::Object *test = report.need(value.getAsObject(), "tests")) {
        tests.emplace_back(report.label(test->get("id"), "id"),
                           report.label(test->get("name"), "name"));
        ++uses[tests.back().second];
      }
  llvm::StringMap<uint32_t> rowOf;
  for (auto &[id, name] : tests) {
    rowOf[id] = sheet.rows.size();
    sheet.newRow(uses[name] == 1 ? name : fmt::format("{} [{}]", name, id), sheet.start());
  }
  return rowOf;
}

} // namespace

void readCoveragePy(Sheet &sheet) {
  JsonReport report(sheet, "coverage.py");
  for (auto [path, file] : report.members(report.root(), "files")) {
    auto item = [&, source = path](llvm::StringRef line) {
      return sheet.items.intern(fmt::format("{}:{}", source, line));
    };
    const llvm::json::Object *contexts = file->getObject("contexts");
    for (const llvm::json::Value &value : report.items(*file, "executed_lines")) {
      std::string line = report.label(&value, "executed_lines");
      if (!contexts)
        break;
      // The empty context is code that runs on import, whichever tests are kept.
      for (const llvm::json::Value &context : report.items(*contexts, line))
        if (std::string test = report.label(&context, "contexts"); !test.empty())
          sheet.row(withoutPhase(test), sheet.start()).items.push_back(item(line));
    }
    for (const llvm::json::Value &line : report.items(*file, "missing_lines"))
      item(report.label(&line, "missing_lines"));
  }
  llvm::sort(sheet.rows, [](const auto &a, const auto &b) { return a.name < b.name; });
  if (report.good && sheet.rows.empty())
    sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report has no test contexts")
        .note({}, "run 'pytest --cov --cov-context=test', then 'coverage json --show-contexts'");
}

void readStryker(Sheet &sheet) {
  JsonReport report(sheet, "Stryker");
  if (report.root() && report.root()->get("files") && !report.root()->get("testFiles")) {
    sheet.diags.report(diag::NoPerTestData, sheet.start(), "this report lists no tests")
        .note({}, R"(run Stryker with "coverageAnalysis": "perTest" and "disableBail": true)");
    return;
  }
  llvm::StringMap<uint32_t> rowOf = readStrykerTests(sheet, report);
  for (auto [path, file] : report.members(report.root(), "files"))
    for (const llvm::json::Value &value : report.items(*file, "mutants")) {
      const llvm::json::Object *mutant = report.need(value.getAsObject(), "mutants");
      if (!mutant || llvm::is_contained({"CompileError", "RuntimeError", "Ignored"},
                                        mutant->getString("status").value_or("")))
        continue;
      const llvm::json::Object *start = mutant->getObject("location");
      start = start ? start->getObject("start") : nullptr;
      std::string line = report.label(start ? start->get("line") : nullptr, "location");
      uint32_t item = sheet.items.intern(
          fmt::format("{}:{}#{}", path, line, report.label(mutant->get("id"), "id")));
      for (const llvm::json::Value &killer : report.items(*mutant, "killedBy")) {
        std::string id = report.label(&killer, "killedBy");
        if (auto row = rowOf.find(id); row != rowOf.end())
          sheet.rows[row->second].items.push_back(item);
        else if (std::exchange(report.good, false))
          sheet.diags.report(diag::UnknownName, sheet.start(), "no test has the id '{}'", id);
      }
    }
}

} // namespace ambit
