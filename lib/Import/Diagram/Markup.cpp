// The text that a label shows, without the escapes and the markup that say how it looks.
#include "IR/Names.h"
#include "Import/Diagram/Diagram.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Regex.h>

namespace ambit::diagram {
namespace {

/// No tag or emphasis is longer, which keeps the search for its end short.
constexpr size_t MaxMarkupLength = 400;

bool appendCodePoint(unsigned code, std::string &out) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char *end = bytes.data();
  if (code == 0 || !llvm::ConvertCodePointToUTF8(code, end))
    return false;
  out.append(bytes.data(), end);
  return true;
}

class MarkupReader {
public:
  MarkupReader(llvm::StringRef text, Language language)
      : rest(text), isMermaid(language == Language::Mermaid) {}

  std::string read() {
    while (!rest.empty() && !(isMermaid && rest.starts_with("%%")))
      if (!skipComment() && !takeSpace() && !takeEntity() && !takeCodePoint() && !skipTag() &&
          !skipEmphasis() && !skipLink()) {
        isQuoted ^= rest.front() == '"';
        shown += rest.front();
        rest = rest.drop_front();
      }
    return std::move(shown);
  }

private:
  bool skipComment() {
    if (isMermaid || !rest.starts_with("/'") || !rest.contains("'/"))
      return false;
    rest = rest.drop_front(2).split("'/").second;
    return true;
  }

  bool takeSpace() {
    auto consume = [&](llvm::StringRef mark) { return rest.consume_front(mark); };
    if (llvm::any_of(std::array{"<br>", "<br/>", "<br />", "</br>"}, consume))
      shown += isQuoted ? ' ' : '\n';
    else if (!isQuoted && llvm::any_of(std::array{"\\n", "\\l", "\\r"}, consume))
      shown += '\n';
    else if (llvm::any_of(std::array{"\\\r\n", "\\\n"}, consume) ||
             (!isQuoted && !isMermaid && consume("\\t")))
      shown += ' ';
    else
      return false;
    return true;
  }

  /// Mermaid writes `;` as `#59;` and `"` as `#quot;`. Both also take the entities of HTML.
  bool takeEntity() {
    llvm::StringRef text = rest;
    bool hasAmpersand = text.consume_front("&"), hasHash = text.consume_front("#");
    if (!hasAmpersand && !(hasHash && isMermaid))
      return false;
    llvm::StringRef name = text.take_while(llvm::isAlnum);
    unsigned code = llvm::StringSwitch<unsigned>(name)
                        .Case("quot", '"')
                        .Case("amp", '&')
                        .Case("lt", '<')
                        .Case("gt", '>')
                        .Case("colon", ':')
                        .Case("nbsp", ' ')
                        .Default(0);
    if (!text.substr(name.size()).starts_with(";") ||
        (code == 0 && (!hasHash || name.getAsInteger(10, code))) || !appendCodePoint(code, shown))
      return false;
    rest = text.drop_front(name.size() + 1);
    return true;
  }

  /// `<U+2192>`
  bool takeCodePoint() {
    llvm::StringRef text = rest;
    unsigned code = 0;
    if (!text.consume_front("<U+") || text.consumeInteger(16, code) || !text.consume_front(">") ||
        !appendCodePoint(code, shown))
      return false;
    rest = text;
    return true;
  }

  /// Only the tags that the tools know, since `a<b && c>d` is a guard.
  bool skipTag() {
    static const llvm::Regex tag(
        "^<(/?(b|i|u|s|w|em|strong|del|strike|sub|sup|small|big|code|tt|plain|center|color|back|"
        "size|font|span|div|p|a|img)(:[^<>]*| +#?[[:alnum:]]+| +[a-z]+ *= *[^<>=][^<>]*)?|"
        "[&$][-[:alnum:]_]+|:[[:alnum:]_]+:)>",
        llvm::Regex::IgnoreCase);
    llvm::SmallVector<llvm::StringRef> found;
    if (!rest.starts_with("<") || !tag.match(rest.take_front(MaxMarkupLength), &found))
      return false;
    rest = rest.drop_front(found[0].size());
    return true;
  }

  /// `**bold**` and its kin. They hug whole words, which `i--; j--` and `a**b**c` do not.
  bool skipEmphasis() {
    llvm::StringRef mark = rest.take_front(2), inner = rest.substr(2, MaxMarkupLength);
    if (mark.size() < 2 || mark[0] != mark[1] ||
        !llvm::StringRef(isMermaid ? "*_" : "*_/-~\"").contains(mark[0]))
      return false;
    if (closers.erase(rest.data()) == 0) {
      size_t length = inner.find(mark);
      bool opens = (shown.empty() || !(llvm::isAlnum(shown.back()) || shown.back() == ':')) &&
                   !inner.empty() && !llvm::StringRef(" ;,)]").contains(inner.front());
      if (!opens || length == 0 || length == llvm::StringRef::npos || inner[length - 1] == ' ' ||
          wordLength(inner.substr(length + 2)) != 0)
        return false;
      closers.insert(inner.data() + length);
    }
    rest = rest.drop_front(2);
    return true;
  }

  /// `[[https://example.org{tip} text]]` shows its text.
  bool skipLink() {
    static const llvm::Regex head(R"(^\[\[[^] {]*[:/.#][^] {]*(\{[^}]*\})? *)");
    llvm::SmallVector<llvm::StringRef> found;
    if (rest.starts_with("]]") && closers.erase(rest.data()) != 0) {
      rest = rest.drop_front(2);
      return true;
    }
    llvm::StringRef link = rest.take_front(MaxMarkupLength);
    if (isMermaid || !link.starts_with("[[") || !link.contains("]]") || !head.match(link, &found))
      return false;
    closers.insert(link.data() + link.find("]]"));
    rest = rest.drop_front(found[0].size());
    return true;
  }

  llvm::StringRef rest;
  bool isMermaid;
  bool isQuoted = false;
  std::string shown;
  /// Where the markup that is open ends.
  std::set<const char *> closers;
};

} // namespace

std::string withoutMarkup(llvm::StringRef text, Language language) {
  std::string spaced = llvm::join(llvm::split(text, "\u00A0"), " ");
  return MarkupReader(spaced, language).read();
}

} // namespace ambit::diagram
