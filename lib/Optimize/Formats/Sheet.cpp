#include "Optimize/Formats/Sheet.h"

#include <cmath>

namespace ambit {
namespace {

/// The value of a numeral of up to 18 digits that has no leading zero.
std::optional<uint64_t> smallNumber(llvm::StringRef text) {
  if (text.empty() || text.size() > 18 || text.front() == '0')
    return std::nullopt;
  uint64_t value = 0;
  for (char digit : text) {
    if (digit < '0' || digit > '9')
      return std::nullopt;
    value = value * 10 + (digit - '0');
  }
  return value;
}

} // namespace

uint32_t NameTable::intern(llvm::StringRef name) {
  std::optional<uint64_t> number = smallNumber(name);
  uint32_t &countWithIt = number ? byNumber[*number] : byText[name];
  if (countWithIt == 0) {
    names.push_back(name.str());
    countWithIt = names.size();
  }
  return countWithIt - 1;
}

Sheet::Row &Sheet::row(llvm::StringRef name, Location location) {
  named = true;
  auto [entry, fresh] = rowByName.try_emplace(name, rows.size());
  if (fresh)
    rows.push_back({name.str(), location});
  return rows[entry->second];
}

Sheet::Row &Sheet::newRow(llvm::StringRef name, Location location) {
  named |= !name.empty();
  rows.push_back({name.empty() ? std::to_string(rows.size() + 1) : name.str(), location});
  auto [entry, fresh] = rowByName.try_emplace(rows.back().name, rows.size() - 1);
  if (!fresh)
    diags.report(diag::DuplicateName, location, "there is already a test '{}'", entry->first())
        .note(rows[entry->second].location, "the first is here");
  return rows.back();
}

std::optional<Cost> Sheet::parseCost(llvm::StringRef number, Location location) const {
  double value = 0;
  if (!number.getAsDouble(value) && value >= 0 && value <= 1e9)
    return std::llround(value * UnitCost);
  diags.report(diag::Syntax, location, "expected a cost from 0 to 1000000000, not '{}'", number);
  return std::nullopt;
}

} // namespace ambit
