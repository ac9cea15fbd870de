// Finds the runs that need exact values or times in several steps, by bounded model checking. It
// sets out from the start, and from where guided search has come nearest to each goal.
#pragma once

#include "Search/Engine.h"
#include "Search/SymbolicModel.h"

namespace ambit {

struct SolvedStep;

class BoundedEngine final : public Engine {
public:
  /// `nearestRun` gives the best run so far for an open goal, if there is one.
  BoundedEngine(SymbolicModel &symbolic, Goals &goals,
                std::function<std::optional<Run>(uint32_t goal)> nearestRun)
      : symbolic(symbolic), goals(goals), nearestRun(std::move(nearestRun)), reached(goals.size()) {
  }

  bool canGoOn() const override;
  Work solve(Ledger &ledger, Work share) override;
  std::vector<Run> witnesses(const llvm::BitVector &wanted) const override;

  const llvm::BitVector &found() const { return reached; }

private:
  /// What a last step is to show. Once a run has shown it, it is not tried again.
  FormulaList targetsOf(const Ledger &ledger);
  /// Empty for the start.
  Run nextBeginning(const Ledger &ledger);
  /// Continues the run on the model itself, and enters what each outcome of the last step meets.
  void replay(Run run, llvm::ArrayRef<SolvedStep> steps, Ledger &ledger);
  void enter(const Run &run, Ledger &ledger);

  SymbolicModel &symbolic;
  Goals &goals;
  std::function<std::optional<Run>(uint32_t)> nearestRun;
  llvm::BitVector reached;
  std::vector<Run> runs;
  std::map<uint32_t, size_t> runOfGoal;
  std::set<FormulaId> tried;
  unsigned attempts = 0;
  bool isDone = false;
  Work usedInVain = 0;
};

} // namespace ambit
