#include "Import/Script/ScriptTokens.h"

#include "IR/Names.h"
#include "Support/Format.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>

#include <cmath>

namespace ambit {
namespace {

constexpr llvm::StringLiteral Openers = "([{", Closers = ")]}";
constexpr llvm::StringLiteral NoBreakSpace = "\u00A0";
/// Longest first.
constexpr llvm::StringLiteral LongMarks[] = {
    "===", "!==", ">>>", "<<=", ">>=", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=",
    "-=",  "*=",  "/=",  "%=",  "&=",  "|=", "^=", "<<", ">>", "**", "=>", "<>", ":=", "::"};

class ScriptScanner {
public:
  explicit ScriptScanner(const Snippet &source) : source(source), rest(source.text) {}

  std::vector<ScriptToken> scan() {
    std::vector<ScriptToken> tokens;
    do {
      bool startsLine = skipSpace();
      size_t pattern = tokens.empty() || awaitsOperand(tokens.back()) ? lengthOfPattern() : 0;
      tokens.push_back(pattern != 0 ? take(ScriptToken::Kind::Mark, pattern) : next());
      tokens.back().startsLine = startsLine;
    } while (tokens.back().kind != ScriptToken::Kind::End);
    if (!open.empty())
      fail(source.location, fmt::format("a '{}' is never closed", open.back()));
    return tokens;
  }

private:
  /// A regular expression may hold any brackets and quotes, so after a slash nothing is certain.
  [[noreturn]] void fail(Location at, std::string what) const {
    if (source.view().drop_back(rest.size()).contains('/'))
      throw Untranslatable{at, "this text"};
    throw Untranslatable{at, std::move(what), Untranslatable::Reason::Fails};
  }

  /// Says whether a line ended.
  bool skipSpace() {
    const char *start = rest.data();
    for (rest = rest.ltrim();; rest = rest.ltrim()) {
      if (rest.starts_with("//") || rest.starts_with("/*"))
        rest = rest.drop_front(2).split(rest[1] == '/' ? "\n" : "*/").second;
      else if (!rest.consume_front(NoBreakSpace))
        break;
    }
    return !rest.empty() && llvm::StringRef(start, rest.data() - start).contains('\n');
  }

  ScriptToken take(ScriptToken::Kind kind, size_t length) {
    llvm::StringRef spelling = rest.take_front(length);
    rest = rest.drop_front(length);
    return {kind, spelling.str(), source.locate(spelling), spelling};
  }

  /// `also` joins the parts of a word.
  size_t lengthOfWord(char also) const {
    size_t length = wordLength(rest);
    while (length < rest.size() && rest[length] == also)
      length += 1 + wordLength(rest.drop_front(length + 1));
    return rest.take_front(length).split(NoBreakSpace).first.size();
  }

  static bool awaitsOperand(const ScriptToken &last) {
    return llvm::is_contained({"(", "[", ",", "=", ":", "!", "&&", "||", "return"}, last.spelling);
  }

  /// That of a regular expression, which no rule takes. 0 if none starts here.
  size_t lengthOfPattern() const {
    if (!rest.starts_with("/"))
      return 0;
    bool isInClass = false;
    for (size_t at = 1; at < rest.size() && rest[at] != '\n'; at += rest[at] == '\\' ? 2 : 1) {
      if (rest[at] == '/' && !isInClass)
        return at + 1 + wordLength(rest.drop_front(at + 1));
      isInClass = rest[at] == '[' || (isInClass && rest[at] != ']');
    }
    return 0;
  }

