// The conversation with a program under test: requests, replies, and the time that they take.
#pragma once

#include "Run/Process.h"
#include "Run/Protocol.h"
#include "Support/Diagnostics.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

struct ConnectionOptions {
  std::vector<std::string> command;
  double timeoutSeconds = 5;
  /// For how long after each reply to ask for late outputs.
  uint64_t settleMs = 0;
  /// Present if the program's waits take real time.
  std::optional<uint64_t> toleranceMs;
  /// Shows the conversation, and the program's standard error.
  bool isVerbose = false;
};

class Connection {
public:
  Connection(ConnectionOptions options, const Budget &budget, Diagnostics &diags);

  const ConnectionOptions options;

  /// Adds the reply to `answer`, unless that has broken off. Starts the program if need be.
  void ask(llvm::StringRef request, Answer &answer, int64_t waitMs = 0);
  /// Adds the outputs that come late.
  void settle(Answer &answer);
  bool isRunning() const { return process.isRunning(); }
  /// The next request goes to a new process.
  void restart() { process.stop(/*isGentle=*/true); }

  /// The program's time in milliseconds: its waits and, on a real clock, all other time too.
  double clock() const { return programTime; }
  std::string takeErrors() { return process.takeErrors(); }

private:
  const Answer &interpret(llvm::StringRef line);
  Answer describe(Process::Event event) const;

  Diagnostics &diags;
  Process process;
  bool cannotStart = false;
  /// Programs repeat themselves, and parsing is the dearest part of a step.
  llvm::StringMap<Answer> known;
  double programTime = 0;
  Process::Clock::time_point lastReply = Process::Clock::now();
};

namespace diag {
inline constexpr DiagnosticKind CannotStart{"cannot-start"};
}

} // namespace ambit
