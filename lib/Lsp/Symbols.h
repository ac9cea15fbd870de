// Describes definitions: in the outline, and under the cursor.
#pragma once

#include "Lsp/Snapshot.h"

namespace ambit::lsp {

struct KindInfo {
  std::string_view noun;
  /// The protocol's SymbolKind, or 0 for what the outline leaves out.
  int symbolKind;
  /// The protocol's CompletionItemKind.
  int completionKind;
};
KindInfo infoOf(NameKind kind);

/// How a name of this kind is written, in quotes if it needs them.
std::string spellingOf(NameKind kind, llvm::StringRef name);

/// A tree, or for an editor that has none a list.
json::Value outline(const Snapshot &snapshot, bool isNested);

json::Value hover(const Snapshot &snapshot, size_t offset, bool isMarkdown);

} // namespace ambit::lsp
