// A program that is spoken to in lines, and that leaves nothing behind when it is stopped.
#pragma once

#include "Support/Budget.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <sys/types.h>

namespace ambit {

class Process {
public:
  using Clock = std::chrono::steady_clock;
  static constexpr size_t MaxLineBytes = 1 << 20;

  /// Any wait ends early once `budget` is exhausted.
  Process(std::vector<std::string> command, const Budget &budget, bool showsErrors);
  Process(const Process &) = delete;
  ~Process() { stop(/*isGentle=*/true); }

  bool isRunning() const { return pid != 0; }
  std::error_code start();
  /// Ends the program and all that it started. If `isGentle`, it first gets the end of its input
  /// and a moment to finish.
  void stop(bool isGentle);

  enum class Event { Line, Timeout, Ended, ClosedInput, ClosedOutput, LongLine, Cancelled };
  /// Sends `request`, and waits for a line that is not blank.
  Event exchange(llvm::StringRef request, Clock::time_point deadline);
  /// Valid until the next exchange.
  llvm::StringRef line() const { return llvm::StringRef(received).slice(lineStart, lineEnd); }
  /// What has arrived after that line.
  llvm::StringRef surplus() const { return llvm::StringRef(received).substr(lineEnd).trim(); }
  /// After Event::Ended: "exited with status 3", or "was killed by signal 11 (...)".
  const std::string &ending() const { return howItEnded; }

  /// The end of what the program has written to its standard error since the last call.
  std::string takeErrors();

private:
  bool findLine();
  void readErrors();
  /// Gives the program until `deadline` to end, and keeps its pipes empty meanwhile.
  bool awaitEnd(Clock::time_point deadline);
  bool hasEnded();
  Event endedOr(Event otherwise);
  void killStrays();

  std::vector<std::string> command;
  const Budget &budget;
  bool showsErrors;
  /// Ambit's children from before, which a shell can hand down by `exec`.
  std::vector<pid_t> inherited;

  pid_t pid = 0;
  int input = -1, output = -1, errors = -1;
  std::string received, errorTail, howItEnded;
  size_t lineStart = 0, lineEnd = 0;
};

} // namespace ambit
