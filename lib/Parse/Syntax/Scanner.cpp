#include "Parse/Syntax/Scanner.h"

#include "IR/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CheckedArithmetic.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit {
namespace {

/// Where the mark that `text` starts with is closed, or else where its line ends.
size_t closingQuote(llvm::StringRef text) {
  size_t end = 1;
  for (bool escaped = false; end < text.size() && text[end] != '\n' && text[end] != '\r'; ++end) {
    if (text[end] == text.front() && !escaped)
      break;
    escaped = !escaped && text[end] == '\\';
  }
  return end;
}

/// Stops at a comment that is not closed.
llvm::StringRef dropSpaceAndComments(llvm::StringRef text) {
  for (;;) {
    while (!text.empty() && llvm::isSpace(text.front()))
      text = text.drop_front();
    size_t length = commentLength(text);
    if (length == 0 || length == llvm::StringRef::npos)
      return text;
    text = text.drop_front(length);
  }
}

} // namespace

size_t commentLength(llvm::StringRef text) {
  if (text.starts_with("//"))
    return std::min(text.find_first_of("\r\n"), text.size());
  if (!text.starts_with("/*"))
    return 0;
  size_t end = text.find("*/", 2);
  return end == llvm::StringRef::npos ? end : end + 2;
}

std::vector<std::string> Lexicon::keywords() const {
  std::vector<std::string> words;
  for (llvm::StringRef spelling : fixed.keys())
    if (isIdentifier(spelling))
      words.push_back(spelling.str());
  llvm::sort(words);
  return words;
}

Lexeme Scanner::next() {
  constexpr size_t LongestPunctuation = 3;
  for (skipSpace(); !rest.empty() && !diags.saturated(); skipSpace()) {
    if (llvm::isDigit(rest.front()))
      return take(lexicon.number, numberLength());
    if (rest.front() == '"' || rest.front() == '`')
      return quoted();
    if (rest.front() == '[' && lexicon.plainBracket && !mayStartSubscript())
      return take(lexicon.plainBracket, 1);
    if (size_t length = wordLength(rest)) {
      size_t keyword = lexicon.fixed.lookup(rest.take_front(length));
      return take(keyword ? keyword : lexicon.word, length);
    }
    for (size_t length = std::min(LongestPunctuation, rest.size()); length > 0; --length)
      if (size_t type = lexicon.fixed.lookup(rest.take_front(length)))
        return take(type, length);
    skipStrayCharacter();
  }
  return take(lexicon.end, 0);
}

Lexeme Scanner::take(size_t type, size_t length) {
  llvm::StringRef spelling = rest.take_front(length);
  rest = rest.drop_front(length);
  return {type, spelling, locate(spelling), std::exchange(damaged, false)};
}

void Scanner::skipSpace() {
  rest = dropSpaceAndComments(rest);
  if (!rest.starts_with("/*"))
    return;
  diags.report(diag::Syntax, locate(rest.take_front(2)), "this comment has no closing '*/'");
  rest = rest.take_back(0);
  damaged = true;
}

/// Takes in fractions, exponents and units, which are told apart where the number is used.
size_t Scanner::numberLength() const {
  size_t length = wordLength(rest);
  auto continuesWith = [&](llvm::StringRef marks) {
    return length + 1 < rest.size() && marks.contains(rest[length]) &&
           llvm::isDigit(rest[length + 1]);
  };
  if (continuesWith("."))
    length += 1 + wordLength(rest.drop_front(length + 1));
  bool isHex = rest.starts_with_insensitive("0x");
  if (!isHex && llvm::toLower(rest[length - 1]) == 'e' && continuesWith("+-"))
    length += 1 + wordLength(rest.drop_front(length + 1));
  return length;
}

/// The limit on nesting also bounds how often any character is looked at.
bool Scanner::mayStartSubscript() const {
  llvm::StringRef ahead = rest;
  unsigned depth = 0;
  do {
    size_t length = commentLength(ahead);
    if (ahead.front() == '"' || ahead.front() == '`')
      length = closingQuote(ahead) + 1;
    depth += (ahead.front() == '[') - (ahead.front() == ']');
    ahead = ahead.substr(std::max<size_t>(length, 1));
  } while (depth > 0 && depth <= MaxNesting && !ahead.empty());
  ahead = dropSpaceAndComments(ahead);
  return depth == 0 && !ahead.starts_with("..") &&
         (ahead.starts_with(".") || ahead.starts_with(",") || ahead.starts_with(")"));
}

