// Checks a model's syntax tree and makes the IR of it, which is valid only if nothing was reported.
#pragma once

#include "Parse/Ast.h"
#include "Parse/Parser.h"

namespace ambit {

Model lowerLts(Diagnostics &diags, const ast::Model &syntax, const llvm::StringSet<> &damaged);

/// `declarations` are all those in scope: the model's own, its file's, and imported ones.
Model lowerStatechart(Diagnostics &diags, const ast::Model &syntax,
                      llvm::ArrayRef<const ast::Declaration *> declarations,
                      const llvm::StringSet<> &damaged);

// What the notations share.

void reportDuplicate(Diagnostics &diags, llvm::StringRef noun, const ast::Name &name,
                     Location earlier);

/// Names that must differ from each other.
class UniqueNames {
public:
  UniqueNames(Diagnostics &diags, llvm::StringRef noun) : diags(diags), noun(noun) {}

  /// Reports the name if it is taken. An absent name is always free.
  bool claim(const ast::Name &name);

private:
  Diagnostics &diags;
  llvm::StringRef noun;
  llvm::StringMap<Location> taken;
};

void annotate(Diagnostics &diags, Transition &transition,
              llvm::ArrayRef<ast::Annotation> annotations);

/// Comes last, since a purpose may name any event.
void addPurposes(Diagnostics &diags, Model &model, llvm::ArrayRef<ast::Purpose> purposes,
                 const llvm::StringSet<> &damaged);

} // namespace ambit
