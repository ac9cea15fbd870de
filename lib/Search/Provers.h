// Engines that find no runs, and only prove that there are none.
#pragma once

#include "Explore/UntimedGraph.h"
#include "Search/Engine.h"

namespace ambit {

/// Refutes goals whose guards can hold in no configuration at all.
class GuardProver final : public Engine {
public:
  GuardProver(const Graph &graph, const Goals &goals) : graph(graph), goals(goals) {}

  bool canGoOn() const override { return !isDone; }
  /// Each call gives a guard four times the work of the last.
  Work solve(Ledger &ledger, Work share) override;

private:
  const Graph &graph;
  const Goals &goals;
  bool isDone = false;
  unsigned attempts = 0;
};

/// Where a graph lacks only some orders of deadlines, refutes what cannot happen in any order.
class UntimedProver final : public Engine {
public:
  UntimedProver(const Graph &timed, Goals &goals) : timed(timed), goals(goals) {}

  bool canGoOn() const override;
  Work solve(Ledger &ledger, Work share) override;

  /// Null unless it has been made and is complete.
  const Graph *graph() { return untimed ? untimed->get() : nullptr; }

private:
  const Graph &timed;
  Goals &goals;
  std::optional<UntimedGraph> untimed;
};

} // namespace ambit
