#include "Import/Diagram/DiagramScanner.h"

#include "IR/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace ambit::diagram {

/// In PlantUML, a backslash at its end carries a line on, unless it is a comment.
llvm::StringRef DiagramScanner::line() const {
  llvm::StringRef line = rest.take_front(rest.find_first_of("\r\n"));
  while (!isMermaid && line.size() < rest.size() && line.ends_with("\\") && !line.starts_with("'"))
    line = rest.take_front(rest.find_first_of(
        "\r\n", line.size() + (rest.substr(line.size()).starts_with("\r\n") ? 2 : 1)));
  return line;
}

void DiagramScanner::skipLine() { rest = rest.drop_front(line().size()); }

/// Stays on its line, unless a comment goes on beyond it.
void DiagramScanner::skipSpace() {
  for (;;) {
    rest = rest.ltrim(" \t");
    // Ambit writes the behaviour of a composite state so, since Mermaid would refuse it.
    if (isMermaid && rest.consume_front("%% ambit:"))
      continue;
    if (isMermaid && rest.starts_with("%%{") && rest.contains("}%%")) {
      rest = rest.substr(rest.find("}%%") + 3);
      continue;
    }
    if (isMermaid && (rest.starts_with("%%") || rest.starts_with("#")))
      return skipLine();
    if (rest.consume_front("\u00A0") ||
        (!isMermaid && (rest.consume_front("\\\n") || rest.consume_front("\\\r\n"))))
      continue;
    if (isMermaid || !rest.starts_with("/'"))
      return;
    size_t end = rest.find("'/", 2);
    if (end == llvm::StringRef::npos)
      diags.report(diag::Syntax, locate(rest.take_front(2)), "this comment has no closing \"'/\"");
    rest = rest.substr(std::min(end, rest.size()) + 2);
  }
}

llvm::StringRef DiagramScanner::peekLine() {
  for (size_t before = SIZE_MAX; std::exchange(before, rest.size()) != rest.size();) {
    rest = rest.ltrim("\r\n;");
    skipSpace();
    if (!isMermaid && rest.starts_with("'"))
      skipLine();
    while (rest.empty() && !suspended.empty()) {
      file = suspended.back().file;
      rest = diags.sources.text(suspended.back());
      suspended.pop_back();
      before = SIZE_MAX;
    }
  }
  return line().rtrim();
}

void DiagramScanner::skipBlock(llvm::function_ref<bool(llvm::StringRef)> isLast) {
  Location first = locate(line().rtrim());
  for (skipLine(); !rest.empty();) {
    rest = rest.ltrim();
    llvm::StringRef skipped = rest.take_front(rest.find_first_of("\r\n"));
    rest = rest.drop_front(skipped.size());
    if (isLast(skipped.rtrim()))
      return;
  }
  diags.report(diag::Syntax, first, "this block is never closed");
}

void DiagramScanner::skipBraces() {
  ptrdiff_t depth = 0;
  auto closes = [&](llvm::StringRef text) {
    depth += llvm::count(text, '{') - llvm::count(text, '}');
    return depth <= 0;
  };
  closes(line()) ? skipLine() : skipBlock(closes);
}

void DiagramScanner::enter(Location range) {
  suspended.push_back(locate(rest));
  file = range.file;
  rest = diags.sources.text(range);
}

std::vector<Lexeme> DiagramScanner::statement() {
  std::vector<Lexeme> tokens;
  for (skipSpace(); !rest.empty() && !llvm::StringRef("\r\n;").contains(rest.front());
       skipSpace()) {
    if (rest.starts_with("}") && !tokens.empty())
      break;
    tokens.push_back(token());
    if (tokens.back().spelling == "{" || tokens.back().spelling == "}")
      break;
  }
  return tokens;
}

Lexeme DiagramScanner::take(size_t type, size_t length) {
  llvm::StringRef spelling = rest.take_front(length);
  rest = rest.drop_front(spelling.size());
  return {type, spelling, locate(spelling)};
}

