// Follows a file's imports.
#pragma once

#include "Parse/NameIndex.h"
#include "Parse/Parser.h"

#include <map>

namespace ambit {

/// The declarations and components that a model can use: imported ones, its file's, and its own.
struct InScope {
  std::vector<const ast::Declaration *> declarations;
  std::vector<const ast::Component *> components;
  /// The files that they come from, which add nothing if they are imported again.
  llvm::StringSet<> imported;
};

/// Reads each file once, however many models and files import it.
class ImportResolver {
public:
  /// `root` takes on the damage of what it imports, and is abandoned if that cannot be read.
  /// An `index` receives what the imported files define.
  ImportResolver(Diagnostics &diags, FileId main, ast::File &root, ImportReader read,
                 NameIndex *index = nullptr);

  /// Adds what the scope imports, and then what it declares.
  void gather(const ast::Scope &scope, InScope &into);

private:
  struct OpenFile {
    std::string identity;
    ast::Name importedBy;
  };

  bool follow(const ast::Name &import, InScope &into);

  Diagnostics &diags;
  ast::File &root;
  ImportReader read;
  NameIndex *index;
  std::map<std::string, ast::File> syntax;
  std::vector<OpenFile> open;
};

} // namespace ambit
