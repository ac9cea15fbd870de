#include "Parse/Imports.h"

#include "Parse/Definitions.h"
#include "Parse/Syntax/Reader.h"

#include <llvm/Support/Path.h>

namespace ambit {

ImportResolver::ImportResolver(Diagnostics &diags, FileId main, ast::File &root, ImportReader read,
                               NameIndex *index)
    : diags(diags), root(root), read(read), index(index) {
  open.push_back({canonicalPath(diags.sources.name(main)), {}});
}

void ImportResolver::gather(const ast::Scope &scope, InScope &into) {
  for (const ast::Name &import : scope.imports)
    root.isAbandoned |= !follow(import, into);
  for (const ast::Declaration &declaration : scope.declarations)
    into.declarations.push_back(&declaration);
  for (const ast::Component &component : scope.components)
    into.components.push_back(&component);
}

bool ImportResolver::follow(const ast::Name &import, InScope &into) {
  llvm::SmallString<128> path;
  if (llvm::sys::path::is_relative(import.text))
    path = llvm::sys::path::parent_path(diags.sources.name(import.location.file));
  llvm::sys::path::append(path, import.text == "-" ? "./-" : import.text);
  std::string key = canonicalPath(path);
  auto cycle = llvm::find_if(open, [&](const OpenFile &each) { return each.identity == key; });
  if (cycle != open.end()) {
    Diagnostic &error =
        diags.report(diag::Cycle, import.location, "'{}' imports itself", import.text);
    for (const OpenFile &link : llvm::make_range(cycle + 1, open.end()))
      error.note(link.importedBy.location, "through this import");
    return true;
  }
  if (open.size() > MaxNesting) {
    diags.report(diag::TooLarge, import.location, "imports nest deeper than the limit of {}",
                 MaxNesting);
    return false;
  }
  if (!into.imported.insert(key).second)
    return true;
  if (!syntax.contains(key)) {
    FileId source = read(diags, path, import.location);
    if (!source)
      return false;
    syntax.emplace(key, readSyntax(diags, source));
    if (index)
      addDefinitions(diags.sources, syntax.at(key), *index);
  }
  const ast::File &file = syntax.at(key);
  for (llvm::StringRef name : file.damaged.keys())
    root.damaged.insert(name);
  open.push_back({key, import});
  gather(file, into);
  open.pop_back();
  return !file.isAbandoned;
}

} // namespace ambit
