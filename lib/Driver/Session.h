// A model that has been loaded, with the options and limits for running it.
#pragma once

#include "Driver/Command.h"
#include "Semantics/Modules/HarnessBuilder.h"
#include "Semantics/TransitionSystem.h"

namespace ambit {

class Graph;

namespace option {
extern const Option QueueBound, InstanceBound, Timed, TimeStep, MergeDead, Components;
}

/// A command's `own` options, and those that Session reads.
std::vector<const Option *> withSessionOptions(std::vector<const Option *> own);

struct Session {
  /// Null after an error.
  static std::unique_ptr<Session> open(Invocation &invocation, Purview purview = Purview::Border);

  Session(Invocation &invocation, Model model);

  std::unique_ptr<TransitionSystem> makeSystem(Probes probes = {}) const;
  /// The states that `--components` names. Absent after an error.
  std::optional<std::vector<StateId>> components() const;
  /// Reports the run-time errors that a search met. If it `leftQuestionsOpen`, says why.
  ExitStatus conclude(const Graph &graph, bool leftQuestionsOpen) const;

  Invocation &invocation;
  const Arguments &args;
  Diagnostics &diags;
  Model model;
  Budget budget;
  SystemOptions options;
};

} // namespace ambit
