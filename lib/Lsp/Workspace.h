// The editor's buffers, and the files around them.
#pragma once

#include "Lsp/Document.h"

#include <map>
#include <memory>
#include <set>

namespace ambit::lsp {

/// The same for a buffer and for each import that leads to it. One that is no file has its URI.
std::string keyOfUri(llvm::StringRef uri);

struct TextFile {
  std::string key;
  /// As the editor spells it, if it has the file open.
  std::string uri;
  /// Imports are relative to this.
  std::string path;
  std::shared_ptr<const Document> document;
  /// Of a buffer.
  std::optional<int64_t> version;
};

/// It is cheap to copy, so a change can be tried on a copy.
class Workspace {
public:
  /// Its buffer, or else what is on disk. A failure is reported at `requestedAt`.
  std::optional<TextFile> read(Diagnostics &diags, llvm::StringRef path,
                               Location requestedAt) const;
  /// From now on the file has this text.
  void overlay(TextFile file, std::string text);
  /// The paths of the buffers, and of the `.amb` files below the folders. If `path` is in none of
  /// those, its own folder counts too.
  std::set<std::string> filesAround(llvm::StringRef path) const;

  /// By their keys.
  std::map<std::string, TextFile> buffers;
  /// Canonical paths.
  std::set<std::string> folders;
};

} // namespace ambit::lsp
