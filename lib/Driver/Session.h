// A model that has been loaded, with the options and limits for running it.
#pragma once

#include "Driver/Command.h"
#include "Search/SearchOptions.h"
#include "Semantics/Modules/HarnessBuilder.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class Graph;
class Run;

namespace option {
extern const Option QueueBound, InstanceBound, Timed, TimeStep, MergeDead, Components, Engines,
    Explain;
}

/// A command's `own` options, and those that Session reads.
std::vector<const Option *> withSessionOptions(std::vector<const Option *> own);

struct Session {
  /// Null after an error.
  static std::unique_ptr<Session> open(Invocation &invocation, Purview purview = Purview::Border);
  static std::unique_ptr<Session> open(Invocation &invocation, Model model,
                                       Purview purview = Purview::Border);

  Session(Invocation &invocation, Model model);

  std::unique_ptr<TransitionSystem> makeSystem(Probes probes = {}) const;
  /// The states that `--components` names. Absent after an error.
  std::optional<std::vector<StateId>> components() const;
  /// Reports the run-time errors that a search met. If it `leftQuestionsOpen`, says why.
  /// `faults` and `limits` are those that the graph does not tell.
  ExitStatus conclude(const Graph &graph, bool leftQuestionsOpen, llvm::ArrayRef<Run> faults = {},
                      llvm::ArrayRef<std::string> limits = {}) const;
  SearchOptions searchOptions() const;

  Invocation &invocation;
  const Arguments &args;
  Diagnostics &diags;
  Model model;
  Budget budget;
  SystemOptions options;
};

} // namespace ambit
