#include "Proof/Unrolling.h"

namespace ambit {
namespace {

constexpr size_t MaxUnrolledSteps = 200;
constexpr Work SubstitutionWork = 10;

/// The variables of one step, and what each part is after it.
struct Frame {
  std::map<FormulaId, FormulaId> unknowns;
  FormulaList targets, after;
};

SolvedRun readRun(const StepRelation &relation, FormulaSolver &solver, llvm::ArrayRef<Frame> frames,
                  llvm::ArrayRef<FormulaId> targets) {
  Formulas &formulas = relation.formulas;
  auto solved = [&](FormulaId variable) { return formulas.number(solver.valueOf(variable)); };
  SolvedRun run;
  for (const Frame &frame : frames) {
    SolvedStep &step = run.steps.emplace_back();
    step.stimulus = relation.stimulusWith([&](FormulaId variable) {
      auto own = frame.unknowns.find(variable);
      return solved(own == frame.unknowns.end() ? variable : own->second);
    });
    for (FormulaId value : formulas.substitute(frame.after, solved))
      step.values.push_back(*formulas.valueOf(value));
  }
  for (auto [target, truth] :
       llvm::zip(targets, formulas.substitute(frames.back().targets, solved)))
    if (truth == Always)
      run.shown.push_back(target);
  return run;
}

} // namespace

SolvedRun solveForRun(const StepRelation &relation, FormulaSolver &solver, Config source,
                      llvm::ArrayRef<FormulaId> targets) {
  Formulas &formulas = relation.formulas;
  FormulaList roots = {relation.isLegal, relation.succeeds()}, before;
  llvm::append_range(roots, targets);
  for (auto [part, value] : llvm::zip_equal(relation.parts, relation.valuesIn(source))) {
    roots.push_back(part.next);
    before.push_back(formulas.number(value));
  }
  Work stepWork = SubstitutionWork * formulas.closure(roots).size();

  solver.reset();
  std::vector<Frame> frames;
  while (frames.size() < MaxUnrolledSteps && !solver.mustStop()) {
    Frame &frame = frames.emplace_back();
    solver.spend(stepWork);
    FormulaList own = formulas.substitute(roots, [&](FormulaId variable) {
      std::optional<size_t> part = relation.partOf(variable);
      return part ? before[*part]
                  : frame.unknowns[variable] = formulas.freshVariable(formulas[variable].range);
    });
    FormulaId isLegal = own[0], succeeds = own[1];
    frame.targets = llvm::ArrayRef(own).slice(2, targets.size());
    frame.after = llvm::ArrayRef(own).take_back(before.size());
    FormulaId isWanted = formulas.any(frame.targets);
    // It follows from the steps before, but saves the solver from finding that out.
    solver.require(isLegal);
    FormulaSolver::Answer answer =
        isWanted == Never ? FormulaSolver::Answer::Impossible : solver.check(isWanted);
    if (answer == FormulaSolver::Answer::Possible)
      return readRun(relation, solver, frames, targets);
    if (answer == FormulaSolver::Answer::Unknown)
      break;
    solver.require(succeeds);
    for (auto [variable, value] : llvm::zip_equal(before, frame.after)) {
      if (value == variable)
        continue;
      variable = formulas.freshVariable(formulas[value].range);
      solver.require(formulas.equal(variable, value));
    }
  }
  return {};
}

} // namespace ambit
