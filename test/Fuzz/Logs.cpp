// The target for recorded logs.
#include "Fuzz.h"

#include "Run/Logs/LogReader.h"

#include <fstream>

namespace ambit::fuzz {
namespace {

bool readLog(Trial &trial) {
  static const Vocabulary vocabulary(subject().model);
  OpaqueTable opaque(vocabulary, /*keepsValues=*/false);
  std::ifstream stream(trial.path, std::ios::binary);
  LogReader log(stream, vocabulary, opaque);
  int64_t time = 0;
  for (uint64_t position = 0; const LogEvent *event = log.at(position);
       log.dropBefore(++position)) {
    require(event->line != 0 && event->line <= log.linesRead(), "an event lies on a line");
    if (event->kind == LogEvent::Kind::Bad) {
      require(!log.at(position + 1), "a log ends at its first bad line");
      FileId line = trial.diags.sources.add(trial.path, *event->text);
      trial.diags.report(diag::BadLog, {line}, "{}", event->error);
      return false;
    }
    require(event->time >= time || event->kind == LogEvent::Kind::Reset, "time does not go back");
    time = event->time;
  }
  return true;
}

} // namespace

void addLogTarget(std::vector<Target> &targets) { targets.push_back({"logs", {".log"}, readLog}); }

} // namespace ambit::fuzz
