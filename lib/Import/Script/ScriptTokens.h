// The tokens of a guard or action.
#pragma once

#include "Import/Script/Script.h"

namespace ambit {

struct ScriptToken {
  enum class Kind : uint8_t { End, Word, Number, Text, Mark };
  Kind kind = Kind::End;
  /// For Text, what the literal stands for.
  std::string text;
  Location location;
  /// A view into the source.
  llvm::StringRef spelling;
  bool startsLine = false;
};

/// Ends with an End token. Brackets are balanced; otherwise this throws Untranslatable.
std::vector<ScriptToken> scriptTokens(const Snippet &source);

} // namespace ambit
