#include "Search/Mutants/Slips.h"

#include "IR/Calls.h"
#include "Mutation/Catalogue.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// Those whose mutants most often outlive a suite that covers the model, the likeliest faults
/// first.
constexpr llvm::StringLiteral SlipOperators =
    "effect-delete statement-delete arc-missing target-swap relational-op-swap expression-delete "
    "value-mask value-truncate event-missing inheritance-delete broadcast-miss effect-extra "
    "timer-restart-add reset-extra clause-extra bound-exclude constant-off-by-one event-extra "
    "arithmetic-op-swap "
    "logical-op-swap default-state-change history-detach shallow-to-deep deep-to-shallow "
    "shallow-history-add priority-delete state-extra variable-by-variable";
constexpr size_t MostOfOneOperator = 1000;

/// An implementation may lose a part of an effect, and fail only one of the transitions that read
/// it. So there is a mutant without the effect for each of those.
std::vector<Mutant> lostEffectsOf(const Survey &survey) {
  const Model &model = survey.model;
  std::map<VariableId, std::vector<TransitionId>> readers;
  for (TransitionId id : survey.transitions)
    for (VariableId variable : survey.variablesDeciding(id))
      readers[variable].push_back(id);
  std::vector<Mutant> mutants;
  for (const auto &[unit, change] : mutate::effectRemovals(survey)) {
    std::set<TransitionId> affected;
    for (const Block *block : blocksOf(model, unit))
      for (VariableId variable : storedBy(model, *block))
        affected.insert(readers[variable].begin(), readers[variable].end());
    for (TransitionId reader : affected)
      if (mutants.size() < MostOfOneOperator)
        mutants.push_back({.change = change, .reader = reader});
  }
  return mutants;
}

bool maySkipOutput(const Model &model, const Block &action) {
  bool branches = false, emits = false;
  walkStmtsThroughCalls(model, action, [&](const Stmt &stmt) {
    branches |= stmt.kind == StmtKind::If;
    emits |= stmt.kind == StmtKind::Emit;
  });
  return branches && emits;
}

/// An implementation may treat a timer rightly for one answer to an input, and not for another. It
/// is unlikely to restart one by mistake in a transition that changes nothing else.
void addTimerFaultsByCause(const Model &model, llvm::ArrayRef<Mutant> timerFaults,
                           std::vector<Mutant> &mutants) {
  size_t most = mutants.size() + MostOfOneOperator;
  for (const Mutant &general : timerFaults)
    for (TransitionId id : model.transitions.ids()) {
      const Transition &cause = model[id];
      if (!general.restartFault || mutants.size() >= most)
        break;
      if (!isTriggeredBy(cause, general.restartFault->input) ||
          (!general.restartFault->keepsRestarted && cause.targets.empty() &&
           storedBy(model, cause.action).empty()))
        continue;
      Mutant &special = mutants.emplace_back(general);
      special.restartFault->cause = id;
      if (maySkipOutput(model, cause.action)) {
        special.restartFault->isSilent = true;
        mutants.emplace_back(Mutant(special)).restartFault->isSilent = false;
      }
    }
}

} // namespace

void addRunsAgainstSlips(Seeds &seeds, llvm::ArrayRef<Mutant> timerFaults, Work allowance, const KillingOptions &options,
                         TransitionSystem &system, std::vector<Run> &runs) {
  CatalogueOptions chosen{.survey = {.includesRoutines = true},
                          .mostPerOperator = MostOfOneOperator};
  for (llvm::StringRef name : llvm::split(SlipOperators, ' '))
    llvm::append_range(chosen.operators, operatorsNamed(name.str(), seeds.model));
  Diagnostics unheard;
  std::unique_ptr<Catalogue> catalogue =
      Catalogue::make(seeds.model, chosen, *seeds.options.system.budget, unheard);
  if (!catalogue)
    return;
  std::vector<Mutant> own = lostEffectsOf(*catalogue->survey);
  addTimerFaultsByCause(seeds.model, timerFaults, own);
  std::vector<const Mutant *> mutants = addressesOf(own);
  llvm::append_range(mutants, addressesOf(catalogue->mutants));
  addRunsToKillSome(seeds, mutants, allowance, options, system, runs);
}

} // namespace ambit
