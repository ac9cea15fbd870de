// Proves goals of a system of modules infeasible by listing slices of it, the smallest first.
#pragma once

#include "IR/Slice.h"
#include "Search/Engine.h"

namespace ambit {

class SlicingEngine final : public Engine {
public:
  SlicingEngine(const Graph &graph, const Goals &goals) : graph(graph), goals(goals) {}

  bool canGoOn() const override;
  Work solve(Ledger &ledger, Work share) override;
  std::string explain(uint32_t goal) override { return reasons[goal]; }

private:
  struct Candidate {
    SliceData data;
    unsigned attempts = 0;
    bool isDone = false;
  };

  void listCandidates(const Ledger &ledger);
  Work attempt(Candidate &candidate, Ledger &ledger);
  void refuteUnseen(const Graph &whole, const SliceData &data, Ledger &ledger);

  const Graph &graph;
  const Goals &goals;
  std::optional<std::vector<Candidate>> candidates;
  std::map<uint32_t, std::string> reasons;
  Work usedInVain = 0;
};

} // namespace ambit
