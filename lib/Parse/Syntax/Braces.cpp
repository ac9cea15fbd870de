#include "Parse/Syntax/Braces.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Pairs braces, but not one with a '}' that is indented less than the member that it opens.
class BraceMatcher {
public:
  explicit BraceMatcher(size_t missingCount) : missingCount(missingCount) {}

  /// `indent` is that of the token's line.
  void add(const Lexeme &token, size_t indent, bool startsLine) {
    if (startsLine)
      noteIndent(token, indent);
    if (token.spelling == "}" && !open.empty()) {
      while (startsLine && open.size() > 1 && indent < open.back().indent && canBeMissing())
        giveUpInnermost();
      open.pop_back();
    }
    if (llvm::is_contained({"", ";", "{", "}"}, previous.spelling))
      memberIndent = indent;
    if (token.spelling == "{")
      open.push_back({token.location, std::min(memberIndent, indent)});
    previous = token;
  }

  std::vector<MissingBrace> finish() {
    while (!open.empty())
      giveUpInnermost();
    llvm::stable_sort(missing, [](const MissingBrace &a, const MissingBrace &b) {
      return a.previous.location.offset < b.previous.location.offset;
    });
    return std::move(missing);
  }

private:
  struct OpenBrace {
    Location location;
    size_t indent;
    bool hasIndentedLine = false;
    /// The token before the first line that is not indented further.
    std::optional<Lexeme> last;
  };

  void noteIndent(const Lexeme &token, size_t indent) {
    for (OpenBrace &brace : llvm::reverse(open)) {
      brace.hasIndentedLine |= indent > brace.indent;
      if (brace.last || indent > brace.indent || (indent == brace.indent && token.spelling == "}"))
        return;
      // Text without any indentation tells nothing.
      if (brace.indent == 0 && !brace.hasIndentedLine)
        return;
      brace.last = previous;
    }
  }

  bool canBeMissing() const { return open.back().last && missing.size() < missingCount; }

  void giveUpInnermost() {
    const OpenBrace &brace = open.back();
    missing.push_back({brace.location, brace.last.value_or(previous), !brace.last});
    open.pop_back();
  }

  size_t missingCount;
  std::vector<OpenBrace> open;
  std::vector<MissingBrace> missing;
  Lexeme previous;
  size_t memberIndent = 0;
};

} // namespace

std::vector<MissingBrace> findMissingBraces(Diagnostics &diags, Location range,
                                            const Lexicon &lexicon) {
  // Most files need not be scanned.
  llvm::StringRef text = diags.sources.text(range);
  if (text.count('{') <= text.count('}'))
    return {};
  llvm::SaveAndRestore quiet(diags.screen, {[](Diagnostic &) { return false; }});
  auto forEachToken = [&](llvm::function_ref<void(const Lexeme &)> visit) {
    Scanner scanner(diags, range, lexicon);
    Lexeme token = scanner.next();
    for (; token.type != lexicon.end; token = scanner.next())
      visit(token);
    return token;
  };
  int64_t unclosed = 0;
  Lexeme end = forEachToken(
      [&](const Lexeme &token) { unclosed += (token.spelling == "{") - (token.spelling == "}"); });
  // The braces may be in a comment that is not closed.
  if (unclosed <= 0 || end.isDamaged)
    return {};

  BraceMatcher matcher(unclosed);
  const char *passed = text.begin();
  size_t indent = 0;
  forEachToken([&](const Lexeme &token) {
    llvm::StringRef gap(passed, token.spelling.begin() - passed);
    size_t lineBreak = gap.find_last_of("\r\n");
    bool startsLine = lineBreak != llvm::StringRef::npos;
    if (startsLine || passed == text.begin())
      indent = gap.substr(lineBreak + 1).take_while(llvm::isSpace).size();
    matcher.add(token, indent, startsLine);
    passed = token.spelling.end();
  });
  return matcher.finish();
}

} // namespace ambit
