#include "Roman.h"

#include <cctype>

namespace {

constexpr std::pair<int, std::string_view> Numerals[] = {
    {1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"}, {90, "XC"}, {50, "L"},
    {40, "XL"},  {10, "X"},   {9, "IX"},  {5, "V"},    {4, "IV"},  {1, "I"}};

} // namespace

std::optional<std::string> toRoman(int number) {
  if (number < 1)
    return std::nullopt;
  if (number > 3999)
    return std::nullopt;
  std::string text;
  for (auto [value, letters] : Numerals)
    for (; number >= value; number -= value)
      text += letters;
  return text;
}

std::optional<int> fromRoman(std::string_view text) {
  std::string upper(text);
  for (char &letter : upper)
    if (std::islower(static_cast<unsigned char>(letter)))
      letter += 'A' - 'a';
  int number = 0;
  std::string_view rest = upper;
  for (auto [value, letters] : Numerals)
    for (; rest.starts_with(letters); rest.remove_prefix(letters.size()))
      number += value;
  if (toRoman(number) != upper)
    return std::nullopt;
  return number;
}
