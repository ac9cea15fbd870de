#include "Parse/Format/FormattedLines.h"

#include "Support/Text.h"

namespace ambit {

void FormattedLines::write(llvm::StringRef text) {
  for (;;) {
    llvm::StringRef part = text.substr(0, text.find_first_of("\r\n"));
    lines.back().text += part;
    lines.back().width += displayWidth(part);
    text = text.drop_front(part.size());
    if (text.empty())
      return;
    text = text.drop_front(text.starts_with("\r\n") ? 2 : 1);
    lines.emplace_back();
  }
}

void FormattedLines::startLine(size_t indentation, unsigned breaks) {
  if (breaks > 1)
    lines.emplace_back();
  lines.push_back({indentation, indentation});
}

std::pair<size_t, size_t> FormattedLines::alignedRun(size_t first) const {
  constexpr size_t Margin = 2;
  size_t end = first, column = 0, longest = 0;
  for (; end < lines.size() && !lines[end].trailing.empty(); ++end) {
    size_t wider = std::max(column, lines[end].width + Margin);
    longest = std::max(longest, displayWidth(lines[end].trailing));
    if (end > first && wider + longest > Width)
      break;
    column = wider;
  }
  return {end, column};
}

std::string FormattedLines::join(llvm::StringRef ending) const {
  std::string text;
  size_t runEnd = 0, column = 0;
  for (size_t at = 0; at < lines.size(); ++at) {
    const Line &line = lines[at];
    if (at > 0)
      text += ending;
    text.append(line.indentation, ' ').append(line.text);
    if (line.trailing.empty())
      continue;
    if (at >= runEnd)
      std::tie(runEnd, column) = alignedRun(at);
    text.append(column - line.width, ' ').append(line.trailing);
  }
  return text;
}

} // namespace ambit