Lexeme Scanner::quoted() {
  char mark = rest.front();
  size_t type = mark == '"' ? lexicon.text : lexicon.quotedName;
  size_t end = closingQuote(rest);
  if (end < rest.size() && rest[end] == mark)
    return take(type, end + 1);
  diags.report(diag::Syntax, locate(rest.take_front(end)), "missing closing {} on this line", mark);
  damaged = true;
  return take(type, end);
}

void Scanner::skipStrayCharacter() {
  const llvm::UTF8 *end = rest.bytes_begin();
  llvm::UTF32 code = 0;
  llvm::convertUTF8Sequence(&end, rest.bytes_end(), &code, llvm::lenientConversion);
  llvm::StringRef character = rest.take_front(std::max<size_t>(end - rest.bytes_begin(), 1));
  bool likeQuote = code == '\'' || (code >= 0x2018 && code <= 0x201F);
  unsigned line = diags.sources.line(locate(character));
  if (std::exchange(lastStrayLine, line) != line)
    diags.report(diag::Syntax, locate(character), "unexpected character '{}'{}{}", character,
                 code < 0x80 ? "" : fmt::format(" (U+{:04X})", code),
                 likeQuote     ? "; text goes in plain double quotes"
                 : code == '#' ? "; a comment starts with //"
                               : "");
  rest = rest.drop_front(character.size());
  damaged = true;
}

std::string unquote(Diagnostics &diags, const Lexeme &lexeme) {
  constexpr llvm::StringLiteral Escapes = "nrt\\\"'`";
  constexpr llvm::StringLiteral Meanings = "\n\r\t\\\"'`";
  llvm::StringRef rest = lexeme.spelling.drop_front();
  rest.consume_back(lexeme.spelling.take_front());
  std::string text;
  for (size_t at = rest.find('\\'); at != llvm::StringRef::npos; at = rest.find('\\')) {
    text += rest.take_front(at);
    llvm::StringRef escape = rest.substr(at, rest.substr(at).starts_with("\\x") ? 4 : 2);
    rest = rest.drop_front(at + escape.size());
    unsigned code = 0;
    if (escape.size() == 2 && Escapes.contains(escape[1]))
      text += Meanings[Escapes.find(escape[1])];
    else if (escape.size() == 4 && !escape.drop_front(2).getAsInteger(16, code) && code < 0x80)
      text += static_cast<char>(code);
    else if (!lexeme.isDamaged)
      diags.report(diag::Syntax, diags.sources.locate(lexeme.location.file, escape),
                   R"(unknown escape '{}'; a backslash is written '\\')", escape);
  }
  return text.append(rest);
}

std::optional<uint64_t> magnitudeOf(Diagnostics &diags, const Lexeme &lexeme) {
  auto refuse = [&](const DiagnosticKind &kind, llvm::StringRef why) {
    diags.report(kind, lexeme.location, "'{}' {}", lexeme.spelling.take_front(40), why);
    return std::nullopt;
  };
  llvm::StringRef text = lexeme.spelling;
  unsigned radix = text.consume_front_insensitive("0x")   ? 16
                   : text.consume_front_insensitive("0b") ? 2
                                                          : 10;
  uint64_t unit = 0;
  for (auto [name, length] : llvm::reverse(TimeUnits))
    if (radix == 10 && unit == 0 && text.consume_back(name))
      unit = length;
  auto [whole, fraction] = text.split('.');
  std::string digits = (whole + fraction).str();
  if (digits.empty() || (unit == 0 && !fraction.empty()) ||
      llvm::any_of(digits, [&](char digit) { return llvm::hexDigitValue(digit) >= radix; }))
    return refuse(diag::Syntax, "is not a whole number, or a duration in ms, s, min or h");
  uint64_t value = 0;
  std::optional<uint64_t> scaled;
  if (!llvm::StringRef(digits).getAsInteger(radix, value))
    scaled = llvm::checkedMulUnsigned(value, std::max<uint64_t>(unit, 1));
  if (!scaled)
    return refuse(diag::TooLarge, "does not fit in 64 bits");
  for (size_t place = 0; place < fraction.size(); ++place, *scaled /= 10)
    if (*scaled % 10 != 0)
      return refuse(diag::Syntax, "is not a whole number of milliseconds");
  return scaled;
}

} // namespace ambit
