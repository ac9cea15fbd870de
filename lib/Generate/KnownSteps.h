// A system that has only the steps of some runs, so that tours can be planned over them.
#pragma once

#include "Explore/Graph.h"

namespace ambit {

class KnownSteps final : public TransitionSystem {
public:
  /// The runs are of `whole`.
  KnownSteps(TransitionSystem &whole, llvm::ArrayRef<Run> runs);

  /// The run of the whole system that a path in the graph of this one stands for.
  Run originalOf(const Graph &graph, const Path &path) const;

  void start(Steps &steps) override { addAll(starts, steps); }
  void successors(Config config, Steps &steps) override;
  void step(Config config, Facts stimulus, Steps &steps, Trace *) override;

  Evaluation evaluate(ExprId condition, Config config) override {
    return whole.evaluate(condition, config);
  }

private:
  using Arcs = llvm::SmallVector<Arc, 1>;

  void addAll(const Arcs &arcs, Steps &steps) const;

  TransitionSystem &whole;
  ConfigTable configs;
  Arcs starts;
  IdVector<NodeId, Arcs> arcsFrom;
  /// The facts of each label in the table of the whole system, which outlasts this one.
  IdVector<LabelId, Facts> originals;
};

} // namespace ambit
