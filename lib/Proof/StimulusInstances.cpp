#include "Proof/StimulusInstances.h"

namespace ambit {
namespace {

constexpr size_t MaxStoredValues = 4;

bool mayStandFor(const StepRelation &relation, const StepRelation::Part &part, FormulaId variable) {
  if (variable == relation.stimulus.wait)
    return part.isTimer;
  return part.type &&
         relation.formulas[variable].range.contains(relation.formulas[part.now].range) &&
         llvm::any_of(relation.stimulus.inputs, [&](const SymbolicSignal &input) {
           return llvm::is_contained(input.arguments, variable);
         });
}

} // namespace

FormulaList holdsByStimulus(const StepRelation &relation, FormulaSolver &solver, FormulaId truth,
                            const Solution &solution) {
  Formulas &formulas = relation.formulas;
  solver.spend((MaxStoredValues + 1) * formulas.closure(truth).size());
  FormulaList instances;
  for (size_t stored = 0; stored <= MaxStoredValues; ++stored) {
    auto replace = [&](FormulaId variable) {
      if (relation.partOf(variable))
        return variable;
      size_t seen = 0;
      for (const StepRelation::Part &part : relation.parts)
        if (solution.at(part.now) == solution.at(variable) &&
            mayStandFor(relation, part, variable) && ++seen == stored)
          return variable != relation.stimulus.wait
                     ? part.now
                     : formulas.choice(formulas.equal(part.now, Never), Always, part.now);
      return formulas.number(solution.at(variable));
    };
    instances.push_back(formulas.substitute(truth, replace).front());
  }
  return instances;
}

} // namespace ambit
