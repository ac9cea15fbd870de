// The times in a JUnit report.
#include "Optimize/Formats/Sheet.h"
#include "Support/Text.h"
#include "Support/Warnings.h"
#include "Support/Xml.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>

namespace ambit {
namespace {

/// A test's name as CLASS.NAME, however pytest or PIT spells it.
std::string dottedName(llvm::StringRef name) {
  if (name.contains("[engine:"))
    return fmt::format("{}.{}", name.split(".[engine:").first,
                       name.split("[method:").second.split('(').first);
  auto [path, rest] = name.split(".py::");
  if (rest.empty())
    return name.ends_with(")") ? name.rsplit('(').first.str() : name.str();
  llvm::StringRef scopes = rest.take_until([](char c) { return c == '['; });
  return fmt::format("{}.{}{}", llvm::join(llvm::split(path, "/"), "."),
                     llvm::join(llvm::split(scopes, "::"), "."), rest.drop_front(scopes.size()));
}

/// As lcov rewrites the name of a test.
std::string wordCharactersOnly(std::string name) {
  std::replace_if(name.begin(), name.end(), [](char c) { return !llvm::isAlnum(c); }, '_');
  return name;
}

} // namespace

void readJUnitTimes(Sheet &sheet, Matrix &matrix) {
  // Reports round to a millisecond, and no test is really free.
  constexpr Cost ShortestTime = UnitCost / 1000;
  std::unique_ptr<XmlFile> xml = XmlFile::parseReport(sheet.diags, sheet.file);
  if (!xml)
    return;
  llvm::StringMap<Cost> times;
  for (pugi::xpath_node match : xml->root().select_nodes("//testcase[@time]")) {
    pugi::xml_node test = match.node();
    Cost time = sheet.parseCost(test.attribute("time").value(), xml->locate(test)).value_or(0);
    llvm::StringRef name = test.attribute("name").value();
    name.consume_back("()");
    std::string qualified = fmt::format("{}.{}", test.attribute("classname").value(), name);
    for (const std::string &key : {name.str(), qualified, wordCharactersOnly(qualified)})
      times[key] = std::max({times[key], time, ShortestTime});
  }

  Indices untimed;
  for (auto [test, name] : llvm::enumerate(matrix.tests)) {
    matrix.costs[test] = times.lookup(times.contains(name) ? name : dottedName(name));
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
