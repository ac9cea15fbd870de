// The JSON-lines protocol between Ambit and a program under test.
#pragma once

#include "Run/Process.h"
#include "Suite/Vocabulary.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

/// How a step can fail. From Timeout on, the program is of no more use and is stopped.
enum class Symptom {
  WrongOutput,
  EarlyOutput,
  WrongState,
  Error,
  Timeout,
  Crash,
  Closed,
  Flood,
  BadReply
};

std::string_view symptomName(Symptom symptom);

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

/// Each request is one line.
namespace request {
std::string reset(llvm::ArrayRef<std::string> conditions);
/// With no `inputs`, it asks for a step without any if `reacts`, and otherwise only for outputs.
std::string input(const Messages &inputs, const std::vector<NamedValue> &sensors = {},
                  llvm::ArrayRef<std::string> conditions = {}, bool reacts = false);
std::string wait(int64_t milliseconds);
} // namespace request

/// What the program has said in answer to one or more requests.
struct Answer {
  Messages outputs;
  std::optional<StateNames> states;
  /// Why the answer broke off, if it did.
  std::optional<Symptom> symptom;
  std::string problem;
  /// The run was interrupted, or the program could not be started.
  bool isCancelled = false;

  bool isWhole() const { return !symptom && !isCancelled; }
};

class Connection {
public:
  Connection(ConnectionOptions options, const Vocabulary &vocabulary, const Budget &budget,
             Diagnostics &diags);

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

  const Vocabulary &vocabulary;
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
