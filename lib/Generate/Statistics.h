// What happened in simulated runs: step by step, and in total. The runs need the `exits` and
// `guards` probes.
#pragma once

#include "IR/Printer.h"
#include "Semantics/Run.h"

namespace ambit {

class Statistics {
public:
  explicit Statistics(TransitionSystem &system);

  /// Takes in one step. Step 0 starts a new run.
  void add(const Run &run, size_t step);

  /// The step that was added last: its events, the states left and entered, and each variable with
  /// its mean so far.
  void printStep(llvm::raw_ostream &out, const Run &run, size_t step) const;

  void printText(llvm::raw_ostream &out) const;
  /// `limits` are those that cut the simulation short.
  void printJson(llvm::raw_ostream &out, llvm::ArrayRef<std::string> limits = {}) const;

private:
  struct StateCounts {
    uint64_t activeSteps = 0;
    /// Unbroken stretches of activeSteps.
    uint64_t stays = 0;
    bool isActive = false;

    double meanStay() const { return stays == 0 ? 0 : static_cast<double>(activeSteps) / stays; }
  };
  struct TransitionCounts {
    uint64_t evaluated = 0;
    uint64_t fired = 0;

    double ratio() const { return evaluated == 0 ? 0 : static_cast<double>(fired) / evaluated; }
  };

  double perStep(double total) const { return steps == 0 ? 0 : total / steps; }
  std::string namesIn(Facts facts, FactKind kind) const;

  TransitionSystem &system;
  const Model &model;
  Printer printer;
  uint64_t steps = 0;
  IdVector<StateId, StateCounts> states;
  std::vector<StateId> active;
  IdVector<EventId, uint64_t> stepsWithEvent;
  IdVector<TransitionId, TransitionCounts> transitions;
  /// Of each number, over the configurations after the steps.
  std::map<std::string, double> sums;
};

} // namespace ambit
