#include "Parse/Estelle/PascalScanner.h"

#include "IR/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit {

Lexeme PascalScanner::next() {
  constexpr size_t LongestPunctuation = 3;
  for (skipSpace(); !rest.empty() && !diags.saturated(); skipSpace()) {
    if (rest.front() == '\'')
      return text();
    if (llvm::isDigit(rest.front())) {
      size_t length = wordLength(rest);
      // A fraction is taken in, so that the reader can say that it is one.
      if (length + 1 < rest.size() && rest[length] == '.' && llvm::isDigit(rest[length + 1]))
        length += 1 + wordLength(rest.drop_front(length + 1));
      return take(lexicon.number, length);
    }
    if (size_t length = wordLength(rest)) {
      size_t keyword = lexicon.fixed.lookup(rest.take_front(length).lower());
      return take(keyword ? keyword : lexicon.word, length);
    }
    for (size_t length = std::min(LongestPunctuation, rest.size()); length > 0; --length)
      if (size_t type = lexicon.fixed.lookup(rest.take_front(length)))
        return take(type, length);
    llvm::StringRef stray = rest.take_front(llvm::getNumBytesForUTF8(rest.front()));
    if (!damaged)
      complain(stray.size(), fmt::format("unexpected character '{}'{}", stray,
                                         stray == "\"" ? "; text goes in single quotes" : ""));
    rest = rest.drop_front(stray.size());
  }
  return take(lexicon.end, 0);
}

Lexeme PascalScanner::take(size_t type, size_t length) {
  llvm::StringRef spelling = rest.take_front(length);
  rest = rest.drop_front(length);
  return {type, spelling, diags.sources.locate(file, spelling), std::exchange(damaged, false)};
}

void PascalScanner::complain(size_t length, const std::string &message) {
  diags.report(diag::Syntax, diags.sources.locate(file, rest.take_front(length)), "{}", message);
  damaged = true;
}

/// A comment ends at the mark that matches its opening, so one style can enclose the other.
void PascalScanner::skipSpace() {
  for (;;) {
    rest = rest.drop_while([](char c) { return llvm::isSpace(c); });
    llvm::StringRef closing = rest.starts_with("{") ? "}" : rest.starts_with("(*") ? "*)" : "";
    if (closing.empty())
      return;
    size_t end = rest.find(closing, closing.size());
    if (end == llvm::StringRef::npos) {
      complain(closing.size(), fmt::format("this comment has no closing '{}'", closing));
      rest = rest.take_back(0);
      return;
    }
    rest = rest.drop_front(end + closing.size());
  }
}

Lexeme PascalScanner::text() {
  size_t end = 0;
  // A doubled quote stands for one, so what looks like the next text continues this one.
  while (end < rest.size() && rest[end] == '\'') {
    end = std::min(rest.find_first_of("'\r\n", end + 1), rest.size());
    if (end == rest.size() || rest[end] != '\'') {
      complain(end, "missing closing ' on this line");
      break;
    }
    ++end;
  }
  return take(lexicon.text, end);
}

std::string unquotePascal(llvm::StringRef spelling) {
  spelling = spelling.drop_front();
  spelling.consume_back("'");
  return llvm::join(llvm::split(spelling, "''"), "'");
}

} // namespace ambit
