// Knowledge, with a run of the model that explains each of its configurations.
#pragma once

#include "Observe/Knowledge.h"

namespace ambit {

class History {
public:
  explicit History(unsigned words) : words(words) {}

  const Knowledge &knowledge() const { return known; }
  /// Goes on from the responses that are left in `forecast`. There must be one, and the first
  /// becomes the best explanation.
  void advance(const Forecast &forecast);
  /// Goes back to before the first reset.
  void clear();

  /// The best explanation of all replies since the reset.
  Run run() const;
  /// Its size, with the start.
  size_t size() const { return ends.empty() ? 0 : nodes[ends.front()].size; }
  /// The steps that the last turn added to it.
  llvm::ArrayRef<RunStep> latestSteps() const { return llvm::ArrayRef(all).slice(latest, added); }
  /// Whether the last turn refuted the explanation that was best before it, so that the steps
  /// before the latest ones have changed too.
  bool wasRevised() const { return isRevised; }

  /// The steps of all explanations, as a tree. Each comes after the one that it follows.
  llvm::ArrayRef<RunStep> steps() const { return all; }
  std::optional<size_t> previous(size_t step) const;
  /// The last step of the best explanation.
  std::optional<size_t> head() const {
    return ends.empty() ? std::nullopt : std::optional(ends.front());
  }

private:
  struct Node {
    size_t previous = 0;
    /// Of the run that ends with this step.
    size_t size = 0;
  };

  unsigned words;
  Knowledge known;
  std::vector<RunStep> all;
  std::vector<Node> nodes;
  /// For each configuration of the knowledge, the step that leads to it.
  llvm::SmallVector<size_t, 4> ends;
  size_t latest = 0, added = 0;
  bool isRevised = false;
};

} // namespace ambit
