#include "Support/Csv.h"

#include "Support/Format.h"

#include <csv.h>

namespace ambit {

std::string csvCell(std::string text) {
  if (!text.empty() && llvm::StringRef("=+-@\t\r").contains(text.front()))
    text = fmt::format("'{}", text);
  if (text.find_first_of(",;\"\r\n") == std::string::npos)
    return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

std::string incompleteColumn(llvm::ArrayRef<std::string> limits) {
  if (limits.empty())
    return {};
  return "," + csvCell(fmt::format("{}{}", IncompleteHeading, fmt::join(limits, "; ")));
}

} // namespace ambit
