// The man page and shell completion. Like help, both are made from the table of commands.
#pragma once

#include "Driver/Command.h"

namespace ambit {

void printManPage(llvm::raw_ostream &out);

struct Shell {
  std::string_view name;
  void (*printCompletion)(llvm::raw_ostream &);
};

llvm::ArrayRef<Shell> allShells();

} // namespace ambit
