#include "Support/Text.h"

#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

namespace ambit {

std::optional<std::string> nearestName(llvm::StringRef written,
                                       llvm::ArrayRef<std::string> candidates) {
  // Two edits let a swap of neighbouring letters through.
  unsigned best = std::max<size_t>(written.size() / 3, written.size() > 2 ? 2 : 1) + 1;
  std::optional<std::string> nearest;
  for (const std::string &candidate : candidates) {
    unsigned distance = written.edit_distance_insensitive(candidate, true, best);
    if (distance < best && distance < written.size()) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string counted(uint64_t count, llvm::StringRef noun, llvm::StringRef plural) {
  if (count == 1)
    return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

size_t displayWidth(llvm::StringRef text) {
  if (llvm::all_of(text, [](char c) { return llvm::isPrint(c); }))
    return text.size();
  int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

std::string quote(llvm::StringRef text) {
  std::string result = "\"";
  for (unsigned char byte : text) {
    switch (byte) {
    case '"': result += "\\\""; break;
    case '\\': result += "\\\\"; break;
    case '\n': result += "\\n"; break;
    case '\r': result += "\\r"; break;
    case '\t': result += "\\t"; break;
    default:
      if (byte < ' ' || byte == 0x7F)
        result += fmt::format("\\x{:02x}", byte);
      else
        result += static_cast<char>(byte);
    }
  }
  return result + '"';
}

std::string markdownCode(llvm::StringRef language, llvm::StringRef code) {
  std::string fence = "```";
  while (code.contains(fence))
    fence += '`';
  return (fence + language + "\n" + code + "\n" + fence).str();
}

std::string markdownText(llvm::StringRef text) {
  std::string escaped;
  bool mayQuoteOrClose = text.ltrim().starts_with(">") || text.contains('<');
  for (auto [position, c] : llvm::enumerate(text)) {
    bool isInWord = position > 0 && llvm::isAlnum(text[position - 1]) &&
                    position + 1 < text.size() && llvm::isAlnum(text[position + 1]);
    if (c == '\n')
      escaped += "<br>";
    else if (c == '<' || c == '&' || (c == '>' && mayQuoteOrClose))
      escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    else if (static_cast<unsigned char>(c) < ' ')
      escaped += ' ';
    else if (llvm::StringRef("\\`*[]|~#$").contains(c) || (c == '_' && !isInWord))
      escaped += {'\\', c};
    else
      escaped += c;
  }
  return escaped;
}

} // namespace ambit
