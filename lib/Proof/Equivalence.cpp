#include "Proof/Equivalence.h"

namespace ambit {
namespace {

/// Whether the outputs that occur differ in number, order, event or argument.
FormulaId outputsDiffer(Formulas &formulas, llvm::ArrayRef<SymbolicSignal> own,
                        llvm::ArrayRef<SymbolicSignal> other) {
  auto areSame = [](const SymbolicSignal &a, const SymbolicSignal &b) {
    return a.occurs == b.occurs && a.event == b.event && a.arguments == b.arguments;
  };
  while (!own.empty() && !other.empty() && areSame(own.front(), other.front()))
    own = own.drop_front(), other = other.drop_front();
  while (!own.empty() && !other.empty() && areSame(own.back(), other.back()))
    own = own.drop_back(), other = other.drop_back();

  // The two differ somewhere, so one place, which the solver chooses, stands for all.
  FormulaId place = formulas.freshVariable({0, std::max(own.size(), other.size())});
  size_t width = 0;
  for (const SymbolicSignal &output : llvm::concat<const SymbolicSignal>(own, other))
    width = std::max(width, output.arguments.size());
  auto outputAtPlace = [&](llvm::ArrayRef<SymbolicSignal> outputs) {
    FormulaList found(width + 1, Never);
    FormulaId position = Never;
    for (const auto &[occurs, event, arguments] : outputs) {
      FormulaId isThere = formulas.both(occurs, formulas.equal(position, place));
      for (auto [slot, argument] : llvm::zip(found, arguments))
        slot = formulas.choice(isThere, argument, slot);
      found.back() = formulas.choice(isThere, formulas.number(event.index + 1), found.back());
      position = formulas.sum(position, occurs);
    }
    return found;
  };
  FormulaId agree = Always;
  for (FormulaList expected = outputAtPlace(own);
       auto [a, b] : llvm::zip_equal(expected, outputAtPlace(other)))
    agree = formulas.both(agree, formulas.equal(a, b));
  return formulas.negation(agree);
}

/// Whether a step, from one configuration and with the same choices, tells the two apart.
FormulaId differ(const StepRelation &own, const StepRelation &other, FormulaSolver &solver,
                 bool seesStates) {
  Formulas &formulas = own.formulas;
  FormulaList seen = {other.succeeds()};
  for (const SymbolicSignal &output : other.outputs) {
    seen.push_back(output.occurs);
    llvm::append_range(seen, output.arguments);
  }
  for (const StepRelation::Part &part : other.parts)
    if (part.state && seesStates)
      seen.push_back(part.now);
  FormulaList differences = {formulas.negation(other.succeeds()),
                             outputsDiffer(formulas, own.outputs, other.outputs)};
  Induction mutant(other, solver);
  for (Cone cone = mutant.coneOf(seen); size_t index : cone.parts.set_bits()) {
    const StepRelation::Part &part = other.parts[index];
    std::optional<size_t> twin = own.partOf(part.now);
    differences.push_back(twin ? formulas.negation(formulas.equal(own.parts[*twin].next, part.next))
                               : Always);
  }
  // A choice that only the mutant can make may be a reply that the model never gives.
  FormulaId choosesMore = formulas.butNot(other.choicesFit, own.choicesFit);
  return formulas.either(formulas.both(own.succeeds(), formulas.any(differences)),
                         formulas.both(own.stimulusFits, choosesMore));
}

} // namespace

bool provesEquivalent(const Model &model, const Model &mutant, const SystemOptions &options,
                      bool seesStates, Work work) {
  Formulas formulas;
  std::unique_ptr<FormulaSolver> solver = makeFormulaSolver(formulas, options.budget);
  solver->workLimit = work;
  std::unique_ptr<StepRelation> own = encodeSteps(model, options, {}, formulas, *solver);
  SystemOptions ofMutant = options;
  ofMutant.ignoresAssumptions = true;
  std::unique_ptr<StepRelation> other =
      own ? encodeSteps(mutant, ofMutant, {}, formulas, *solver) : nullptr;
  if (!other)
    return false;
  FormulaId unwanted = formulas.either(own->isUnencoded, differ(*own, *other, *solver, seesStates));
  return Prover(*own, *solver).refute(unwanted, Prover::Method::Spacer) ==
         FormulaSolver::Answer::Impossible;
}

} // namespace ambit
