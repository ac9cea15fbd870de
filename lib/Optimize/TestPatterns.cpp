#include "Optimize/TestPatterns.h"

#include "Optimize/Formats/Words.h"
#include "Support/Files.h"
#include "Support/SortUnique.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/GlobPattern.h>

namespace ambit {
namespace {

class TestFinder {
public:
  TestFinder(Diagnostics &diags, const Matrix &matrix) : diags(diags), matrix(matrix) {
    for (auto [test, name] : llvm::enumerate(matrix.tests))
      byName[name] = test;
  }

  void add(Location place) {
    llvm::StringRef pattern = diags.sources.text(place);
    if (addMatches(pattern))
      return;
    if (pattern.consume_front("@"))
      addFile(pattern, place);
    else
      reportUnknown(pattern, place);
  }

  Indices found;

private:
  void addFile(llvm::StringRef path, Location place) {
    FileId file = readText(diags, path, place);
    if (!file)
      return;
    for (llvm::StringRef line : linesOf(diags.sources.text(file))) {
      llvm::StringRef pattern = line.trim();
      if (diags.saturated())
        return;
      if (!pattern.empty() && (!pattern.starts_with("#") || byName.contains(pattern)) &&
          !addMatches(pattern))
        reportUnknown(pattern, diags.sources.locate(file, pattern));
    }
  }

  bool addMatches(llvm::StringRef pattern) {
    size_t before = found.size();
    if (pattern.find_first_of("*?") == llvm::StringRef::npos) {
      if (auto named = byName.find(pattern); named != byName.end())
        found.push_back(named->second);
      return found.size() != before;
    }
    // Brackets are common in the names of tests, so they stand for themselves.
    std::string escaped;
    for (char c : pattern)
      escaped += c == '[' || c == '\\' ? std::string{'\\', c} : std::string{c};
    llvm::GlobPattern glob = llvm::cantFail(llvm::GlobPattern::create(escaped));
    for (auto [test, name] : llvm::enumerate(matrix.tests))
      if (glob.match(name))
        found.push_back(test);
    return found.size() != before;
  }

  void reportUnknown(llvm::StringRef pattern, Location place) {
    diags.report(diag::UnknownName, place, "no test matches '{}'", pattern)
        .suggest(pattern, matrix.tests);
  }

  Diagnostics &diags;
  const Matrix &matrix;
  llvm::StringMap<uint32_t> byName;
};

} // namespace

Indices findTests(Diagnostics &diags, const Matrix &matrix, llvm::ArrayRef<Location> patterns) {
  if (patterns.empty())
    return {};
  TestFinder finder(diags, matrix);
  for (Location pattern : patterns)
    if (pattern)
      finder.add(pattern);
  sortUnique(finder.found);
  return std::move(finder.found);
}

} // namespace ambit