/// `->`, `-down->`, `-[#red,dashed]->`, and in PlantUML the same backwards.
size_t DiagramScanner::arrowLength() const {
  llvm::StringRef text = rest;
  bool isBackwards = !isMermaid && text.consume_front("<");
  if (!text.starts_with("-"))
    return 0;
  text = text.ltrim('-');
  for (int parts = 0; parts < 3 && !isMermaid; ++parts) {
    llvm::StringRef word = text.take_while(llvm::isAlpha);
    auto abbreviates = [&](llvm::StringRef way) { return way.starts_with_insensitive(word); };
    if (text.starts_with("[") && !text.starts_with("[*]") && !text.starts_with("[H"))
      text = text.substr(std::min(text.find_first_of("]\r\n"), text.size()) + 1);
    else if (llvm::any_of(std::array{"left", "right", "up", "down"}, abbreviates) &&
             text.drop_front(word.size()).find_first_of("-[>") == 0)
      text = text.drop_front(word.size());
    text = text.ltrim('-');
  }
  return isBackwards || text.consume_front(">") ? rest.size() - text.size() : 0;
}

size_t DiagramScanner::nameLength() const {
  // Mermaid's names run up to the next mark that has a meaning.
  if (isMermaid) {
    llvm::StringRef name = rest.take_front(rest.find_first_of(" \t\r\n:;{}<\""));
    return name.split("--").first.split("->").first.split("\u00A0").first.size();
  }
  size_t length = wordLength(rest);
  while (length != 0 && rest.substr(length).starts_with(".") && wordLength(rest.substr(length + 1)))
    length += 1 + wordLength(rest.substr(length + 1));
  return length;
}

/// `:::name` in Mermaid. In PlantUML a tag, or colours such as `#pink;line.dashed:red`.
size_t DiagramScanner::styleLength() const {
  if (rest.starts_with(":::"))
    return 3 + rest.drop_front(3)
                   .take_front(rest.drop_front(3).find_first_of(" \t\r\n{:;"))
                   .split("--")
                   .first.size();
  if (isMermaid || (!rest.starts_with("#") && !rest.starts_with("$")))
    return 0;
  for (size_t length = 0;;) {
    length = std::min(rest.find_first_of(" \t\r\n{:", length + 1), rest.size());
    llvm::StringRef key = rest.take_front(length);
    key = key.substr(key.find_last_of("#;") + 1).split('.').first;
    if (!rest.substr(length).starts_with(":") ||
        !llvm::is_contained({"line", "text", "back", "header", "shadowing"}, key))
      return length;
  }
}

/// In Mermaid, another transition may follow a semicolon.
size_t DiagramScanner::labelLength() const {
  llvm::StringRef label = line();
  size_t arrow = isMermaid ? label.split("%%").first.find("-->") : llvm::StringRef::npos;
  if (arrow == llvm::StringRef::npos)
    return label.size();
  auto [own, source] = label.take_front(arrow).rsplit(';');
  bool isEntity = own.rtrim("0123456789").ends_with("#");
  return isEntity || source.trim().empty() || source.trim().contains(' ') ? label.size()
                                                                          : own.size();
}

Lexeme DiagramScanner::token() {
  auto through = [&](llvm::StringRef closer) {
    size_t end = rest.find(closer, 1);
    bool isClosed = end != llvm::StringRef::npos &&
                    rest.take_front(end).find_first_of("\r\n") == llvm::StringRef::npos;
    return isClosed ? end + closer.size() : 0;
  };
  if (size_t length = styleLength())
    return take(lexicon.style, length);
  if (llvm::StringRef name = rest.ltrim('=');
      !isMermaid && rest.starts_with("==") && wordLength(name) != 0)
    if (llvm::StringRef after = name.drop_front(wordLength(name)); after.starts_with("=="))
      return take(lexicon.bar, rest.size() - after.ltrim('=').size());
  if (rest.starts_with(":"))
    return take(lexicon.label, labelLength());
  if (rest.starts_with("\"") && through("\"") != 0)
    return take(lexicon.text, through("\""));
  if (rest.starts_with("<<") && through(">>") != 0)
    return take(lexicon.stereotype, through(">>"));
  if (rest.starts_with("[[") && through("]]") != 0)
    return take(isMermaid ? lexicon.stereotype : lexicon.style, through("]]"));
  if (size_t length = arrowLength())
    return take(lexicon.arrow, length);
  if (rest.starts_with("--") || rest.starts_with("||"))
    return take(lexicon.separator, rest.size() - rest.ltrim("-|").size());
  for (llvm::StringRef mark : {"[*]", "[H]", "[H*]", "{", "}", ".."})
    if (rest.starts_with(mark))
      return take(lexicon.fixed.lookup(mark), mark.size());
  size_t length = nameLength();
  if (length == 0)
    return take(lexicon.other, llvm::getNumBytesForUTF8(rest.front()));
  size_t keyword = lexicon.fixed.lookup(rest.take_front(length).lower());
  return take(keyword ? keyword : lexicon.word, length);
}

} // namespace ambit::diagram
