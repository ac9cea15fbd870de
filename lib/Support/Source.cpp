#include "Support/Source.h"

#include <algorithm>
#include <numeric>

namespace ambit {

FileId Sources::add(std::string name, std::string text, unsigned firstLine) {
  std::vector<uint32_t> lineStarts = {0};
  for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1))
    lineStarts.push_back(end + 1);
  std::vector<uint32_t> linesBefore(text.size() / BlockBytes + 2);
  for (uint32_t start : lineStarts)
    ++linesBefore[start / BlockBytes + 1];
  std::partial_sum(linesBefore.begin(), linesBefore.end(), linesBefore.begin());
  files.push_back(
      {std::move(name), std::move(text), std::move(lineStarts), firstLine, std::move(linesBefore)});
  return FileId(files.size() - 1);
}

unsigned Sources::line(Location location) const {
  if (!location)
    return 0;
  const File &source = files[location.file.index];
  size_t block = std::min<size_t>(location.offset, source.text.size()) / BlockBytes;
  auto starts = source.lineStarts.begin();
  auto next = std::upper_bound(starts + source.linesBefore[block],
                               starts + source.linesBefore[block + 1], location.offset);
  return source.firstLine + (next - starts - 1);
}

LineColumn Sources::lineColumn(Location location) const {
  if (!location)
    return {};
  unsigned number = line(location);
  const File &source = files[location.file.index];
  uint32_t start = source.lineStarts[number - source.firstLine];
  std::string_view before = text(location.file).substr(start, location.offset - start);
  auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
  unsigned characters = std::count_if(before.begin(), before.end(), startsCharacter);
  return {number, characters + 1};
}

Location Sources::lineRange(FileId file, unsigned line) const {
  const File &source = files[file.index];
  if (line < source.firstLine || line - source.firstLine >= source.lineStarts.size())
    return {file, static_cast<uint32_t>(source.text.size()), 0};
  std::string_view content = text(file).substr(source.lineStarts[line - source.firstLine]);
  content = content.substr(0, content.find('\n'));
  if (content.ends_with('\r'))
    content.remove_suffix(1);
  return locate(file, content);
}

Location Sources::locate(FileId file, std::string_view part) const {
  return {file, static_cast<uint32_t>(part.data() - text(file).data()),
          static_cast<uint32_t>(part.size())};
}

} // namespace ambit
