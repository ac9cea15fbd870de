#include "Lsp/References.h"

namespace ambit::lsp {

References::References(const Workspace &workspace, const std::string &key, size_t offset) {
  const Snapshot &own = *snapshots.emplace_back(std::make_unique<Snapshot>(workspace, key));
  for (const Definition *definition : own.referenceAt(offset).definitions) {
    subject = definition;
    definitions.insert(own.spanOf(definition->location));
  }
  all = definitions;
  std::set<std::string> searched;
  for (bool isGrowing = subject != nullptr; std::exchange(isGrowing, false);) {
    for (const auto &snapshot : snapshots)
      isGrowing |= follow(*snapshot);
    for (const std::string &shared : sharedFiles())
      if (subject->kind != NameKind::Local && searched.insert(shared).second) {
        addImporters(workspace, shared);
        isGrowing = true;
      }
  }
}

bool References::follow(const Snapshot &snapshot) {
  size_t before = all.size() + definitions.size();
  for (const NameUse &use : snapshot.names().uses()) {
    Span name = snapshot.spanOf(use.location), definition = snapshot.spanOf(use.definition);
    if (all.contains(name) || all.contains(definition)) {
      all.insert({name, definition});
      definitions.insert(definition);
    }
  }
  return all.size() + definitions.size() > before;
}

std::set<std::string> References::sharedFiles() const {
  std::set<Span> models;
  for (const auto &snapshot : snapshots)
    for (const Definition &each : snapshot->names().definitions())
      if (each.kind == NameKind::Model)
        models.insert(snapshot->spanOf(each.extent));
  std::set<std::string> keys;
  for (const Span &span : all)
    if (llvm::none_of(models, [&](const Span &model) {
          return model.key == span.key && model.offset <= span.offset &&
                 span.offset < model.offset + model.length;
        }))
      keys.insert(span.key);
  return keys;
}

void References::addImporters(const Workspace &workspace, const std::string &key) {
  std::set<std::string> paths = workspace.filesAround(key);
  paths.insert(key);
  for (const std::string &path : paths) {
    Diagnostics unreadable;
    std::optional<TextFile> file = workspace.read(unreadable, path, {});
    if (!file || (file->key != key && !file->document->text().contains("import")) ||
        llvm::any_of(snapshots, [&](const auto &each) { return each->key == file->key; }))
      continue;
    if (auto snapshot = std::make_unique<Snapshot>(workspace, file->key); snapshot->findFile(key))
      snapshots.push_back(std::move(snapshot));
  }
}

const TextFile &References::fileOf(const Span &span) const {
  for (const auto &snapshot : snapshots)
    if (const TextFile *file = snapshot->findFile(span.key))
      return *file;
  llvm_unreachable("each span comes from a snapshot");
}

json::Value References::places(bool includesDefinitions) const {
  json::Array found;
  for (const Span &span : all)
    if (const TextFile &file = fileOf(span); includesDefinitions || !definitions.contains(span))
      found.push_back(json::Object{{"uri", textValue(file.uri)},
                                   {"range", file.document->range(span.offset, span.length)}});
  return found;
}

} // namespace ambit::lsp
