#include "Driver/Commands.h"

namespace ambit {

llvm::ArrayRef<Command> allCommands() {
  static const std::vector<Command> commands = {
      // clang-format off
      checkCommand(),
      exploreCommand(),
      requirementsCommand(),
      generateCommand(),
      simulateCommand(),
      coverageCommand(),
      mutateCommand(),
      diffCommand(),
      reduceCommand(),
      selectCommand(),
      prioritizeCommand(),
      compareCommand(),
      randomLtsCommand(),
      convertCommand(),
      formatCommand(),
      runProgramCommand(),
      validateCommand(),
      reportCommand(),
      optCommand(),
      lspCommand(),
      // clang-format on
  };
  return commands;
}

} // namespace ambit
