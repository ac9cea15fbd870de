#include "Generate/KnownSteps.h"

namespace ambit {

KnownSteps::KnownSteps(TransitionSystem &whole, llvm::ArrayRef<Run> runs)
    : TransitionSystem(whole.model(), whole.options()), whole(whole), configs(whole.words()) {
  configWords = whole.words();
  views = {&whole.inspector(), &whole.projector()};
  std::set<std::tuple<NodeId, LabelId, NodeId>> seen;
  for (const Run &run : runs) {
    NodeId from;
    for (size_t step = 0; step < run.size(); ++step) {
      Arc arc{configs.insert(run.target(step)).first, table.intern(run.facts(step))};
      arcsFrom.resize(configs.size());
      originals.resize(table.size());
      originals[arc.label] = run.facts(step);
      if (seen.emplace(from, arc.label, arc.target).second)
        (from ? arcsFrom[from] : starts).push_back(arc);
      from = arc.target;
    }
  }
}

void KnownSteps::addAll(const Arcs &arcs, Steps &steps) const {
  for (const Arc &arc : arcs)
    steps.add(arc.label, configs[arc.target]);
}

void KnownSteps::successors(Config config, Steps &steps) {
  addAll(arcsFrom[configs.find(config)], steps);
}

void KnownSteps::step(Config config, Facts stimulus, Steps &steps, Trace *) {
  for (const Arc &arc : arcsFrom[configs.find(config)])
    if (stimulusOf(table[arc.label]) == stimulus)
      steps.add(arc.label, configs[arc.target]);
}

Run KnownSteps::originalOf(const Graph &graph, const Path &path) const {
  Run run(words());
  for (const Arc &arc : path)
    run.add(originals[arc.label], graph.config(arc.target));
  return run;
}

} // namespace ambit
