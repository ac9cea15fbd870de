// One file and its imports, as the front end has read them at one time.
#pragma once

#include "Lsp/Workspace.h"
#include "Parse/Analysis.h"

namespace ambit::lsp {

/// Bytes of a document. Unlike a Location, it means the same in each snapshot.
struct Span {
  std::string key;
  size_t offset = 0, length = 0;

  auto operator<=>(const Span &) const = default;
};

/// Gives the front end files from the workspace, and turns its locations into the editor's.
class SourceSet {
public:
  /// Does what readText does.
  FileId read(const Workspace &workspace, llvm::StringRef path, Location requestedAt = {});

  /// The value of an option may be a source too, but no file.
  bool isInFile(Location location) const { return files.contains(location.file); }
  const TextFile &fileOf(Location location) const { return files[location.file].file; }
  /// Nowhere for the first file.
  Location importOf(FileId file) const { return files[file].importedAt; }
  /// Null if it has not been read.
  const TextFile *findFile(llvm::StringRef key) const;
  Span spanOf(Location location) const;
  json::Value range(Location location) const;
  /// With the URI.
  json::Value place(Location location) const;

  Diagnostics diags;

private:
  struct Entry {
    TextFile file;
    Location importedAt;
  };
  IdVector<FileId, Entry> files;
};

class Snapshot : public SourceSet {
public:
  Snapshot(const Workspace &workspace, std::string key,
           std::vector<std::string> *completions = nullptr);

  const NameIndex &names() const { return analysis.names; }
  /// The names of the models that the file itself declares.
  std::vector<std::string> modelNames() const;
  /// An empty location at this offset of the file's document.
  Location locate(size_t offset) const;

  struct Reference {
    Location location;
    llvm::SmallVector<const Definition *, 1> definitions;
  };
  /// The name that the cursor is in, or at the end of. Without definitions if there is none.
  Reference referenceAt(size_t offset) const;

  const std::string key;
  /// Absent if the file cannot be read.
  FileId file;
  Analysis analysis;
};

} // namespace ambit::lsp
