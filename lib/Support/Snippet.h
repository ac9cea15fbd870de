// A piece of text from a file, after the format's own escapes have been undone.
#pragma once

#include "Support/Source.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {

struct Snippet {
  std::string text;
  Location location;

  explicit operator bool() const { return !text.empty(); }
  llvm::StringRef view() const { return text; }

  /// Where `part`, a view into `text`, stands. Where escapes have moved it, all of the snippet.
  Location locate(llvm::StringRef part) const {
    if (location.length != text.size() || part.empty())
      return location;
    return {location.file, static_cast<uint32_t>(location.offset + (part.data() - text.data())),
            static_cast<uint32_t>(part.size())};
  }
  /// `part` without the space around it.
  Snippet slice(llvm::StringRef part) const { return {part.trim().str(), locate(part.trim())}; }
};

/// The words of `text`, with one space between each two.
inline std::string singleSpaced(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return llvm::join(words, " ");
}

} // namespace ambit
