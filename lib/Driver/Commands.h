// The subcommands. Each is defined in its own file under Commands/.
#pragma once

#include "Driver/Command.h"

namespace ambit {

struct Model;

Command checkCommand();
Command exploreCommand();
Command requirementsCommand();
Command generateCommand();
Command simulateCommand();
Command coverageCommand();
Command mutateCommand();
Command diffCommand();
Command reduceCommand();
Command selectCommand();
Command prioritizeCommand();
Command compareCommand();
Command convertCommand();
Command formatCommand();
Command runProgramCommand();
Command validateCommand();
Command reportCommand();
Command optCommand();
Command randomLtsCommand();
Command lspCommand();

/// Reports all that `check` would about the model, and writes no result.
void reportFindings(Invocation &invocation, Model model);

} // namespace ambit
