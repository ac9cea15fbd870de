#include "Driver/Commands.h"

namespace ambit {

llvm::ArrayRef<Command> allCommands() {
  static const std::vector<Command> commands = {
      reduceCommand(),  selectCommand(),  prioritizeCommand(),
      compareCommand(), convertCommand(), optCommand(),
  };
  return commands;
}

} // namespace ambit
