// The subcommands. Each is defined in its own file under Commands/.
#pragma once

#include "Driver/Command.h"

namespace ambit {

Command checkCommand();
Command exploreCommand();
Command requirementsCommand();
Command generateCommand();
Command simulateCommand();
Command coverageCommand();
Command mutateCommand();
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

} // namespace ambit
