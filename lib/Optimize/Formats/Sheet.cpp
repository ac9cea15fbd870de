#include "Optimize/Formats/Sheet.h"

#include <cmath>

namespace ambit {
namespace {

/// The length and the bytes of a text, if they fit.
std::optional<uint64_t> shortKey(llvm::StringRef text) {
  if (text.size() >= sizeof(uint64_t))
    return std::nullopt;
  uint64_t key = text.size();
  for (uint8_t byte : text.bytes())
    key = key << 8 | byte;
  return key;
}

} // namespace

uint32_t NameTable::intern(llvm::StringRef name) {
  std::optional<uint64_t> key = shortKey(name);
  uint32_t &countWithIt = key ? byShortText[*key] : byText[name];
  if (countWithIt == 0) {
    names.push_back(name.str());
    countWithIt = names.size();
  }
  return countWithIt - 1;
}

uint32_t Sheet::row(llvm::StringRef name, Location location) {
  named = true;
  uint32_t number = tests.intern(name);
  if (number == rows.size())
    rows.push_back({location});
  return number;
}

uint32_t Sheet::newRow(llvm::StringRef name, Location location) {
  named |= !name.empty();
  ++rowsGiven;
  uint32_t number = tests.intern(name.empty() ? std::to_string(rowsGiven) : name.str());
  if (number == rows.size())
    rows.push_back({location});
  else
    diags.report(diag::DuplicateName, location, "there is already a test '{}'", tests.names[number])
        .note(rows[number].location, "the first is here");
  return number;
}

void Sheet::addItem(llvm::StringRef name, llvm::ArrayRef<uint32_t> covering) {
  uint32_t item = items.intern(name);
  for (uint32_t row : covering)
    marks.add(row, item);
}

void Sheet::addUnattributed(llvm::StringRef name, llvm::ArrayRef<uint32_t> suspects) {
  if (suspects.size() <= 1)
    return addItem(name, suspects);
  for (uint32_t row : suspects) {
    // The last '#' of a mutant's name ends its element.
    std::string test = tests.names[row];
    std::erase(test, '#');
    addItem(fmt::format("{} by {}", name, test), row);
  }
}

std::optional<Cost> Sheet::parseCost(llvm::StringRef number, Location location) const {
  double value = 0;
  if (!number.getAsDouble(value) && value >= 0 && value <= 1e9)
    return std::llround(value * UnitCost);
  diags.report(diag::Syntax, location, "expected a cost from 0 to 1000000000, not '{}'", number);
  return std::nullopt;
}

} // namespace ambit
