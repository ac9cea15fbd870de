#include "Lsp/Workspace.h"

#include "Support/Files.h"
#include "Support/Uri.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ambit::lsp {
namespace {

namespace fs = llvm::sys::fs;

/// A longer file could not be read again at each key.
constexpr size_t MaxDocumentBytes = 16 << 20;
constexpr size_t MaxFolderEntries = 500'000;

void addModelFiles(const std::string &folder, std::set<std::string> &paths, size_t &entries) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       entry != end && !error; entry.increment(error)) {
    if (++entries > MaxFolderEntries)
      throw Refusal{ErrorCode::RequestFailed,
                    fmt::format("the workspace has more than {} files to search for imports; open "
                                "a smaller folder",
                                MaxFolderEntries)};
    llvm::StringRef name = llvm::sys::path::filename(entry->path());
    if (entry->type() != fs::file_type::directory_file) {
      if (name.ends_with_insensitive(".amb"))
        paths.insert(entry->path());
    } else if (!name.starts_with(".") && name != "node_modules") {
      addModelFiles(entry->path(), paths, entries);
    }
  }
}

} // namespace

std::string keyOfUri(llvm::StringRef uri) {
  std::optional<std::string> path = pathOfUri(uri);
  return path ? canonicalPath(*path) : uri.str();
}

std::optional<TextFile> Workspace::read(Diagnostics &diags, llvm::StringRef path,
                                        Location requestedAt) const {
  auto tooLarge = [&] {
    diags.report(diag::TooLarge, requestedAt, "'{}' is larger than an editor's limit of {} MiB",
                 path, MaxDocumentBytes >> 20);
    return std::nullopt;
  };
  std::string key = buffers.contains(path.str()) ? path.str() : canonicalPath(path);
  if (auto buffer = buffers.find(key); buffer != buffers.end())
    return buffer->second.document->text().size() > MaxDocumentBytes
               ? tooLarge()
               : std::optional(buffer->second);
  fs::file_status status;
  // A pipe or a device may never end, and may be the editor's own messages.
  if (!fs::status(path, status) && !fs::is_regular_file(status)) {
    diags.report(diag::CannotRead, requestedAt, "cannot read '{}': it is not a regular file", path);
    return std::nullopt;
  }
  if (status.getSize() > MaxDocumentBytes)
    return tooLarge();
  std::optional<std::string> bytes = readBytes(diags, path, requestedAt);
  if (!bytes)
    return std::nullopt;
  // An editor that opens the file does not count its mark.
  if (bytes->starts_with(ByteOrderMark))
    bytes->erase(0, ByteOrderMark.size());
  return TextFile{key, uriOf(key), path.str(), std::make_shared<Document>(std::move(*bytes))};
}

void Workspace::overlay(TextFile file, std::string text) {
  file.document = std::make_shared<Document>(std::move(text));
  buffers[file.key] = file;
}

std::set<std::string> Workspace::filesAround(llvm::StringRef path) const {
  std::set<std::string> paths, searched = folders;
  auto holdsIt = [&](const std::string &folder) { return path.starts_with(folder + "/"); };
  if (llvm::sys::path::is_absolute(path) && llvm::none_of(folders, holdsIt))
    searched.insert(llvm::sys::path::parent_path(path).str());
  size_t entries = 0;
  for (const std::string &folder : searched)
    addModelFiles(folder, paths, entries);
  for (const std::string &key : llvm::make_first_range(buffers))
    paths.insert(key);
  return paths;
}

} // namespace ambit::lsp
