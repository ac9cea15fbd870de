// One run of a model: what a test is made from, and what it becomes when it is replayed.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

/// Step 0 starts the model. The facts live in the label table of the system that made them.
class Run {
public:
  explicit Run(unsigned words) : words(words) {}
  Run(const Graph &graph, const Path &path) : words(graph.system().words()) {
    for (const Arc &arc : path)
      add(graph.facts(arc), graph.config(arc.target));
  }

  void add(Facts step, Config target) {
    steps.push_back(step);
    targets.insert(targets.end(), target, target + words);
  }
  void truncate(size_t size) {
    steps.resize(size);
    targets.resize(size * words);
  }

  size_t size() const { return steps.size(); }
  /// Without the start.
  size_t length() const { return steps.size() - 1; }
  Facts facts(size_t step) const { return steps[step]; }
  Config target(size_t step) const { return &targets[step * words]; }
  Config end() const { return target(steps.size() - 1); }

private:
  size_t words;
  std::vector<Facts> steps;
  std::vector<Word> targets;
};

} // namespace ambit
