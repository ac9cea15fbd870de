// lcov's tracefiles.
#include "Optimize/Formats/Sheet.h"
#include "Optimize/Formats/Words.h"

namespace ambit {
namespace {

/// Splits the fields of a DA or BRDA record into the name of a place and whether it was reached.
std::optional<std::pair<llvm::StringRef, bool>> parseHit(llvm::StringRef fields, bool branch) {
  auto [place, count] = branch ? fields.rsplit(',') : fields.split(',');
  count = count.split(',').first;
  double times = 0;
  if (place.empty() || !llvm::isDigit(place.front()) || (count != "-" && count.getAsDouble(times)))
    return std::nullopt;
  return std::pair(place, times != 0);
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
    } else if (tag == "DA" || tag == "BRDA") {
      auto hit = parseHit(fields, tag == "BRDA");
      if (!hit || source.empty()) {
        sheet.diags.report(diag::Syntax, sheet.locate(line), "this {} record {}", tag,
                           hit ? "follows no SF record" : "needs a line number and a count");
        return;
      }
      name.assign(source).append(":").append(hit->first);
      uint32_t item = sheet.items.intern(name);
      if (hit->second && row == NoRow) {
        sheet.diags
            .report(diag::NoPerTestData, sheet.locate(line),
                    "no TN record says which test ran this")
            .note({}, "run each test alone and capture it with 'lcov --capture --test-name NAME', "
                      "or use ambit-gtest-lcov on a GoogleTest program");
        return;
      }
      if (hit->second)
        sheet.marks.add(row, item);
    }
  }
  if (!source.empty())
    sheet.diags.report(diag::Syntax, sheet.locate(source),
                       "the file ends before this section's end_of_record");
}

} // namespace ambit
