// The only file that knows CBC.
#include "Optimize/Cover/Searches.h"

#include <CbcEventHandler.hpp>
#include <CbcModel.hpp>
#include <CglGomory.hpp>
#include <ClpEventHandler.hpp>
#include <OsiClpSolverInterface.hpp>

#include <mutex>

namespace ambit::cover {
namespace {

/// CBC's own limit counts processor time and is looked at only between nodes. This one is asked
/// after every pivot.
struct PivotAllowance {
  const Budget &budget;
  int64_t pivots;
  /// A relaxation that was cut short may pass for infeasible, so nothing is proved after that.
  bool cutShort = false;
};

class PivotWatch : public ClpEventHandler {
public:
  explicit PivotWatch(PivotAllowance &allowance) : allowance(&allowance) {}

  int event(Event what) override {
    constexpr int Stop = 0;
    constexpr int CarryOn = -1;
    if (what != endOfIteration)
      return CarryOn;
    --allowance->pivots;
    allowance->cutShort |= allowance->budget.exhausted();
    return allowance->cutShort ? Stop : CarryOn;
  }
  ClpEventHandler *clone() const override { return new PivotWatch(*this); }

private:
  PivotAllowance *allowance;
};

class NodeWatch : public CbcEventHandler {
public:
  explicit NodeWatch(PivotAllowance &allowance) : allowance(&allowance) {}

  using CbcEventHandler::event;
  CbcAction event(CbcEvent what) override {
    constexpr int PivotsPerNode = 10;
    if (what != node)
      return noAction;
    allowance->pivots -= PivotsPerNode;
    return allowance->pivots < 0 || allowance->budget.exhausted() ? stop : noAction;
  }
  CbcEventHandler *clone() const override { return new NodeWatch(*this); }

private:
  PivotAllowance *allowance;
};

void loadProblem(OsiClpSolverInterface &solver, const Problem &problem) {
  std::vector<CoinBigIndex> starts = {0};
  std::vector<int> rows;
  for (uint32_t set : problem.sets.ids()) {
    llvm::append_range(rows, problem.sets[set]);
    starts.push_back(rows.size());
  }
  std::vector<double> ones(rows.size(), 1);
  std::vector<double> costs(problem.costs.begin(), problem.costs.end());
  solver.loadProblem(problem.sets.size(), problem.elements(), starts.data(), rows.data(),
                     ones.data(), nullptr, ones.data(), costs.data(), ones.data(), nullptr);
  for (uint32_t set : problem.sets.ids())
    solver.setInteger(set);
  solver.messageHandler()->setLogLevel(0);
}

/// Floating-point tolerances decide what CBC calls a solution, so it is checked here.
std::optional<Indices> coverFrom(const Problem &problem, const double *values, Cost cutoff) {
  Indices cover;
  for (uint32_t set : problem.sets.ids())
    if (values[set] > 0.5)
      cover.push_back(set);
  bool valid = problem.costOf(cover) < cutoff && problem.without(cover).elements() == 0;
  return valid ? std::optional(cover) : std::nullopt;
}

} // namespace

Proof branchAndCut(const Problem &problem, Cost cutoff, Effort effort, const Budget &budget) {
  // Beyond this, a difference of one in the cost is lost in CBC's tolerances.
  constexpr Cost MaxExactCost = 1'000'000'000;
  Effort perPivot = 4000 + problem.sets.entries() + 100 * problem.elements();
  PivotAllowance allowance{budget, effort / perPivot};
  if (allowance.pivots < 4 * int64_t{problem.elements()} || budget.exhausted())
    return {};

  // CBC keeps state in globals.
  static std::mutex oneAtATime;
  std::lock_guard lock(oneAtATime);
  OsiClpSolverInterface solver;
  loadProblem(solver, problem);
  PivotWatch pivotWatch(allowance);
  solver.getModelPtr()->passInEventHandler(&pivotWatch);
  CbcModel model(solver);
  model.setLogLevel(0);
  NodeWatch nodeWatch(allowance);
  model.passInEventHandler(&nodeWatch);
  // Neither can a round of cuts be stopped, so only problems where it is quick get any.
  constexpr size_t MaxEntriesForCuts = 15'000;
  CglGomory gomory;
  if (problem.sets.entries() <= MaxEntriesForCuts)
    model.addCutGenerator(&gomory, /*howOften=*/-99, "Gomory");
  model.setMaximumCutPassesAtRoot(3);
  // Strong branching pivots without telling the watch, for seconds on a large problem.
  model.setNumberStrong(0);
  model.setNumberBeforeTrust(0);
  model.setCutoff(cutoff - 0.9);
  model.setCutoffIncrement(0.9);
  model.branchAndBound();

  Proof proof;
  if (const double *values = model.bestSolution()) {
    proof.cover = coverFrom(problem, values, cutoff);
    if (!proof.cover)
      return {};
  }
  if (allowance.cutShort || model.isAbandoned() || cutoff > MaxExactCost)
    return proof;
  proof.lowerBound = proof.cover ? problem.costOf(*proof.cover) : cutoff;
  if (model.status() != 0) {
    double open = std::ceil(model.getBestPossibleObjValue() - 0.1);
    proof.lowerBound = std::clamp<double>(open, 0, proof.lowerBound - 1);
  }
  return proof;
}

} // namespace ambit::cover
