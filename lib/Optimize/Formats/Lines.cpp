// A test a line: perhaps its name, and then its requirements.
#include "Optimize/Formats/Sheet.h"
#include "Optimize/Formats/Words.h"

namespace ambit {
namespace {

/// The first colon that ends a word.
size_t findSpacedColon(llvm::StringRef line) {
  size_t colon = line.find(':');
  while (colon < line.size() - 1 && !isBlank(line[colon + 1]))
    colon = line.find(':', colon + 1);
  return colon;
}

/// Whether `a:b` at the start of a line names a test. It does not where requirements look like
/// that.
bool allowsTightNames(llvm::ArrayRef<llvm::StringRef> lines) {
  return llvm::none_of(lines, [](llvm::StringRef line) {
    bool spaced = findSpacedColon(line) != llvm::StringRef::npos;
    takeWord(line);
    return !spaced && line.contains(':');
  });
}

} // namespace

void readLines(Sheet &sheet) {
  std::vector<llvm::StringRef> lines;
  llvm::StringRef body = sheet.text.rtrim();
  for (llvm::StringRef line : linesOf(body))
    if (!body.empty() && !line.ltrim().starts_with("#"))
      lines.push_back(line.trim());
  bool tight = allowsTightNames(lines);
  auto nameEnd = [&](llvm::StringRef line) {
    size_t colon = findSpacedColon(line);
    if (colon != llvm::StringRef::npos || !tight || !line.contains(':'))
      return colon;
    size_t last = line.rfind(':');
    return line.take_front(last).ends_with(":") ? llvm::StringRef::npos : last;
  };
  // Where tests are known by their position, a blank line is a test that covers nothing.
  if (llvm::any_of(lines, [&](llvm::StringRef line) { return nameEnd(line) < line.size(); }))
    llvm::erase(lines, "");
  else
    sheet.spareRows =
        (body.empty() ? sheet.text : sheet.text.substr(body.size()).split('\n').second).count('\n');

  for (llvm::StringRef line : lines) {
    size_t end = nameEnd(line);
    llvm::StringRef name = line.take_front(end < line.size() ? end : 0).rtrim();
    llvm::StringRef rest = line.drop_front(end + 1);
    uint32_t row = sheet.newRow(name, sheet.locate(name));
    while (!rest.empty()) {
      llvm::StringRef word = takeWord(rest);
      if (word.ends_with(",") || word.ends_with(";"))
        word = word.drop_back();
      if (!word.empty())
        sheet.marks.add(row, sheet.items.intern(word));
    }
  }
}

} // namespace ambit
