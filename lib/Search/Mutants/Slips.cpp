#include "Search/Mutants/Slips.h"

#include "Mutation/Catalogue.h"

namespace ambit {
namespace {

/// Those whose mutants most often outlive a suite that covers the model, the likeliest faults
/// first.
constexpr const char *SlipOperators[] = {
    "effect-delete",       "statement-delete",    "arc-missing",        "target-swap",
    "constant-off-by-one", "relational-op-swap",  "expression-delete",  "value-mask",
    "value-truncate",      "event-missing",       "inheritance-delete", "reset-extra",
    "event-extra",         "arithmetic-op-swap",  "logical-op-swap",    "default-state-change",
    "history-detach",      "shallow-to-deep",     "deep-to-shallow",    "shallow-history-add",
    "priority-delete",     "variable-by-variable"};
constexpr size_t MostOfOneOperator = 1000;

/// A lost effect may show in one output long before it does in another, and an implementation that
/// loses only a part of it may fail only the second.
std::vector<Mutant> forEachOutput(const Model &model, const Catalogue &catalogue) {
  std::vector<Mutant> watched;
  for (const Mutant &mutant : catalogue.mutants)
    for (EventId output : model.events.ids())
      if (mutant.operators.front() == catalogue.operators.front() &&
          model[output].kind == EventKind::Output && watched.size() < MostOfOneOperator)
        watched.emplace_back(mutant).watchedOutput = output;
  return watched;
}

} // namespace

void addRunsAgainstSlips(Seeds &seeds, Work allowance, const KillingOptions &options,
                         TransitionSystem &system, std::vector<Run> &runs) {
  CatalogueOptions chosen{.survey = {.includesRoutines = true},
                          .mostPerOperator = MostOfOneOperator};
  for (const char *name : SlipOperators)
    llvm::append_range(chosen.operators, operatorsNamed({name}, seeds.model));
  Diagnostics unheard;
  std::unique_ptr<Catalogue> catalogue =
      Catalogue::make(seeds.model, chosen, *seeds.options.system.budget, unheard);
  if (!catalogue)
    return;
  std::vector<Mutant> watched = forEachOutput(seeds.model, *catalogue);
  std::vector<const Mutant *> mutants = addressesOf(watched);
  llvm::append_range(mutants, addressesOf(catalogue->mutants));
  addRunsToKillSome(seeds, mutants, allowance, options, system, runs);
}

} // namespace ambit
