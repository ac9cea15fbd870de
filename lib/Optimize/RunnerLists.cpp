// The forms for runners list what to leave out, so that a test which the matrix lacks still runs. A
// test whose name a runner could misread is not listed: it runs, which is safe.
#include "Optimize/RunnerLists.h"

#include "Optimize/Measures.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ambit {
namespace {

/// The dropped tests whose names are `isExact` for a runner. Warns of the others, and says `why`.
std::vector<llvm::StringRef> excludedNames(const SelectionReport &report,
                                           llvm::function_ref<bool(llvm::StringRef)> isExact,
                                           llvm::StringRef why) {
  std::vector<llvm::StringRef> names, spared;
  for (uint32_t test : droppedTests(report.matrix, report.selection.tests)) {
    llvm::StringRef name = report.matrix.tests[test];
    (name.find_first_of("\r\n") > name.size() && isExact(name) ? names : spared).push_back(name);
  }
  if (!spared.empty())
    report.diags
        .report(diag::InexactList, {}, "{} will still run, such as '{}'",
                counted(spared.size(), "dropped test"), spared.front())
        .note({}, "{}", why);
  return names;
}

/// Only a list of what to run can give an order, and only a folder can name the tests that it
/// lacks. Those would come last, so a cut drops them.
void writePytestOrder(llvm::raw_ostream &out, const SelectionReport &report) {
  bool isCut = report.selection.tests.size() < report.matrix.size();
  writeNames(out, report);
  // Without the option, pytest 9 would merge the ids into the folder, and lose their order.
  if (!isCut)
    out << ".\n--keep-duplicates\n";
  report.diags
      .report(diag::InexactList, {}, "{}",
              isCut ? "tests that the matrix does not name will not run"
                    : "so that new tests run too, pytest will run the ordered ones a second time")
      .note({}, "--format pytest-plugin runs the chosen tests and the new ones, each once");
}

/// GoogleTest numbers the instances of a test, as in `Small/Prime.Holds/2`. CTest puts the value
/// there, so that name may be another instance's.
bool isNumberedInstance(llvm::StringRef name) {
  auto [test, number] = name.rsplit('/');
  return test.contains('.') && !number.empty() && llvm::all_of(number, llvm::isDigit);
}

void writePythonList(llvm::raw_ostream &out, llvm::StringRef variable, const Matrix &matrix,
                     llvm::ArrayRef<uint32_t> tests) {
  out << variable << " = [\n";
  for (uint32_t test : tests)
    out << "    " << quote(matrix.tests[test]) << ",\n";
  out << "]\n";
}

} // namespace

void writeNames(llvm::raw_ostream &out, const SelectionReport &report) {
  for (uint32_t test : report.selection.tests)
    out << report.matrix.tests[test] << '\n';
}

void writePytestArguments(llvm::raw_ostream &out, const SelectionReport &report) {
  if (report.method.task == Task::Prioritize)
    return writePytestOrder(out, report);
  std::vector<llvm::StringRef> kept;
  for (uint32_t test : report.selection.tests)
    kept.emplace_back(report.matrix.tests[test]);
  llvm::sort(kept);
  // Only the bracket after its parameters ends an id for good.
  auto isExact = [&](llvm::StringRef name) {
    auto next = llvm::lower_bound(kept, name);
    return name.ends_with("]") && (next == kept.end() || !next->starts_with(name));
  };
  for (llvm::StringRef name :
       excludedNames(report, isExact,
                     "pytest would also deselect any test whose id starts with theirs; "
                     "--format pytest-plugin names tests exactly"))
    out << "--deselect=" << name << '\n';
}

void writePytestPlugin(llvm::raw_ostream &out, const SelectionReport &report) {
  llvm::ArrayRef<uint32_t> kept = report.selection.tests;
  const std::optional<Shard> &shard = report.selection.shard;
  print(out, "\"\"\"The choice of 'ambit {}'. A test that is not named here runs{}.\"\"\"\n{}\n",
        taskName(report.method.task), shard ? " in one shard" : ", last",
        shard ? "import zlib\n" : "");
  writePythonList(out, "DROPPED", report.matrix, droppedTests(report.matrix, kept));
  writePythonList(out, "ORDER", report.matrix,
                  report.method.task == Task::Prioritize ? kept : llvm::ArrayRef<uint32_t>());
  if (shard)
    writePythonList(out, "KEPT", report.matrix, kept);
  out << R"(

def pytest_collection_modifyitems(config, items):
    dropped = set(DROPPED)
)";
  if (shard)
    print(out, R"(    new = {{item.nodeid for item in items}} - dropped - set(KEPT)
    dropped |= {{test for test in new if zlib.crc32(test.encode()) % {} != {}}}
)",
          shard->count, shard->index);
  out << R"(    rank = {test: place for place, test in enumerate(ORDER)}
    config.hook.pytest_deselected(items=[item for item in items if item.nodeid in dropped])
    items[:] = [item for item in items if item.nodeid not in dropped]
    items.sort(key=lambda item: rank.get(item.nodeid, len(rank)))
)";
  if (kept.empty())
    out << R"(

def pytest_report_header():
    return "ambit chose no test, so only those that its matrix lacks can run"
)";
}

void writeCTestCustom(llvm::raw_ostream &out, const SelectionReport &report) {
  auto isExact = [](llvm::StringRef name) {
    return !isNumberedInstance(name) && !name.contains(';') && !name.contains("]==") &&
           name.count('[') == name.count(']') && !name.ends_with("\\");
  };
  out << "list(APPEND CTEST_CUSTOM_TESTS_IGNORE\n";
  for (llvm::StringRef name :
       excludedNames(report, isExact,
                     "CTest names parameterised tests by value, and its lists cannot hold every "
                     "name; for GoogleTest, use --format gtest-filter"))
    out << "  [==[" << name << "]==]\n";
  out << ")\n";
}

void writeGTestFlags(llvm::raw_ostream &out, const SelectionReport &report) {
  auto isExact = [](llvm::StringRef name) { return name.find_first_of("*?:") > name.size(); };
  out << "--gtest_filter=*";
  char separator = '-';
  for (llvm::StringRef name :
       excludedNames(report, isExact, "a filter cannot hold a name with '*', '?' or ':'"))
    out << std::exchange(separator, ':') << name;
  out << '\n';
}

} // namespace ambit
