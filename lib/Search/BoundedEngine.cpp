#include "Search/BoundedEngine.h"

#include "Proof/Unrolling.h"
#include "Search/Guided/Failures.h"

#include <cmath>

namespace ambit {
namespace {

/// How long it looks in vain, and how long one attempt takes at first.
constexpr double UnrollingSeconds = 3, FirstUnrollingSeconds = 0.25;
/// The values that a goal needs may have been stored so many steps before a run came near it.
constexpr size_t StepsBack[] = {0, 4, 16};
/// Attempts go from the start, and then from near runs. After so many, each gets twice the work.
constexpr unsigned AttemptsInRound = 1 + std::size(StepsBack);
constexpr size_t MaxTargets = 256;

} // namespace

bool BoundedEngine::canGoOn() const {
  return !isDone && symbolic.mayExist() &&
         usedInVain < patienceOf(symbolic.graph.budget(), UnrollingSeconds);
}

FormulaList BoundedEngine::targetsOf(const Ledger &ledger) {
  const StepRelation &relation = *symbolic.relation;
  Formulas &formulas = symbolic.formulas;
  FormulaList targets;
  auto add = [&](FormulaId target) {
    if (target != Never && !tried.contains(target) && !llvm::is_contained(targets, target))
      targets.push_back(target);
  };
  for (uint32_t goal : ledger.open().set_bits()) {
    if (targets.size() == MaxTargets || symbolic.graph.budget().exhausted())
      break;
    std::vector<Prerequisite> all = goals.prerequisites(goal);
    if (all.empty())
      continue;
    FormulaId shown = symbolic.shows(all.front());
    bool isAboutTarget = std::holds_alternative<sign::EndsWhere>(all.front().front());
    add(formulas.both(isAboutTarget ? relation.afterStep(shown) : shown, relation.succeeds()));
  }
  if (ledger.seeksDeadlocks() && ledger.deadlocks.empty())
    add(formulas.both(relation.afterStep(symbolic.deadlock()), relation.succeeds()));
  if (ledger.seeksFaults() && ledger.faults.empty())
    add(formulas.all({relation.fails, relation.stimulusFits, relation.choicesFit}));
  return targets;
}

Run BoundedEngine::nextBeginning(const Ledger &ledger) {
  unsigned round = attempts / AttemptsInRound, turn = attempts % AttemptsInRound;
  std::vector<Run> nearest;
  for (uint32_t goal : ledger.open().set_bits())
    if (std::optional<Run> run =
            turn != 0 && nearest.size() <= round ? nearestRun(goal) : std::nullopt)
      nearest.push_back(std::move(*run));
  Run run =
      nearest.empty() ? Run(symbolic.graph.system().words()) : nearest[round % nearest.size()];
  if (run.size() != 0)
    run.truncate(run.size() - std::min(run.size(), StepsBack[turn - 1]));
  return run;
}

Work BoundedEngine::solve(Ledger &ledger, Work share) {
  FormulaSolver &solver = *symbolic.solver;
  Work before = solver.work();
  while (symbolic.prepare() && canGoOn() && solver.work() - before < share &&
         !symbolic.graph.budget().exhausted()) {
    FormulaList targets = targetsOf(ledger);
    isDone = targets.empty();
    Run run = nextBeginning(ledger);
    // The first attempt of each round has been made from the start already.
    if (isDone || (run.size() == 0 && attempts % AttemptsInRound != 0)) {
      ++attempts;
      continue;
    }
    Work allowed = secondsOfWork(std::ldexp(FirstUnrollingSeconds, attempts / AttemptsInRound));
    symbolic.allow(allowed);
    SolvedRun solved =
        solveForRun(*symbolic.relation, solver, run.size() == 0 ? nullptr : run.end(), targets);
    size_t decided = ledger.reached().count();
    tried.insert(solved.shown.begin(), solved.shown.end());
    replay(std::move(run), solved.steps, ledger);
    attempts += solved.steps.empty();
    usedInVain = ledger.reached().count() > decided ? 0 : usedInVain + allowed;
  }
  return solver.work() - before;
}

void BoundedEngine::replay(Run run, llvm::ArrayRef<SolvedStep> steps, Ledger &ledger) {
  TransitionSystem &system = symbolic.graph.system();
  for (const SolvedStep &step : steps) {
    Steps outcomes(system.words());
    // Only this way can the start be told its choices.
    run.size() == 0 ? system.allowedSteps(nullptr, step.stimulus, outcomes, nullptr, {})
                    : system.step(run.end(), step.stimulus, outcomes);
    std::optional<Run> intended;
    for (size_t at = 0; at < outcomes.size(); ++at) {
      bool hasTarget = !system.labels().fault(outcomes.label(at));
      bool isIntended =
          hasTarget && symbolic.relation->valuesIn(outcomes.target(at)) == step.values;
      if (!isIntended && &step != &steps.back())
        continue;
      intended = run;
      intended->add(system.labels()[outcomes.label(at)],
                    hasTarget || run.size() == 0 ? outcomes.target(at) : run.end());
      if (&step == &steps.back())
        enter(*intended, ledger);
    }
    if (!intended)
      return;
    run = std::move(*intended);
  }
}

void BoundedEngine::enter(const Run &run, Ledger &ledger) {
  const Graph &graph = symbolic.graph;
  if (const Fault *fault = graph.system().labels().fault(run.facts(run.length()))) {
    // The graph has every fault of the start.
    if (fault->kind == FaultKind::Error && ledger.seeksFaults() && run.length() != 0)
      ledger.faults.push_back(shortenFault(graph, run));
    return;
  }
  if (ledger.seeksDeadlocks() && isDeadlock(graph.system(), run.end()))
    ledger.deadlocks.push_back(shortenDeadlock(graph, run));
  std::optional<Goals::Memory> memory = 0;
  llvm::SmallVector<uint32_t> met, allMet;
  for (size_t step = 0; step < run.size() && memory; ++step) {
    memory = goals.observe(*memory, step == 0 ? nullptr : run.target(step - 1), run.facts(step),
                           run.target(step), met);
    allMet.append(met);
  }
  if (!memory || !goals.mayEnd(*memory) || run.length() > goals.maxLength().value_or(UINT64_MAX))
    return;
  llvm::erase_if(allMet, [&](uint32_t goal) { return !ledger.open()[goal]; });
  for (uint32_t goal : allMet) {
    runOfGoal[goal] = runs.size();
    reached.set(goal);
  }
  if (!allMet.empty())
    runs.push_back(run);
  ledger.reach(reached, *this);
}

std::vector<Run> BoundedEngine::witnesses(const llvm::BitVector &wanted) const {
  std::set<size_t> needed;
  for (uint32_t goal : wanted.set_bits())
    needed.insert(runOfGoal.at(goal));
  auto chosen = llvm::map_range(needed, [&](size_t index) { return runs[index]; });
  return {chosen.begin(), chosen.end()};
}

} // namespace ambit