  ScriptToken next() {
    using enum ScriptToken::Kind;
    if (rest.empty())
      return {End, "", source.location};
    char first = rest.front();
    if (llvm::isDigit(first) || (first == '.' && rest.size() > 1 && llvm::isDigit(rest[1])))
      return take(Number, lengthOfWord('.'));
    if (size_t length = lengthOfWord('$'))
      return take(Word, length);
    if (first == '"' || first == '\'')
      return quoted();
    // No rule takes a template string.
    if (first == '`')
      return take(Mark, std::min(rest.find('`', 1), rest.size() - 1) + 1);
    if (Openers.contains(first))
      open.push_back(first);
    if (size_t closer = Closers.find(first); closer != llvm::StringRef::npos) {
      if (open.empty() || open.back() != Openers[closer])
        fail(source.locate(rest.take_front()), fmt::format("this '{}' closes nothing", first));
      open.pop_back();
    }
    for (llvm::StringRef mark : LongMarks)
      if (rest.starts_with(mark))
        return take(Mark, mark.size());
    return take(Mark, std::min<size_t>(llvm::getNumBytesForUTF8(first), rest.size()));
  }

  ScriptToken quoted() {
    constexpr llvm::StringLiteral Escapes = "nrt\\\"'/", Meanings = "\n\r\t\\\"'/";
    std::string text;
    for (size_t at = 1; at < rest.size(); ++at) {
      if (rest[at] == rest.front()) {
        ScriptToken token = take(ScriptToken::Kind::Text, at + 1);
        token.text = text;
        return token;
      }
      if (rest[at] != '\\' || at + 1 == rest.size())
        text += rest[at];
      else if (size_t escape = Escapes.find(rest[++at]); escape != llvm::StringRef::npos)
        text += Meanings[escape];
      else
        throw Untranslatable{source.locate(rest.substr(at - 1, 2)), "this escape"};
    }
    fail(source.locate(rest), "a string is never closed");
  }

  const Snippet &source;
  llvm::StringRef rest;
  std::string open;
};

} // namespace

std::vector<ScriptToken> scriptTokens(const Snippet &source) {
  return ScriptScanner(source).scan();
}

std::optional<int64_t> parseDuration(llvm::StringRef text) {
  llvm::StringRef amount = text.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
  double unit = llvm::StringSwitch<double>(text.drop_front(amount.size()).trim().lower())
                    .Cases("", "ms", "msec", "millisecond", "milliseconds", 1)
                    .Cases("s", "sec", "secs", "second", "seconds", 1000)
                    .Cases("m", "min", "mins", "minute", "minutes", 60'000)
                    .Cases("h", "hour", "hours", 3'600'000)
                    .Cases("d", "day", "days", 86'400'000)
                    .Default(0);
  double count = 0;
  if (unit == 0 || amount.getAsDouble(count) || count * unit > INT32_MAX ||
      std::abs(count * unit - std::round(count * unit)) > 1e-6)
    return std::nullopt;
  return std::llround(count * unit);
}

size_t findOutsideBrackets(llvm::StringRef text, llvm::StringRef wanted) {
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (depth == 0 && wanted.contains(c))
      return at;
    // After a letter, a single quote is an apostrophe.
    bool opensQuote = c == '"' || (c == '\'' && (at == 0 || !llvm::isAlnum(text[at - 1])));
    if (size_t end = opensQuote ? text.find(c, at + 1) : llvm::StringRef::npos;
        end != llvm::StringRef::npos)
      at = end;
    else if (Openers.contains(c))
      ++depth;
    else if (Closers.contains(c) && depth > 0)
      --depth;
  }
  return llvm::StringRef::npos;
}

std::vector<llvm::StringRef> splitAtCommas(llvm::StringRef text) {
  std::vector<llvm::StringRef> items;
  for (size_t comma = 0; comma != llvm::StringRef::npos; text = text.substr(comma + 1)) {
    comma = findOutsideBrackets(text, ",");
    items.push_back(text.take_front(comma).trim());
  }
  return items;
}

std::vector<Snippet> splitAtCommas(const Snippet &whole, llvm::StringRef text) {
  std::vector<Snippet> items;
  llvm::transform(splitAtCommas(text), std::back_inserter(items),
                  [&](llvm::StringRef item) { return whole.slice(item); });
  return items;
}

bool mentionsWord(llvm::StringRef text, llvm::StringRef word) {
  for (; !text.empty(); text = text.drop_front(std::max<size_t>(wordLength(text), 1)))
    if (text.take_front(wordLength(text)) == word)
      return true;
  return false;
}

} // namespace ambit
