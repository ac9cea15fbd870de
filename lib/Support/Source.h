// The text of every file that a run has read, and positions in it.
#pragma once

#include "Support/Id.h"

#include <deque>
#include <string>
#include <string_view>

namespace ambit {

using FileId = Id<struct FileTag>;

/// A range of bytes in a file. The default location is nowhere, and tests false.
struct Location {
  FileId file;
  uint32_t offset = 0;
  uint32_t length = 0;

  explicit operator bool() const { return static_cast<bool>(file); }
  /// From the start of this range to the end of `last`.
  Location through(Location last) const {
    return {file, offset, last.offset + last.length - offset};
  }
};

/// Both count from 1; a column counts characters, not bytes. Nowhere is line 0.
struct LineColumn {
  unsigned line = 0;
  unsigned column = 0;
};

class Sources {
public:
  /// `text` may be a part of a file that is too long to hold.
  FileId add(std::string name, std::string text, unsigned firstLine = 1);

  const std::string &name(FileId file) const { return files[file.index].name; }
  /// Stays valid as long as this object, and is followed by a NUL.
  std::string_view text(FileId file) const { return files[file.index].text; }
  std::string_view text(Location range) const {
    return text(range.file).substr(range.offset, range.length);
  }
  IdRange<FileId> ids() const { return {0, static_cast<uint32_t>(files.size())}; }

  unsigned line(Location location) const;
  LineColumn lineColumn(Location location) const;
  /// The whole of a line without its ending; past the last line, the end of the file.
  Location lineRange(FileId file, unsigned line) const;
  /// The position of `part`, which is a view into text(file).
  Location locate(FileId file, std::string_view part) const;

private:
  struct File {
    std::string name;
    std::string text;
    std::vector<uint32_t> lineStarts;
    unsigned firstLine;
    /// For each block of the text, and one past the last: how many lines start before it.
    std::vector<uint32_t> linesBefore;
  };
  static constexpr size_t BlockBytes = 256;

  std::deque<File> files;
};

} // namespace ambit
