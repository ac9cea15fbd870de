// Shows a run as a message sequence chart.
#pragma once

#include "Semantics/Run.h"

#include <llvm/Support/raw_ostream.h>

namespace ambit {

/// A system has a line for each instance that takes part. Any other model has one for itself, and
/// one for its environment.
class SequenceChart {
public:
  SequenceChart(const Model &model, const Run &run);

  void writeText(llvm::raw_ostream &out) const;
  void writeMermaid(llvm::raw_ostream &out, llvm::StringRef title) const;

private:
  struct Row {
    enum class Kind { Action, Message, LostMessage };
    Kind kind;
    size_t from, to;
    std::string text;
  };

  void addStep(const Model &model, Facts step, bool isStart);
  size_t lineOf(const std::string &name);

  std::vector<std::string> lines;
  std::vector<Row> rows;
};

} // namespace ambit
