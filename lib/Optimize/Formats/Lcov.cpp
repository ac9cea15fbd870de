// lcov's tracefiles.
#include "Optimize/Formats/Sheet.h"
#include "Optimize/Formats/Words.h"
#include "Support/Text.h"

namespace ambit {
namespace {

struct LcovHit {
  /// Starts with the line.
  std::string place;
  llvm::StringRef count;
};

/// `line,count[,checksum]`
LcovHit splitLineRecord(llvm::StringRef fields) {
  auto [line, rest] = fields.split(',');
  return {line.str(), rest.split(',').first};
}

/// `line,block,branch,count`, where the branch may be an expression with commas.
LcovHit splitBranchRecord(llvm::StringRef fields) {
  auto [place, count] = fields.rsplit(',');
  return {place.str(), count};
}

/// `line,group,sense,count,index,expression`: one condition was seen to decide, as true or false.
LcovHit splitMcdcRecord(llvm::StringRef fields) {
  llvm::SmallVector<llvm::StringRef, 6> parts;
  fields.split(parts, ',', 5);
  if (parts.size() < 5)
    return {};
  return {fmt::format("{},mcdc,{},{},{}", parts[0], parts[1], parts[4], parts[2]), parts[3]};
}

constexpr struct {
  std::string_view name;
  LcovHit (*split)(llvm::StringRef);
} CountedRecords[] = {
    {"DA", splitLineRecord}, {"BRDA", splitBranchRecord}, {"MCDC", splitMcdcRecord}};

/// Nothing if the record is malformed.
std::optional<bool> wasReached(const LcovHit &hit) {
  double times = 0;
  if (hit.place.empty() || !llvm::isDigit(hit.place.front()) ||
      (hit.count != "-" && hit.count.getAsDouble(times)))
    return std::nullopt;
  return times != 0;
}

} // namespace

void readLcov(Sheet &sheet) {
  llvm::StringRef source;
  constexpr uint32_t NoRow = UINT32_MAX;
  uint32_t row = NoRow;
  std::string name;
  for (llvm::StringRef written : linesOf(sheet.text)) {
    llvm::StringRef line = written.trim();
    auto [tag, fields] = line.split(':');
    if (tag == "TN") {
      llvm::StringRef test = fields.trim();
      row = test.empty() ? NoRow : sheet.row(test, sheet.locate(test));
    } else if (tag == "SF" || line == "end_of_record") {
      source = fields;
    } else if (const auto *record = findNamed(CountedRecords, tag)) {
      LcovHit hit = record->split(fields);
      std::optional<bool> isReached = wasReached(hit);
      if (!isReached || source.empty()) {
        sheet.diags.report(diag::Syntax, sheet.locate(line), "this {} record {}", tag,
                           isReached ? "follows no SF record" : "needs a line number and a count");
        return;
      }
      name.assign(source).append(":").append(hit.place);
      uint32_t item = sheet.items.intern(name);
      if (*isReached && row == NoRow) {
        sheet.diags
            .report(diag::NoPerTestData, sheet.locate(line),
                    "no TN record says which test ran this")
            .note({}, "run each test alone, between 'lcov --zerocounters' and 'lcov --capture "
                      "--test-name NAME', or use ambit-gtest-lcov on a GoogleTest program");
        return;
      }
      if (*isReached)
        sheet.marks.add(row, item);
    }
  }
  if (!source.empty())
    sheet.diags.report(diag::Syntax, sheet.locate(source),
                       "the file ends before this section's end_of_record");
}

} // namespace ambit
