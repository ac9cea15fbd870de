// Reads a log of JSON lines as a stream of events, and holds only those that are still wanted.
#pragma once

#include "Suite/OpaqueTable.h"

#include <istream>

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind BadLog{"bad-log"};
}

/// What one line says.
struct LogEntry {
  int64_t time = 0;
  bool isReset = false;
  /// Its `set`, its inputs and its outputs, which happen in that order.
  TestStep step;
};

/// Splits a stream into lines, and parses them.
class LogLines {
public:
  static constexpr size_t MaxLineBytes = 1 << 20;

  explicit LogLines(std::istream &stream) : stream(stream), buffer(MaxLineBytes + 1) {}

  /// Skips blank lines. Absent at the end, and at a bad line, which sets `error`.
  std::optional<LogEntry> next();

  /// Of the last line that was read.
  uint64_t number = 0;
  llvm::StringRef text;
  std::string error;

private:
  std::optional<LogEntry> parse();
  std::nullopt_t refuse(std::string why);

  std::istream &stream;
  std::vector<char> buffer;
  int64_t lastTime = 0;
};

struct LogEvent {
  /// `Time` is a line with nothing else. The log ends with a `Bad` line.
  enum class Kind { Time, Reset, Set, Input, Output, Bad };

  Kind kind;
  int64_t time;
  uint64_t line;
  std::shared_ptr<const std::string> text;
  /// Sensors, inputs that are simultaneous, or one output. Empty for an output that the model
  /// lacks.
  FactList facts;
  /// Of an Output.
  Message output;
  /// Of a Bad line.
  std::string error;
};

class LogReader {
public:
  LogReader(std::istream &stream, const Vocabulary &vocabulary, OpaqueTable &opaque)
      : lines(stream), vocabulary(vocabulary), opaque(opaque) {}

  /// Events count from 0. Null past the end. It reads no further than a reset until that is
  /// dropped, since a reset ends the life of opaque values.
  const LogEvent *at(uint64_t position);
  /// Forgets the events before this one.
  void dropBefore(uint64_t position);
  uint64_t linesRead() const { return lines.number; }

private:
  void readLine();
  /// Says what does not fit the model.
  std::optional<Vocabulary::Misfit> add(const LogEntry &entry, const LogEvent &line);

  LogLines lines;
  const Vocabulary &vocabulary;
  OpaqueTable &opaque;
  std::deque<LogEvent> events;
  uint64_t first = 0;
  bool hasEnded = false;
};

} // namespace ambit
