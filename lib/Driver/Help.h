// Help text, made from the table of commands.
#pragma once

#include "Driver/Command.h"

namespace ambit {

/// The command's own options and then the common ones. A command may redefine a common option, to
/// change its default or its help.
std::vector<const Option *> optionsOf(const Command &command);

void printOverview(llvm::raw_ostream &out);
void printHelp(llvm::raw_ostream &out, const Command &command);

} // namespace ambit
