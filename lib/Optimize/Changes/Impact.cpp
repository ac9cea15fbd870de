// A report knows only statements. Where a change is not to one of them, this errs towards more
// tests: those of the function if the report shows where that ends, and else those of the file.
#include "Optimize/Changes/Impact.h"

#include "Optimize/MatrixFile.h"
#include "Support/SortUnique.h"
#include "Support/Warnings.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace ambit {
namespace {

/// What the matrix says about one file.
struct SourceFile {
  struct Statement {
    Indices requirements;
    /// See Matrix::sharedLines.
    bool isShared = false;
  };
  using Statements = std::map<uint32_t, Statement>;

  Statements statements;
  /// Those whose ids start with its path, as pytest's do.
  Indices ownTests;
  /// Whether the report lists declarations too, and so shows where functions end.
  bool showsDeclarations = false;
};

/// `src/a.c:12`, and then nothing, or what tells apart the branches and mutants of that line.
std::optional<std::pair<llvm::StringRef, uint32_t>> placeOfRequirement(llvm::StringRef name) {
  for (size_t colon = name.find(':', 1); colon < name.size(); colon = name.find(':', colon + 1)) {
    llvm::StringRef rest = name.substr(colon + 1);
    uint32_t line = 0;
    if (!rest.consumeInteger(10, line) &&
        (rest.empty() || rest.starts_with("->") || llvm::StringRef(",#: ").contains(rest.front())))
      return std::pair(name.take_front(colon), line);
  }
  return std::nullopt;
}

/// A colon follows a drive, or the name of the matrix that a requirement came from.
llvm::SmallVector<llvm::StringRef> namesInPath(llvm::StringRef path) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::SplitString(path, names, "/\\:");
  llvm::erase_if(names, [](llvm::StringRef name) { return name == "." || name == ".."; });
  return names;
}

class SourceIndex {
public:
  explicit SourceIndex(const Matrix &matrix) {
    for (auto [index, name] : llvm::enumerate(matrix.requirements.names))
      if (auto place = placeOfRequirement(name))
        files[place->first].statements[place->second].requirements.push_back(index);
    hasLines = !files.empty();
    for (const auto &[path, lines] : matrix.sharedLines) {
      SourceFile &file = files[path];
      file.showsDeclarations = true;
      // A module that no line shows to be imported was imported by a test, for all later ones.
      if (lines.empty())
        for (auto &[line, statement] : file.statements)
          statement.isShared = true;
      for (uint32_t line : lines)
        file.statements[line].isShared = true;
    }
    for (auto [test, name] : llvm::enumerate(matrix.tests))
      if (size_t end = name.find("::"); end != std::string::npos)
        files[llvm::StringRef(name).take_front(end)].ownTests.push_back(test);
    for (const auto &entry : files)
      if (auto names = namesInPath(entry.first()); !names.empty())
        byFileName[names.back()].push_back(entry.first());
  }

  /// The diff and the matrix may start from different folders, so one path need only end with the
  /// other. The nearest matches count.
  std::vector<const SourceFile *> find(llvm::StringRef path) const {
    std::vector<const SourceFile *> found;
    llvm::SmallVector<llvm::StringRef> names = namesInPath(path);
    auto candidates = names.empty() ? byFileName.end() : byFileName.find(names.back());
    if (candidates == byFileName.end())
      return found;
    std::pair<size_t, bool> best;
    for (llvm::StringRef candidate : candidates->second) {
      llvm::SmallVector<llvm::StringRef> own = namesInPath(candidate);
      std::pair likeness(std::min(own.size(), names.size()), own.size() == names.size());
      if (likeness < best ||
          !std::equal(names.end() - likeness.first, names.end(), own.end() - likeness.first))
        continue;
      if (std::exchange(best, likeness) != likeness)
        found.clear();
      found.push_back(&files.at(candidate));
    }
    return found;
  }

  bool hasLines = false;

private:
  llvm::StringMap<SourceFile> files;
  llvm::StringMap<std::vector<llvm::StringRef>> byFileName;
};

/// Finds the requirements that the edits of one file touch.
class TouchFinder {
public:
  explicit TouchFinder(const SourceFile &file) : file(file), statements(file.statements) {}

  void add(const LineEdit &edit) {
    uint32_t end = edit.line + edit.removed;
    for (uint32_t line = edit.line; line < end && !isWhole; ++line)
      if (auto found = statements.find(line); found != statements.end())
        addStatement(found->second);
      else
        addOtherLine(line);
    if (edit.adds && (edit.removed == 0 || !edit.keepsDepth))
      addInsertion(end, edit.keepsDepth);
  }

  void appendTo(Indices &requirements) const {
    for (const auto &[line, statement] : statements)
      if (isWhole || touched.contains(&statement))
        llvm::append_range(requirements, statement.requirements);
  }

  bool isWhole = false;

private:
  using Position = SourceFile::Statements::const_iterator;

  void addStatement(const SourceFile::Statement &statement) {
    isWhole |= statement.isShared;
    touched.insert(&statement);
  }

  bool isInBody(Position at) const { return at != statements.end() && !at->second.isShared; }
  Position before(Position at) const {
    return at == statements.begin() ? statements.end() : std::prev(at);
  }

