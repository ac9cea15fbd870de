// The subcommands. Each is defined in its own file under Commands/.
#pragma once

#include "Driver/Command.h"

namespace ambit {

Command convertCommand();
Command optCommand();
Command reduceCommand();
Command selectCommand();
Command prioritizeCommand();
Command compareCommand();

} // namespace ambit
