// The times in a JUnit report.
#include "Optimize/Formats/Sheet.h"
#include "Optimize/Formats/TestTimes.h"
#include "Support/Text.h"
#include "Support/Warnings.h"
#include "Support/Xml.h"

#include <llvm/Support/Regex.h>

#include <numeric>

namespace ambit {
namespace {

/// Surefire groups thousands with commas, and other writers follow their locale. A report has one
/// writer, so any time that can be read only one way settles it for all.
char findDecimalMark(Sheet &sheet, const XmlFile &xml, const pugi::xpath_node_set &tests) {
  llvm::Regex eitherWay("^[1-9][0-9]{0,2}(,[0-9]{3})+$");
  pugi::xml_node doubtful;
  for (pugi::xpath_node test : tests) {
    llvm::StringRef time = test.node().attribute("time").value();
    if (eitherWay.match(time))
      doubtful = test.node();
    else if (size_t mark = time.find_last_of(".,"); mark != llvm::StringRef::npos)
      return time[mark];
  }
  if (doubtful)
    sheet.diags.report(diag::Assumed, xml.locate(doubtful),
                       "the comma in '{}' is taken to group thousands; for a fraction, write a "
                       "point",
                       doubtful.attribute("time").value());
  return '.';
}

/// Leaves alone what is no number with this decimal mark.
std::string withoutLocale(std::string time, char decimalMark) {
  char groupMark = decimalMark == '.' ? ',' : '.';
  size_t end = std::min(time.find(decimalMark), time.size());
  if (end < time.size())
    time[end] = '.';
  for (; end > 4 && time[end - 4] == groupMark; end -= 4)
    time.erase(end - 4, 1);
  return time;
}

} // namespace

void readJUnitTimes(Sheet &sheet, Matrix &matrix) {
  // Reports round to a millisecond, and no test is really free.
  constexpr Cost ShortestTime = UnitCost / 1000;
  std::unique_ptr<XmlFile> xml = XmlFile::parseReport(sheet.diags, sheet.file);
  if (!xml)
    return;
  pugi::xpath_node_set tests = xml->root().select_nodes("//testcase[@time != '']");
  char decimalMark = findDecimalMark(sheet, *xml, tests);
  TestTimes times;
  for (pugi::xpath_node match : tests) {
    pugi::xml_node test = match.node();
    std::optional<Cost> time = sheet.parseCost(
        withoutLocale(test.attribute("time").value(), decimalMark), xml->locate(test));
    times.add(test.attribute("classname").value(), test.attribute("name").value(),
              std::max(time.value_or(0), ShortestTime));
  }

  Indices untimed;
  for (auto [test, name] : llvm::enumerate(matrix.tests)) {
    matrix.costs[test] = times.find(name);
    if (matrix.costs[test] == 0)
      untimed.push_back(test);
  }
  if (untimed.size() == matrix.size()) {
    sheet.diags.report(diag::TestMismatch, sheet.start(),
                       "no <testcase> here gives the time of a test of the matrix, such as '{}'",
                       matrix.tests.front());
  } else if (!untimed.empty()) {
    double total = std::accumulate(matrix.costs.begin(), matrix.costs.end(), 0.0);
    for (uint32_t test : untimed)
      matrix.costs[test] = total / (matrix.size() - untimed.size());
    sheet.diags.report(diag::MissingTime, sheet.start(),
                       "there is no time for {}, such as '{}'; the mean is used instead",
                       counted(untimed.size(), "test"), matrix.tests[untimed.front()]);
  }
}

} // namespace ambit