  /// All from the declaration before a statement to the one after it.
  void addFunctionAround(Position at) {
    if (!inFunctions.insert(&at->second).second)
      return;
    while (isInBody(at) && at != statements.begin())
      --at;
    for (bool isFirst = true; at != statements.end(); ++at) {
      touched.insert(&at->second);
      inFunctions.insert(&at->second);
      if (!std::exchange(isFirst, false) && at->second.isShared)
        break;
    }
  }

  /// Such as a comment, an `else`, or the rest of a long statement.
  void addOtherLine(uint32_t line) {
    Position next = statements.upper_bound(line);
    if (file.showsDeclarations && (isInBody(next) || isInBody(before(next))))
      addFunctionAround(isInBody(next) ? next : before(next));
    else
      isWhole = true;
  }

  void addInsertion(uint32_t nextLine, bool keepsDepth) {
    Position next = statements.lower_bound(nextLine), last = before(next);
    if (file.showsDeclarations && (isInBody(next) || (keepsDepth && isInBody(last)))) {
      addFunctionAround(isInBody(next) ? next : last);
    } else if (keepsDepth && isInBody(last) && isInBody(next) && last->first + 1 == next->first) {
      addStatement(last->second);
      addStatement(next->second);
    } else {
      isWhole = true;
    }
  }

  const SourceFile &file;
  const SourceFile::Statements &statements;
  llvm::DenseSet<const SourceFile::Statement *> touched, inFunctions;
};

IndexLists rowsOf(const IndexLists &lists, const Indices &tests) {
  IndexLists rows(lists.bound());
  for (uint32_t test : lists.empty() ? Indices() : tests)
    rows.add(lists[test]);
  return rows;
}

/// What a method of selection sees of some tests, if only some requirements count.
Matrix partOf(const Matrix &matrix, const Indices &tests, const Indices &requirements) {
  Matrix part{.sequences = rowsOf(matrix.paths(), tests)};
  part.requirements = {matrix.requirements.names, IndexLists(matrix.covers().bound())};
  for (uint32_t test : tests) {
    part.tests.push_back(matrix.tests[test]);
    part.costs.push_back(matrix.costs[test]);
    part.logWeights.push_back(matrix.logWeight(test));
    Indices met;
    std::ranges::set_intersection(matrix.covers()[test], requirements, std::back_inserter(met));
    part.requirements.ofTest.add(met);
  }
  return part;
}

} // namespace

std::optional<Impact> assessImpact(Diagnostics &diags, const Matrix &matrix,
                                   llvm::ArrayRef<ChangedFile> changes, bool fearsUnknown) {
  SourceIndex index(matrix);
  if (!index.hasLines) {
    diags.report(diag::NoPerTestData, {}, "the matrix does not say which lines each test runs")
        .note({}, "give a report of lcov or coverage.py, or name the requirements FILE:LINE");
    return std::nullopt;
  }
  IndexLists holders = matrix.covers().transposed();
  Impact impact;
  llvm::BitVector isAffected(matrix.size());
  for (const ChangedFile &change : changes) {
    std::vector<const SourceFile *> files = index.find(change.path);
    if (files.empty())
      files = index.find(change.newPath);
    llvm::BitVector own(matrix.size());
    Indices touched;
    bool mayReachOthers = files.empty();
    for (const SourceFile *file : files) {
      TouchFinder finder(*file);
      finder.isWhole = change.isWhole;
      for (const LineEdit &edit : change.edits)
        finder.add(edit);
      finder.appendTo(touched);
      mayReachOthers |= finder.isWhole;
      for (uint32_t test : file->ownTests)
        own.set(test);
    }
    for (uint32_t requirement : touched)
      for (uint32_t test : holders[requirement])
        own.set(test);
    if (own.none()) {
      bool takesAll = fearsUnknown && mayReachOthers;
      const char *outcome = takesAll ? "all tests are chosen" : "no test is chosen for it";
      if (files.empty())
        diags.report(diag::UnknownFile, change.location, "the matrix does not know '{}', so {}",
                     change.path, outcome);
      else
        diags.report(diag::UntestedChange, change.location, "no test runs {} '{}', so {}",
                     mayReachOthers ? "any line of" : "what changes in", change.path, outcome);
      if (takesAll)
        own.set();
    }
    impact.files.push_back({change.path, !files.empty(), own.count()});
    llvm::append_range(impact.requirements, touched);
    isAffected |= own;
  }
  sortUnique(impact.requirements);
  llvm::append_range(impact.tests, isAffected.set_bits());
  return impact;
}

Selection selectAffected(const Matrix &matrix, const Impact &impact, const Method &method,
                         MethodOptions options, const Budget &budget) {
  Indices tests = impact.tests;
  llvm::append_range(tests, options.mustKeep);
  sortUnique(tests);
  if (tests.empty())
    return {};
  Matrix part = partOf(matrix, tests, impact.requirements);
  // A share is one of the whole suite, as it is without a diff.
  if (options.quota.unit == Quota::Unit::Percent)
    options.quota = {Quota::Unit::Tests, options.quota.limit(matrix)};
  for (uint32_t &test : options.mustKeep)
    test = llvm::lower_bound(tests, test) - tests.begin();
  Selection selection = applyMethod(method, part, options, budget);
  for (uint32_t &test : selection.tests)
    test = tests[test];
  return selection;
}

} // namespace ambit
