#include "Lsp/Document.h"

#include "Support/Files.h"

namespace ambit::lsp {
namespace {

constexpr size_t BlockBytes = 256;

/// Of the character that starts with this byte; none for a byte inside one.
unsigned utf16Units(unsigned char byte) { return byte >= 0xF0 ? 2 : (byte & 0xC0) != 0x80; }

size_t utf16Length(llvm::StringRef text) {
  size_t units = 0;
  for (char byte : text)
    units += utf16Units(byte);
  return units;
}

} // namespace

Document::Document(std::string text) : bytes(std::move(text)) {
  for (size_t at = 0; at < bytes.size(); ++at)
    if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n'))
      lineStarts.push_back(at + 1);
  for (size_t at = 0, units = 0; at <= bytes.size(); at += BlockBytes) {
    unitsBefore.push_back(units);
    units += utf16Length(this->text().substr(at, BlockBytes));
  }
}

size_t Document::markLength() const {
  return bytes.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
}

size_t Document::lineOf(size_t offset) const {
  return llvm::upper_bound(lineStarts, offset) - lineStarts.begin() - 1;
}

llvm::StringRef Document::line(size_t number) const {
  size_t end = number + 1 < lineStarts.size() ? lineStarts[number + 1] : bytes.size();
  return text().slice(lineStarts[number], end).rtrim("\r\n");
}

size_t Document::offsetAt(const json::Value &value, llvm::StringRef path) const {
  size_t number = std::max<int64_t>(numberAt(value, path.str() + ".line"), 0);
  int64_t column = numberAt(value, path.str() + ".character");
  if (number >= lineStarts.size())
    return bytes.size();
  size_t offset = lineStarts[number];
  for (char byte : line(number)) {
    column -= utf16Units(byte);
    if (column < 0)
      break;
    ++offset;
  }
  return offset;
}

json::Value Document::position(size_t offset) const {
  auto unitsUpTo = [&](size_t end) {
    return unitsBefore[end / BlockBytes] + utf16Length(text().slice(end - end % BlockBytes, end));
  };
  offset = std::min(offset, bytes.size());
  size_t number = lineOf(offset);
  return json::Object{{"line", number},
                      {"character", unitsUpTo(offset) - unitsUpTo(lineStarts[number])}};
}

json::Value Document::range(size_t offset, size_t length) const {
  return json::Object{{"start", position(offset)}, {"end", position(offset + length)}};
}

Document Document::changedBy(const json::Value &change) const {
  llvm::StringRef inserted = textAt(change, "text");
  if (!findMember(change, "range"))
    return Document(inserted.str());
  size_t start = offsetAt(change, "range.start");
  size_t end = std::max(start, offsetAt(change, "range.end"));
  return Document((text().take_front(start) + inserted + text().drop_front(end)).str());
}

json::Value Document::edit(size_t offset, size_t length, llvm::StringRef replacement) const {
  return json::Object{{"range", range(offset, length)}, {"newText", textValue(replacement)}};
}

json::Array Document::editsTo(llvm::StringRef other) const {
  json::Array edits;
  llvm::StringRef old = text();
  if (old == other)
    return edits;
  size_t same = std::ranges::mismatch(old, other).in1 - old.begin();
  size_t start = old.take_front(same).rfind('\n') + 1;
  old = old.drop_front(start);
  other = other.drop_front(start);
  auto oldTail = llvm::reverse(old), newTail = llvm::reverse(other);
  same = std::ranges::mismatch(oldTail, newTail).in1 - oldTail.begin();
  size_t kept = old.take_back(same).split('\n').second.size();
  edits.push_back(edit(start, old.size() - kept, other.drop_back(kept)));
  return edits;
}

} // namespace ambit::lsp
