// A text as an editor sees it: lines end in LF, CRLF or CR, and columns count UTF-16 code units.
#pragma once

#include "Lsp/Messages.h"

namespace ambit::lsp {

class Document {
public:
  explicit Document(std::string text);

  llvm::StringRef text() const { return bytes; }
  /// The bytes of its byte-order mark, which the front end does not see.
  size_t markLength() const;

  /// Of the protocol's position at `path`. One past the end of its line or of the text is that end.
  size_t offsetAt(const json::Value &value, llvm::StringRef path) const;
  json::Value range(size_t offset, size_t length) const;
  /// From 0.
  size_t lineOf(size_t offset) const;
  /// Without its ending.
  llvm::StringRef line(size_t number) const;

  /// After one of the `contentChanges` of a notification.
  Document changedBy(const json::Value &change) const;
  json::Value edit(size_t offset, size_t length, llvm::StringRef replacement) const;
  /// Edits that turn it into `other`, and leave the lines alone that both begin and end with.
  json::Array editsTo(llvm::StringRef other) const;

private:
  json::Value position(size_t offset) const;

  std::string bytes;
  std::vector<size_t> lineStarts = {0};
  /// For the start of each block of bytes, so that a long line is not counted again and again.
  std::vector<size_t> unitsBefore;
};

} // namespace ambit::lsp
