// Finds where closing braces are missing, by the indentation of the lines.
#pragma once

#include "Parse/Syntax/Scanner.h"

namespace ambit {

struct MissingBrace {
  Location opening;
  /// The token that the '}' should follow.
  Lexeme previous;
  bool isAtEnd = false;
};

/// In the order of the text.
std::vector<MissingBrace> findMissingBraces(Diagnostics &diags, Location range,
                                            const Lexicon &lexicon);

} // namespace ambit
