#include "Lsp/Rename.h"

#include "Lsp/References.h"
#include "Lsp/Symbols.h"
#include "Parse/Syntax/Reader.h"

#include <llvm/Support/Path.h>

namespace ambit::lsp {
namespace {

/// Where a span starts.
using Start = std::pair<std::string, size_t>;

[[noreturn]] void refuseRename(const Snapshot &snapshot, Location location, llvm::StringRef why) {
  std::string where;
  if (location) {
    const TextFile &file = snapshot.fileOf(location);
    where = fmt::format("{}:{}: ", llvm::sys::path::filename(file.path),
                        file.document->lineOf(snapshot.spanOf(location).offset) + 1);
  }
  throw Refusal{ErrorCode::RequestFailed, fmt::format("cannot rename: {}{}", where, why)};
}

bool isQuotation(llvm::StringRef text) {
  return text.size() >= 2 && text.front() == text.back() &&
         (text.front() == '"' || text.front() == '`');
}

/// What a token stands for.
std::string nameIn(llvm::StringRef spelling) {
  Diagnostics unused;
  return isQuotation(spelling) ? unquote(unused, {.spelling = spelling, .isDamaged = true})
                               : spelling.str();
}

/// After an error, the checker may not have reached some uses.
void requireAllResolved(const References &references, const Snapshot &snapshot) {
  if (!snapshot.file || (!snapshot.diags.hasErrors() && !snapshot.names().hasGaps))
    return;
  // A name may be known only where the file is imported.
  std::set<uint32_t> resolved;
  for (const auto &each : references.snapshots)
    for (const NameUse &use : each->names().uses())
      if (each->fileOf(use.location).key == snapshot.key)
        resolved.insert(use.location.offset);
  Diagnostics scratch;
  FileId copy = scratch.sources.add("", std::string(snapshot.diags.sources.text(snapshot.file)));
  for (const Lexeme &token : readTokens(scratch, copy)) {
    Location location{snapshot.file, token.location.offset, token.location.length};
    if (nameIn(token.spelling) == references.subject->name && !resolved.contains(location.offset) &&
        !snapshot.names().definitionAt(location))
      refuseRename(snapshot, location,
                   fmt::format("it is not known what '{}' means here; {}", references.subject->name,
                               snapshot.diags.hasErrors() ? "mend the errors first"
                                                          : "give the component an instance"));
  }
}

class Renaming {
public:
  Renaming(const References &references, Workspace before, const std::string &name)
      : workspace(std::move(before)) {
    std::string spelling = spellingOf(references.subject->kind, name);
    std::map<std::string, std::vector<Span>> byFile;
    for (const Span &span : references.all)
      byFile[span.key].push_back(span);
    for (const std::vector<Span> &spans : llvm::make_second_range(byFile))
      replace(references.fileOf(spans.front()), spans, spelling);
  }

  void verify(const Snapshot &before) const {
    Snapshot after(workspace, before.key);
    auto moved = [&](Location location) { return movedStart(before.spanOf(location)); };
    auto start = [&](Location location) {
      Span span = after.spanOf(location);
      return Start(span.key, span.offset);
    };
    std::set<Start> errors, definitions;
    for (const Diagnostic &error : before.diags.all())
      errors.insert(error.location ? moved(error.location) : Start());
    for (const Diagnostic &error : after.diags.all())
      if (!errors.contains(error.location ? start(error.location) : Start()))
        refuseRename(after, error.location, error.message);

    for (const Definition &each : after.names().definitions())
      definitions.insert(start(each.location));
    for (const Definition &each : before.names().definitions())
      if (!definitions.contains(moved(each.location)))
        refuseRename(before, each.location, "two things would have one name");

    std::map<std::pair<Start, Start>, Location> lost;
    std::set<Start> resolved;
    for (const NameUse &use : before.names().uses()) {
      lost[{moved(use.location), moved(use.definition)}] = use.location;
      resolved.insert(moved(use.location));
    }
    // The new name may be one that was unknown, but nothing else may change.
    for (const NameUse &use : after.names().uses())
      if (!lost.erase({start(use.location), start(use.definition)}) &&
          (resolved.contains(start(use.location)) || !before.diags.hasErrors()))
        refuseCapture(after, use.location);
    if (!lost.empty())
      refuseCapture(before, lost.begin()->second);
  }

  json::Object changes;

private:
  [[noreturn]] static void refuseCapture(const Snapshot &snapshot, Location name) {
    refuseRename(snapshot, name,
                 fmt::format("'{}' would mean something else here",
                             nameIn(snapshot.diags.sources.text(name))));
  }

  void replace(const TextFile &file, llvm::ArrayRef<Span> spans, llvm::StringRef spelling) {
    llvm::StringRef old = file.document->text();
    std::string text;
    json::Array edits;
    size_t passed = 0;
    for (const Span &span : spans) {
      text += (old.slice(passed, span.offset) + spelling).str();
      passed = span.offset + span.length;
      growth[{file.key, span.offset}] = static_cast<int64_t>(text.size() - passed);
      edits.push_back(file.document->edit(span.offset, span.length, spelling));
    }
    workspace.overlay(file, text + old.substr(passed).str());
    changes[file.uri] = std::move(edits);
  }

  Start movedStart(const Span &span) const {
    auto later = growth.lower_bound({span.key, span.offset});
    bool hasMoved = later != growth.begin() && std::prev(later)->first.first == span.key;
    return {span.key, span.offset + (hasMoved ? std::prev(later)->second : 0)};
  }

  Workspace workspace;
  /// For each edit, how far it and those before it move the rest of its file.
  std::map<Start, int64_t> growth;
};

} // namespace

json::Value rename(const Workspace &workspace, const std::string &key, size_t offset,
                   llvm::StringRef wanted) {
  References references(workspace, key, offset);
  const Snapshot &own = *references.snapshots.front();
  std::string name = nameIn(wanted.trim());
  if (!references.subject)
    refuseRename(own, {}, "nothing that the model declares is named here");
  if (name.empty())
    refuseRename(own, {}, "the new name is empty");
  for (const auto &snapshot : references.snapshots)
    requireAllResolved(references, *snapshot);
  Renaming renaming(references, workspace, name);
  for (const auto &snapshot : references.snapshots)
    renaming.verify(*snapshot);
  return json::Object{{"changes", std::move(renaming.changes)}};
}

} // namespace ambit::lsp
