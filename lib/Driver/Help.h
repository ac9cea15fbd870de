// Help text, made from the table of commands.
#pragma once

#include "Driver/Command.h"

namespace ambit {

/// The command's own options and then the common ones. A command may redefine a common option, to
/// change its default or its help.
std::vector<const Option *> optionsOf(const Command &command);

/// `-o, --output FILE`
std::string synopsis(const Option &option);
/// With the default, if there is one.
std::string helpText(const Option &option);
/// Empty unless the option takes one of some names.
std::vector<std::string> valuesOf(const Command &command, const Option &option);

void printOverview(llvm::raw_ostream &out);
void printHelp(llvm::raw_ostream &out, const Command &command);

} // namespace ambit
