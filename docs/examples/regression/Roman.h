// Roman numerals from I to MMMCMXCIX.
#pragma once

#include <optional>
#include <string>
#include <string_view>

std::optional<std::string> toRoman(int number);
/// Accepts only the usual spelling of each number, in either letter case.
std::optional<int> fromRoman(std::string_view text);
