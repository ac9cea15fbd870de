// The forms for runners list what to leave out, so that a test added later still runs. A test whose
// name a runner would misread is not listed: it runs, which is safe.
#include "Optimize/RunnerLists.h"

#include "Optimize/Measures.h"

#include <llvm/Support/raw_ostream.h>

namespace ambit {
namespace {

std::vector<llvm::StringRef> droppedNames(const SelectionReport &report) {
  std::vector<llvm::StringRef> names;
  for (uint32_t test : droppedTests(report.matrix, report.selection.tests))
    if (llvm::StringRef name = report.matrix.tests[test]; name.find_first_of("\r\n") > name.size())
      names.push_back(name);
  return names;
}

} // namespace

void writeNames(llvm::raw_ostream &out, const SelectionReport &report) {
  for (uint32_t test : report.selection.tests)
    out << report.matrix.tests[test] << '\n';
}

void writePytestArguments(llvm::raw_ostream &out, const SelectionReport &report) {
  // Only a list of what to run can give an order.
  if (report.method.task == Task::Prioritize)
    return writeNames(out, report);
  std::vector<llvm::StringRef> kept;
  for (uint32_t test : report.selection.tests)
    kept.emplace_back(report.matrix.tests[test]);
  llvm::sort(kept);
  // pytest deselects every id that starts with the given one.
  for (llvm::StringRef name : droppedNames(report))
    if (auto next = llvm::lower_bound(kept, name); next == kept.end() || !next->starts_with(name))
      out << "--deselect=" << name << '\n';
}

void writeCTestCustom(llvm::raw_ostream &out, const SelectionReport &report) {
  out << "list(APPEND CTEST_CUSTOM_TESTS_IGNORE\n";
  for (llvm::StringRef name : droppedNames(report))
    if (!name.contains(';') && name.count('[') == name.count(']') && !name.contains("]=="))
      out << "  [==[" << name << "]==]\n";
  out << ")\n";
}

void writeGTestFlags(llvm::raw_ostream &out, const SelectionReport &report) {
  out << "--gtest_filter=*";
  char separator = '-';
  for (llvm::StringRef name : droppedNames(report))
    if (name.find_first_of("*?:") == llvm::StringRef::npos)
      out << std::exchange(separator, ':') << name;
  out << '\n';
}

} // namespace ambit
