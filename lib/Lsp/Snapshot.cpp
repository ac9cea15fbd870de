#include "Lsp/Snapshot.h"

namespace ambit::lsp {

FileId SourceSet::read(const Workspace &workspace, llvm::StringRef path, Location requestedAt) {
  std::optional<TextFile> found = workspace.read(diags, path, requestedAt);
  if (!found)
    return {};
  files.add({*found, requestedAt});
  return addText(diags, found->path, found->document->text().str());
}

const TextFile *SourceSet::findFile(llvm::StringRef key) const {
  auto found = llvm::find_if(files, [&](const Entry &each) { return each.file.key == key; });
  return found == files.end() ? nullptr : &found->file;
}

Span SourceSet::spanOf(Location location) const {
  const TextFile &file = fileOf(location);
  return {file.key, file.document->markLength() + location.offset, location.length};
}

json::Value SourceSet::range(Location location) const {
  const Document &document = *fileOf(location).document;
  return document.range(document.markLength() + location.offset, location.length);
}

json::Value SourceSet::place(Location location) const {
  return json::Object{{"uri", textValue(fileOf(location).uri)}, {"range", range(location)}};
}

Snapshot::Snapshot(const Workspace &workspace, std::string key,
                   std::vector<std::string> *completions)
    : key(std::move(key)) {
  diags.completions = completions;
  file = read(workspace, this->key);
  if (file)
    analysis = analyse(diags, file, [&](Diagnostics &, llvm::StringRef path, Location at) {
      return read(workspace, path, at);
    });
}

std::vector<std::string> Snapshot::modelNames() const {
  std::vector<std::string> models;
  for (const Definition &each : names().definitions())
    if (each.kind == NameKind::Model && each.location.file == file)
      models.push_back(each.name);
  return models;
}

Location Snapshot::locate(size_t offset) const {
  size_t mark = file ? fileOf({file}).document->markLength() : 0;
  return {file, static_cast<uint32_t>(offset - std::min(offset, mark))};
}

Snapshot::Reference Snapshot::referenceAt(size_t offset) const {
  Location cursor = locate(offset);
  Reference best;
  auto consider = [&](Location name, const Definition *definition) {
    if (name.file != cursor.file || cursor.offset < name.offset ||
        cursor.offset > name.offset + name.length || name.offset < best.location.offset ||
        !definition || definition->name.empty())
      return;
    if (name.offset > best.location.offset)
      best.definitions.clear();
    best.location = name;
    best.definitions.push_back(definition);
  };
  for (const Definition &definition : names().definitions())
    consider(definition.location, &definition);
  for (const NameUse &use : names().uses())
    consider(use.location, names().definitionAt(use.definition));
  return best;
}

} // namespace ambit::lsp
