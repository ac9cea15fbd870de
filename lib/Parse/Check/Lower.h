// Checks a model's syntax tree and makes the IR of it, which is valid only if nothing was reported.
#pragma once

#include "Parse/Check/Dialect.h"
#include "Parse/NameIndex.h"
#include "Parse/Parser.h"

namespace ambit {

// With an `index`, these also say what each name means, in components without instances too.

Model lowerLts(Diagnostics &diags, const ast::Model &syntax, const llvm::StringSet<> &damaged,
               NameIndex *index);

/// `declarations` and `components` are all those in scope: its own, its file's, and imported ones.
/// The states and declarations are taken out of `syntax`, so that their memory serves again.
Model lowerStatechart(Diagnostics &diags, ast::Model &syntax,
                      llvm::ArrayRef<const ast::Declaration *> declarations,
                      const llvm::StringSet<> &damaged,
                      llvm::ArrayRef<const ast::Component *> components = {},
                      NameIndex *index = nullptr);

/// `declarations` are those in scope at the top of the system.
Model lowerSystem(Diagnostics &diags, const ast::Model &syntax,
                  llvm::ArrayRef<const ast::Declaration *> declarations,
                  const llvm::StringSet<> &damaged, const Dialect &dialect,
                  NameIndex *index = nullptr);

// What the notations share.

inline std::vector<const ast::Declaration *> addressesOf(llvm::ArrayRef<ast::Declaration> list) {
  auto addresses = llvm::make_pointer_range(list);
  return {addresses.begin(), addresses.end()};
}

void reportDuplicate(Diagnostics &diags, llvm::StringRef noun, const ast::Name &name,
                     Location earlier);

/// Names that must differ from each other.
class UniqueNames {
public:
  UniqueNames(Diagnostics &diags, llvm::StringRef noun, const Dialect &dialect = AmbitDialect)
      : diags(diags), noun(noun), dialect(dialect) {}

  /// Reports the name if it is taken. An absent name is always free.
  bool claim(const ast::Name &name);

private:
  Diagnostics &diags;
  llvm::StringRef noun;
  const Dialect &dialect;
  llvm::StringMap<Location> taken;
};

void annotate(Diagnostics &diags, Transition &transition,
              llvm::ArrayRef<ast::Annotation> annotations);

/// The tags of what takes no other annotation. `owner` names it in messages.
std::vector<std::string> requirementsOf(Diagnostics &diags,
                                        llvm::ArrayRef<ast::Annotation> annotations,
                                        llvm::StringRef owner);

/// Comes last, since a purpose may name any event.
void addPurposes(Diagnostics &diags, Model &model, llvm::ArrayRef<ast::Purpose> purposes,
                 const llvm::StringSet<> &damaged, NameIndex *index);

} // namespace ambit
