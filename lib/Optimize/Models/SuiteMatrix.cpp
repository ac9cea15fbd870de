#include "Optimize/Models/SuiteMatrix.h"

#include "IR/Calls.h"
#include "Parse/Parser.h"
#include "Search/Score.h"
#include "Support/SortUnique.h"

#include <cmath>

namespace ambit {
namespace {

IndexLists transitionsFired(const Model &model, llvm::ArrayRef<Run> runs) {
  IndexLists lists(model.transitions.size());
  for (const Run &run : runs) {
    Indices fired;
    for (size_t step = 0; step < run.size(); ++step)
      for (const Fact &fact : factsOf(run.facts(step), FactKind::Fired))
        fired.push_back(fact.id);
    lists.add(fired);
  }
  return lists;
}

/// `resetCost`, and for each step the `@cost`s of the transitions that it fires, or else 1.
double costOfSteps(const Model &model, const Run &run, double resetCost) {
  double total = resetCost;
  for (size_t step = 1; step < run.size(); ++step) {
    std::optional<double> stated;
    for (const Fact &fact : factsOf(run.facts(step), FactKind::Fired))
      if (std::optional<double> cost = model[fact.transition()].notes->cost)
        stated = stated.value_or(0) + *cost;
    total += stated.value_or(1);
  }
  return total;
}

std::vector<Cost> costsOf(Diagnostics &diags, const Model &model, llvm::ArrayRef<Run> runs,
                          const SuiteMatrixOptions &options) {
  constexpr double MaxCost = 1e9;
  bool countsSteps = options.countsSteps.value_or(
      llvm::any_of(model.transitions, [](auto &each) { return each.notes->cost.has_value(); }));
  std::vector<Cost> costs(runs.size());
  for (auto [run, stored] : llvm::zip(runs, costs)) {
    double cost = countsSteps ? costOfSteps(model, run, options.resetCost) : 1;
    if (cost > MaxCost) {
      diags.report(diag::TooLarge, {}, "a test costs more than 10^9; use a larger unit");
      break;
    }
    stored = std::llround(cost * UnitCost);
  }
  return costs;
}

/// For each list of transitions, the logarithm of the product of their probabilities. Those without
/// one share what the others from their state leave. Reports where that cannot add up to 1.
std::vector<double> logProbabilities(Diagnostics &diags, const Model &model,
                                     const IndexLists &transitions) {
  constexpr double Tolerance = 1e-6;
  struct Branching {
    double left = 1;
    unsigned unstated = 0;
    bool isReported = false;
  };
  IdVector<StateId, Branching> states(model.states.size());
  for (const Transition &transition : model.transitions) {
    states[transition.source].left -= transition.notes->probability.value_or(0);
    states[transition.source].unstated += !transition.notes->probability;
  }
  std::vector<double> logs;
  for (const Transition &transition : model.transitions) {
    Branching &state = states[transition.source];
    bool addsUp = state.unstated == 0 ? std::abs(state.left) <= Tolerance : state.left > Tolerance;
    if (transition.notes->probability == 0)
      diags.report(diag::BadValue, transition.location, "a probability of 0 cannot weigh a test");
    else if (!addsUp && !std::exchange(state.isReported, true))
      diags.report(diag::BadValue, transition.location,
                   "the probabilities from '{}' add up to {:.6g}{}", model[transition.source].name,
                   1 - state.left,
                   state.unstated == 0 ? ", not 1" : ", which leaves nothing for the others");
    logs.push_back(std::log(
        transition.notes->probability.value_or(state.left / std::max(state.unstated, 1U))));
  }
  std::vector<double> weights(transitions.size());
  for (uint32_t test : transitions.ids())
    for (uint32_t transition : transitions[test])
      weights[test] += logs[transition];
  return weights;
}

Relation outputFaults(const Model &model, const IndexLists &transitions,
                      llvm::ArrayRef<TransitionId> marked) {
  IdVector<TransitionId, uint8_t> hasOutput(model.transitions.size());
  IdVector<StateId, unsigned> outputs(model.states.size());
  for (TransitionId id : model.transitions.ids()) {
    walkStmtsThroughCalls(model, model[id].action, [&](const Stmt &stmt) {
      hasOutput[id] |= stmt.kind == StmtKind::Emit && model[stmt.event()].kind == EventKind::Output;
    });
    outputs[model[id].source] += hasOutput[id];
  }
  Printer printer(model);
  Relation faults;
  std::vector<std::optional<uint32_t>> faultOf(model.transitions.size());
  for (TransitionId id : model.transitions.ids())
    if ((hasOutput[id] && outputs[model[id].source] > 1) || llvm::is_contained(marked, id)) {
      faultOf[id.index] = faults.names.size();
      faults.names.push_back(printer.describe(id));
    }
  faults.ofTest = IndexLists(faults.names.size());
  for (uint32_t test : transitions.ids()) {
    Indices revealed;
    for (uint32_t transition : transitions[test])
      if (faultOf[transition])
        revealed.push_back(*faultOf[transition]);
    faults.ofTest.addSet(revealed);
  }
  return faults;
}

Relation mutantsKilled(const Sources &sources, llvm::ArrayRef<const Mutant *> mutants,
                       llvm::ArrayRef<Judgement> judgements, size_t tests) {
  Relation killed;
  std::vector<Indices> ofTest(tests);
  for (auto [mutant, judgement] : llvm::zip(mutants, judgements)) {
    for (uint32_t test : judgement.killedBy)
      ofTest[test].push_back(killed.names.size());
    if (judgement.fate == Fate::Killed || judgement.fate == Fate::Alive)
      killed.names.push_back(fmt::format("line {}#{}", sources.line(mutant->location), mutant->id));
  }
  for (const Indices &own : ofTest)
    killed.ofTest.addSet(own);
  killed.ofTest.raiseBound(killed.names.size());
  return killed;
}

/// The items of both, for the same tests.
Relation sideBySide(const Relation &left, const Relation &right) {
  Relation both{left.names};
  llvm::append_range(both.names, right.names);
  for (uint32_t test : left.ofTest.ids()) {
    Indices items = left.ofTest[test];
    for (uint32_t item : right.ofTest[test])
      items.push_back(left.names.size() + item);
    both.ofTest.addSet(items);
  }
  both.ofTest.raiseBound(both.names.size());
  return both;
}

} // namespace

Matrix makeSuiteMatrix(Objective &objective, llvm::ArrayRef<Run> runs, std::vector<std::string> ids,
                       const SuiteMatrixOptions &options, Diagnostics &diags) {
  const Model &model = objective.system().model();
  Matrix matrix;
  matrix.tests = std::move(ids);
  matrix.requirements = requirementsMet(objective, runs);
  matrix.isPartial = !objective.isFullyListed();
  matrix.sequences = transitionsFired(model, runs);
  if (options.hasWeights)
    matrix.logWeights = logProbabilities(diags, model, matrix.sequences);
  matrix.costs = costsOf(diags, model, runs, options);
  if (options.assumesOutputFaults || !options.marked.empty())
    matrix.faults = outputFaults(model, matrix.sequences, options.marked);
  return matrix;
}

void addMutants(Matrix &matrix, const Mutation &mutation, const Sources &sources,
                bool areRequirements) {
  Relation killed =
      mutantsKilled(sources, mutation.mutants, mutation.judgements, matrix.tests.size());
  if (areRequirements)
    matrix.requirements = sideBySide(matrix.requirements, killed);
  if (!matrix.mutants)
    matrix.mutants = std::move(killed);
}

Relation requirementsMet(Objective &objective, llvm::ArrayRef<Run> runs) {
  Relation relation;
  std::vector<Indices> lists(runs.size());
  for (Objective::Part &part : objective.parts()) {
    std::vector<std::vector<uint64_t>> metBy = objective.metBy(part, runs);
    // A criterion may have far more requirements than any suite meets.
    std::vector<uint64_t> met;
    for (const std::vector<uint64_t> &some : metBy)
      llvm::append_range(met, some);
    sortUnique(met);
    size_t first = relation.names.size();
    if (!met.empty())
      part.requirements->list([&](uint64_t index) { return llvm::binary_search(met, index); },
                              [&](uint64_t index, const Requirement &requirement) {
                                relation.names.push_back(requirement.text);
                                return index != met.back();
                              });
    relation.names.resize(first + met.size());
    for (auto [list, some] : llvm::zip(lists, metBy))
      for (uint64_t index : some)
        list.push_back(first + (llvm::lower_bound(met, index) - met.begin()));
  }
  relation.ofTest = IndexLists(relation.names.size());
  for (const Indices &list : lists)
    relation.ofTest.addSet(list);
  return relation;
}

Summary summariseSelection(Objective &objective, llvm::ArrayRef<Run> kept, double resetCost,
                           const Sources &sources) {
  Summary summary = summarise(objective, scoreAll(objective, kept), sources);
  summary.resetCost = resetCost;
  for (Summary::Stage &stage : summary.stages) {
    stage.tests = kept.size();
    stage.steps = totalLength(kept);
  }
  return summary;
}

std::vector<TransitionId> transitionsNamed(const Model &model, llvm::StringRef name) {
  std::vector<TransitionId> named;
  for (TransitionId id : model.transitions.ids()) {
    bool emits = false;
    walkStmtsThroughCalls(model, model[id].action, [&](const Stmt &stmt) {
      emits |= stmt.kind == StmtKind::Emit && model[stmt.event()].name == name;
    });
    if (emits || model[id].name() == name)
      named.push_back(id);
  }
  return named;
}

} // namespace ambit
