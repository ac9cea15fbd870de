#include "Driver/Commands.h"
#include "Driver/Session.h"
#include "IR/Verifier.h"
#include "Lsp/Server.h"
#include "Support/Watchdog.h"

namespace ambit {
namespace {

const Option saveLimitOption{"save-limit", OptionKind::Number, "SECONDS",
                             "Time for the check of each model on saving", "3"};
const Option stdioOption{"stdio", OptionKind::Flag, "", "Changes nothing; some editors pass it"};

ExitStatus runLanguageServer(Invocation &invocation) {
  const Arguments &args = invocation.args;
  double seconds = args.number(saveLimitOption);
  auto check = [&](Diagnostics &diags, Model model) {
    Budget budget({.seconds = seconds, .timeOption = "--save-limit"});
    Invocation part{invocation.command, args, diags, invocation.format, &budget};
    startWatchdog(part.limits(), static_cast<int>(ExitStatus::Undecided));
    if (verify(diags, model, "the amb reader"))
      reportFindings(part, std::move(model));
  };
  return lsp::serve(std::string(programVersion()), {check, seconds}) ? ExitStatus::Done
                                                                     : ExitStatus::Finding;
}

} // namespace

Command lspCommand() {
  return {.name = "lsp",
          .summary = "Serve an editor on standard input and output",
          .formats = {{"json"}},
          .options = {&saveLimitOption, &stdioOption, &option::QueueBound, &option::InstanceBound,
                      &option::Timed},
          .run = runLanguageServer,
          .hasWatchdog = false};
}

} // namespace ambit
