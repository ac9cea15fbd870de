#include "Support/Comments.h"

#include "Support/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

struct CommentSyntax {
  /// Of the format.
  std::string_view name;
  std::vector<llvm::StringRef> openers;
  /// These count only as the first thing in a line.
  std::vector<llvm::StringRef> lineOpeners;
  /// No comment starts between two of the same.
  llvm::StringRef quotes;
  /// Looks like a comment, but Ambit reads and writes it.
  llvm::StringRef directive;
};

llvm::ArrayRef<CommentSyntax> commentSyntaxes() {
  static const CommentSyntax syntaxes[] = {
      {"amb", {"//", "/*"}, {}, "\"`"},
      {"dot", {"//", "/*"}, {"#"}, "\""},
      {"scxml", {"<!--"}},
      {"plantuml", {"/'"}, {"'", "note "}},
      {"mermaid", {"%%"}, {"note "}, "", "%% ambit:"},
      {"lines", {"#"}, {}, "\"", "# incomplete:"},
      {"pathlist", {"<!--"}},
  };
  return syntaxes;
}

/// `text` starts with a quote.
size_t quotedLength(llvm::StringRef text) {
  size_t end = 1;
  while (end < text.size() && text[end] != text.front())
    end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

} // namespace

Location findComment(const Sources &sources, FileId file, std::string_view format) {
  const CommentSyntax *syntax = findNamed(commentSyntaxes(), format);
  llvm::StringRef rest = syntax ? sources.text(file) : "";
  for (bool startsLine = true; !rest.empty();) {
    auto opens = [&](llvm::StringRef opener) { return rest.starts_with(opener); };
    if (!syntax->directive.empty() && rest.consume_front(syntax->directive))
      continue;
    if (llvm::any_of(syntax->openers, opens) ||
        (startsLine && llvm::any_of(syntax->lineOpeners, opens)))
      return sources.locate(file, rest.take_front(rest.find_first_of("\r\n")));
    char first = rest.front();
    startsLine = first == '\n' || (startsLine && (first == ' ' || first == '\t'));
    rest = rest.substr(syntax->quotes.contains(first) ? quotedLength(rest) : 1);
  }
  return {};
}

} // namespace ambit
