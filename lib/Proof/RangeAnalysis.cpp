#include "Proof/RangeAnalysis.h"

#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {
namespace {

/// With more parts than these, pairs of states are left out, and then all but the root's ranges.
constexpr size_t MaxPartsForPairs = 100, MaxPartsForStates = 180;
/// A part with no more values than this is widened by one value at a time.
constexpr Exact MaxExactValues = 16;
constexpr unsigned MaxWidenings = 6;

} // namespace

RangeAnalysis::RangeAnalysis(Induction &induction, Cone given,
                             llvm::ArrayRef<std::vector<int64_t>> samples)
    : cone(std::move(given)), induction(induction), relation(induction.relation),
      formulas(induction.formulas) {
  size_t size = cone.parts.count();
  for (size_t premise : cone.parts.set_bits()) {
    const StepRelation::Part &part = relation.parts[premise];
    if (!formulas[part.now].isTruth() || (size > MaxPartsForStates && part.state != RootState))
      continue;
    addBox(premise, true, size <= MaxPartsForPairs);
    if (!part.state && size <= MaxPartsForPairs)
      addBox(premise, false, true);
  }
  findThresholds();
  include(relation.valuesIn(nullptr), /*widens=*/false);
  for (const std::vector<int64_t> &sample : samples)
    include(sample, /*widens=*/false);
}

void RangeAnalysis::addBox(size_t premise, bool truth, bool relatesStates) {
  Box &box = boxes.emplace_back(Box{premise, truth});
  StateId own = relation.parts[premise].state;
  for (size_t part : cone.parts.set_bits())
    // The structure says all that there is to say about states in one region.
    if (StateId other = relation.parts[part].state;
        part != premise && (!other || (relatesStates && own &&
                                       areOrthogonal(relation.runner->machine.model, own, other))))
      box.bounds.push_back({part});
}

void RangeAnalysis::findThresholds() {
  FormulaList roots;
  for (size_t part : cone.parts.set_bits())
    roots.push_back(relation.parts[part].next);
  for (FormulaId id : formulas.closure(roots))
    if (std::optional<Exact> value = formulas.valueOf(id);
        value && ExactRange(-MaxBound, MaxBound).contains({*value, *value}))
      for (int64_t neighbour : {-1, 0, 1})
        thresholds.insert({int64_t(*value + neighbour), int64_t(neighbour - *value)});
}

Interval RangeAnalysis::widened(const Bounds &bounds, int64_t value) const {
  ExactRange all = formulas[relation.parts[bounds.part].now].range;
  auto [low, high] = bounds.values;
  if (all.size() <= MaxExactValues)
    return {std::min(low, value), std::max(high, value)};
  bool isPatient = bounds.widenings < MaxWidenings;
  if (value > high) {
    auto above = thresholds.lower_bound(value);
    high = isPatient && above != thresholds.end() ? std::min<Exact>(*above, all.high) : all.high;
  } else {
    auto above = thresholds.upper_bound(value);
    low = isPatient && above != thresholds.begin() ? std::max<Exact>(*--above, all.low) : all.low;
  }
  return {low, high};
}

void RangeAnalysis::include(llvm::ArrayRef<int64_t> values, bool widens) {
  for (Box &box : boxes) {
    if (values[box.premise] != box.truth)
      continue;
    induction.solver.spend(box.bounds.size() / 16);
    bool isFirst = std::exchange(box.isEmpty, false);
    for (Bounds &bounds : box.bounds) {
      int64_t value = values[bounds.part];
      if (!isFirst && bounds.values.contains(value))
        continue;
      bounds.values = isFirst  ? Interval{value, value}
                      : widens ? widened(bounds, value)
                               : Interval{std::min(bounds.values.low, value),
                                          std::max(bounds.values.high, value)};
      bounds.widenings += widens;
      box.before = {};
    }
    if (isFirst)
      box.before = {};
  }
}

void RangeAnalysis::addLemmas(const Box &box, FormulaList &found) const {
  FormulaId premise = formulas.equal(relation.parts[box.premise].now, box.truth);
  auto add = [&](FormulaId bound) {
    if (bound != Always)
      found.push_back(formulas.implies(premise, bound));
  };
  if (box.isEmpty)
    return add(Never);
  for (const auto &[part, values, widenings] : box.bounds) {
    FormulaId variable = relation.parts[part].now;
    if (values.size() == 1) {
      add(formulas.equal(variable, values.low));
      continue;
    }
    add(formulas.atMost(formulas.number(values.low), variable));
    add(formulas.atMost(variable, formulas.number(values.high)));
  }
}

FormulaList RangeAnalysis::lemmas() const {
  FormulaList found;
  for (const Box &box : boxes)
    addLemmas(box, found);
  return found;
}

bool RangeAnalysis::run() {
  FormulaSolver &solver = induction.solver;
  // The solver keeps the ranges that have been given up, and they slow it down.
  constexpr unsigned QueriesBetweenResets = 32;
  for (unsigned query = 0;; ++query) {
    if (query % QueriesBetweenResets == 0) {
      solver.reset();
      for (FormulaId truth : induction.step(cone))
        solver.require(truth);
    }
    FormulaList assumed;
    FormulaId staysInside = Always;
    for (Box &box : boxes) {
      if (!box.before) {
        FormulaList own;
        addLemmas(box, own);
        box.before = formulas.all(own);
        box.after = induction.afterStep(box.before);
      }
      assumed.push_back(box.before);
      staysInside = formulas.both(staysInside, box.after);
    }
    assumed.push_back(formulas.negation(staysInside));
    if (FormulaSolver::Answer answer = solver.check(assumed);
        answer != FormulaSolver::Answer::Possible)
      return answer == FormulaSolver::Answer::Impossible;
    std::vector<int64_t> values(relation.parts.size());
    for (size_t part : cone.parts.set_bits())
      values[part] = solver.valueOf(induction.after(part));
    include(values, /*widens=*/true);
  }
}

} // namespace ambit
