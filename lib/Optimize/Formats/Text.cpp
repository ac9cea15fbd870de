// The plain-text formats: a test a line, OR-Library's two layouts, and lcov tracefiles.
#include "Optimize/Formats/Sheet.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

auto linesOf(llvm::StringRef text) {
  return llvm::split(text, llvm::StringRef(text.contains('\n') ? "\n" : "\r"));
}

/// Removes the next word from `text`. It is empty at the end.
llvm::StringRef takeWord(llvm::StringRef &text) {
  const char *start = std::find_if_not(text.begin(), text.end(), [](char c) { return isBlank(c); });
  const char *end = std::find_if(start, text.end(), [](char c) { return isBlank(c); });
  text = {end, static_cast<size_t>(text.end() - end)};
  return {start, static_cast<size_t>(end - start)};
}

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

/// The numbers of an OR-Library file. After an error, every number is 0.
class NumberStream {
public:
  explicit NumberStream(Sheet &sheet) : sheet(sheet), rest(sheet.text) {}

  /// A count cannot exceed the size of the file, since each thing counted is written in it.
  uint32_t count(llvm::StringRef what) { return number(what, 0, sheet.text.size()); }
  uint32_t index(llvm::StringRef what, uint32_t last) {
    return std::max(number(what, 1, last), 1U) - 1;
  }
  void addTest() {
    if (!advance("a cost"))
      return;
    std::optional<Cost> cost = sheet.parseCost(word, sheet.locate(word));
    good = cost.has_value();
    sheet.newRow("", sheet.locate(word)).cost = cost;
  }
  void finish(uint32_t requirements) {
    if (word = takeWord(rest); good && !word.empty())
      sheet.diags.report(diag::Syntax, sheet.locate(word),
                         "the file goes on past the sizes in its first line");
    for (uint32_t index = 0; good && index < requirements; ++index)
      sheet.items.append(std::to_string(index + 1));
  }

  bool good = true;

private:
  bool advance(llvm::StringRef what) {
    word = takeWord(rest);
    if (good && word.empty()) {
      sheet.diags.report(diag::Syntax, sheet.locate(word), "the file ends where {} is due", what);
      good = false;
    }
    return good;
  }
  uint32_t number(llvm::StringRef what, uint32_t low, uint32_t high) {
    uint32_t value = 0;
    if (advance(what) && (word.getAsInteger(10, value) || value < low || value > high)) {
      sheet.diags.report(diag::Syntax, sheet.locate(word), "expected {} from {} to {}, not '{}'",
                         what, low, high, word);
      good = false;
    }
    return good ? value : 0;
  }

  Sheet &sheet;
  llvm::StringRef rest;
  llvm::StringRef word;
};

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

  Indices items;
  for (llvm::StringRef line : lines) {
    size_t end = nameEnd(line);
    llvm::StringRef name = line.take_front(end < line.size() ? end : 0).rtrim();
    llvm::StringRef rest = line.drop_front(end + 1);
    items.clear();
    while (!rest.empty()) {
      llvm::StringRef word = takeWord(rest);
      if (word.ends_with(",") || word.ends_with(";"))
        word = word.drop_back();
      if (!word.empty())
        items.push_back(sheet.items.intern(word));
    }
    sheet.newRow(name, sheet.locate(name)).items = items;
  }
}

void readOrLibrary(Sheet &sheet) {
  NumberStream in(sheet);
  uint32_t requirements = in.count("a number of requirements");
  uint32_t tests = in.count("a number of tests");
  for (uint32_t test = 0; test < tests && in.good; ++test)
    in.addTest();
  for (uint32_t requirement = 0; requirement < requirements && in.good; ++requirement)
    for (uint32_t left = in.count("a count"); left != 0 && in.good; --left)
      if (uint32_t test = in.index("a test", tests); in.good)
        sheet.rows[test].items.push_back(requirement);
  in.finish(requirements);
}

void readRail(Sheet &sheet) {
  NumberStream in(sheet);
  uint32_t requirements = in.count("a number of requirements");
  for (uint32_t tests = in.count("a number of tests"); tests != 0 && in.good; --tests) {
    in.addTest();
    for (uint32_t left = in.count("a count"); left != 0 && in.good; --left)
      sheet.rows.back().items.push_back(in.index("a requirement", requirements));
  }
  in.finish(requirements);
}

void readLcov(Sheet &sheet) {
  llvm::StringRef test = sheet.text.take_front(0);
  llvm::StringRef source;
  Sheet::Row *row = nullptr;
  std::string name;
  for (llvm::StringRef written : linesOf(sheet.text)) {
    llvm::StringRef line = written.trim();
    auto [tag, fields] = line.split(':');
    if (tag == "TN") {
      test = fields.trim();
      row = test.empty() ? nullptr : &sheet.row(test, sheet.locate(test));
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
      if (hit->second && !row) {
        sheet.diags
            .report(diag::NoPerTestData, sheet.locate(line),
                    "no TN record says which test ran this")
            .note({}, "run each test alone and capture it with 'lcov --capture --test-name NAME', "
                      "or use ambit-gtest-lcov on a GoogleTest program");
        return;
      }
      if (hit->second)
        row->items.push_back(item);
    }
  }
  if (!source.empty())
    sheet.diags.report(diag::Syntax, sheet.locate(source),
                       "the file ends before this section's end_of_record");
}

} // namespace ambit
