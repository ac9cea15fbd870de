// Lines and words, as the plain-text formats have them.
#pragma once

#include <llvm/ADT/StringExtras.h>

namespace ambit {

inline bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

inline auto linesOf(llvm::StringRef text) {
  return llvm::split(text, llvm::StringRef(text.contains('\n') ? "\n" : "\r"));
}

/// Removes the next word from `text`. It is empty at the end.
inline llvm::StringRef takeWord(llvm::StringRef &text) {
  const char *start = std::find_if_not(text.begin(), text.end(), [](char c) { return isBlank(c); });
  const char *end = std::find_if(start, text.end(), [](char c) { return isBlank(c); });
  text = {end, static_cast<size_t>(text.end() - end)};
  return {start, static_cast<size_t>(end - start)};
}

} // namespace ambit
