// Looks ahead in a log for the outputs of a step.
#pragma once

#include "Run/Logs/LogReader.h"

namespace ambit {

class ReplyFinder {
public:
  /// Where and when the outputs may be.
  struct Scope {
    uint64_t from;
    /// The last times for the first output, and for the others.
    int64_t firstBy, allBy;
    /// Whether later inputs may have been logged before them.
    bool passesInputs;
  };

  struct Match {
    /// What the log has for each fact of the reply, as far as it goes.
    FactList seen;
    llvm::SmallVector<uint64_t, 2> positions;
    /// The log ends while there is still time for some. Their arguments are Unchecked in `seen`.
    bool isCutOff = false;
    /// The position of the first event that shows one of them to be missing.
    std::optional<uint64_t> contradiction;
  };

  ReplyFinder(const Model &model, LogReader &log) : model(model), log(log) {}

  /// Each output is the next one at its port that is not `claimed`. Arguments are not compared.
  Match find(Facts reply, const Scope &scope, llvm::ArrayRef<uint64_t> claimed);

private:
  const Model &model;
  LogReader &log;
};

} // namespace ambit
