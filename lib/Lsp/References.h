// Finds all the places that name one thing, in every file that can.
#pragma once

#include "Lsp/Snapshot.h"

namespace ambit::lsp {

/// Where one name in the text means several definitions, those count as one thing.
class References {
public:
  /// Reads the files anew, since those that are not open may have changed.
  References(const Workspace &workspace, const std::string &key, size_t offset);

  const TextFile &fileOf(const Span &span) const;
  json::Value places(bool includesDefinitions) const;

  /// Null if no name is there.
  const Definition *subject = nullptr;
  std::set<Span> definitions;
  /// The definitions too.
  std::set<Span> all;
  /// Of each file that has a place, or imports one that other files can name.
  std::vector<std::unique_ptr<const Snapshot>> snapshots;

private:
  /// Says whether it found more.
  bool follow(const Snapshot &snapshot);
  /// The keys of the files that have a place outside their models.
  std::set<std::string> sharedFiles() const;
  void addImporters(const Workspace &workspace, const std::string &key);
};

} // namespace ambit::lsp
