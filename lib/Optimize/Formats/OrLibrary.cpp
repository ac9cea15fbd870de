// OR-Library's two layouts of a set-cover problem.
#include "Optimize/Formats/Sheet.h"
#include "Optimize/Formats/Words.h"

namespace ambit {
namespace {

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
    uint32_t row = sheet.newRow("", sheet.locate(word));
    sheet.rows[row].cost = cost;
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

} // namespace

void readOrLibrary(Sheet &sheet) {
  NumberStream in(sheet);
  uint32_t requirements = in.count("a number of requirements");
  uint32_t tests = in.count("a number of tests");
  for (uint32_t test = 0; test < tests && in.good; ++test)
    in.addTest();
  for (uint32_t requirement = 0; requirement < requirements && in.good; ++requirement)
    for (uint32_t left = in.count("a count"); left != 0 && in.good; --left)
      if (uint32_t test = in.index("a test", tests); in.good)
        sheet.marks.add(test, requirement);
  in.finish(requirements);
}

void readRail(Sheet &sheet) {
  NumberStream in(sheet);
  uint32_t requirements = in.count("a number of requirements");
  for (uint32_t tests = in.count("a number of tests"); tests != 0 && in.good; --tests) {
    in.addTest();
    for (uint32_t left = in.count("a count"); left != 0 && in.good; --left)
      sheet.marks.add(sheet.rows.size() - 1, in.index("a requirement", requirements));
  }
  in.finish(requirements);
}

} // namespace ambit
