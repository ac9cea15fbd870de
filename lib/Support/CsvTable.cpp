#include "Support/CsvTable.h"

#include <llvm/ADT/STLExtras.h>

#include <csv.h>

namespace ambit {
namespace {

struct CsvSplitter {
  std::vector<CsvRecord> records;
  /// Where a quotation opens that is never closed.
  Location unclosed;

  CsvSplitter(const Sources &sources, FileId file, char separator, size_t maxRecords) {
    csv_parser parser;
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char c) -> int { return c == ' '; });
    // Fed a line at a time, so that each record knows where it starts.
    bool valid = true;
    for (llvm::StringRef rest = sources.text(file);
         valid && !rest.empty() && records.size() < maxRecords;) {
      llvm::StringRef line = rest.take_front(std::min(rest.find('\n'), rest.size() - 1) + 1);
      rest = rest.drop_front(line.size());
      if (!pending.location && !line.trim().empty())
        pending.location = sources.locate(file, line.rtrim());
      valid = csv_parse(&parser, line.data(), line.size(), onCell, onRecord, this) == line.size();
    }
    if (!valid || csv_fini(&parser, onCell, onRecord, this) != 0)
      unclosed = pending.location ? pending.location : Location{file};
    csv_free(&parser);
  }

private:
  static void onCell(void *text, size_t size, void *self) {
    llvm::StringRef cell(static_cast<const char *>(text), size);
    static_cast<CsvSplitter *>(self)->pending.cells.push_back(cell.trim().str());
  }
  static void onRecord(int /*terminator*/, void *self) {
    auto &splitter = *static_cast<CsvSplitter *>(self);
    if (CsvRecord record = std::exchange(splitter.pending, {}); record.width() != 0)
      splitter.records.push_back(std::move(record));
  }

  CsvRecord pending;
};

} // namespace

size_t CsvRecord::width() const {
  return cells.rend() -
         llvm::find_if(llvm::reverse(cells), [](auto &cell) { return !cell.empty(); });
}

std::optional<CsvTable> parseCsv(Diagnostics &diags, FileId file,
                                 llvm::function_ref<size_t(llvm::ArrayRef<CsvRecord>)> score) {
  constexpr size_t Sample = 20;
  std::pair<size_t, char> best(0, ',');
  for (char separator : {',', ';', '\t', '|'})
    if (size_t points = score(CsvSplitter(diags.sources, file, separator, Sample).records))
      best = std::max(best, {points, separator});
  CsvSplitter whole(diags.sources, file, best.second, SIZE_MAX);
  if (!whole.unclosed)
    return CsvTable{std::move(whole.records), best.second};
  diags.report(diag::Syntax, whole.unclosed, "a quotation mark in this row is not paired");
  return std::nullopt;
}

} // namespace ambit
