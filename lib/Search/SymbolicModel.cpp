#include "Search/SymbolicModel.h"

#include "Proof/Deadlock.h"

namespace ambit {
namespace {

constexpr double FirstEncodingSeconds = 1, DeadlockSeconds = 2;
constexpr unsigned MaxEncodings = 2, EncodingGrowth = 4;
constexpr uint32_t MaxSamples = 2000;

} // namespace

bool SymbolicModel::mayExist() const {
  return relation || (hasStepRelation(graph.model()) && attempts < MaxEncodings);
}

bool SymbolicModel::prepare() {
  if (relation || !mayExist())
    return relation != nullptr;
  std::vector<ExprId> conditions;
  for (uint32_t goal = 0; goal < goals.size(); ++goal)
    if (goals[goal].first->reads() == Monitor::Reads::Target)
      for (const Prerequisite &signs : goals.prerequisites(goal))
        for (const Sign &sign : signs)
          if (const auto *ending = std::get_if<sign::EndsWhere>(&sign))
            conditions.push_back(ending->condition);
  allow(secondsOfWork(FirstEncodingSeconds * (attempts++ == 0 ? 1 : EncodingGrowth)));
  relation = encodeSteps(graph.model(), graph.system().options(), conditions, formulas, *solver);
  if (!relation) {
    // It is too large, and more work would not help.
    attempts = solver->mustStop() ? attempts : MaxEncodings;
    return false;
  }
  prover.emplace(*relation, *solver);
  for (Config sample : samples())
    prover->addSample(sample);
  return true;
}

std::vector<Config> SymbolicModel::samples() const {
  std::vector<Config> found;
  auto add = [&](size_t count, auto configAt) {
    for (uint32_t at = 0; at < count; at += count / MaxSamples + 1)
      found.push_back(configAt(at));
  };
  add(graph.nodes().size(), [&](uint32_t node) { return graph.config(NodeId(node)); });
  if (keptRuns)
    add(keptRuns->size(), [&](uint32_t visit) { return keptRuns->config(VisitId(visit)); });
  return found;
}

FormulaId SymbolicModel::shows(const Prerequisite &signs) {
  FormulaId any = Never;
  for (const Sign &sign : signs)
    any = formulas.either(any, relation->shows(sign));
  return any;
}

FormulaId SymbolicModel::deadlock() {
  if (!stuck) {
    allow(secondsOfWork(DeadlockSeconds));
    stuck = describeDeadlock(prover->induction);
  }
  return stuck;
}

} // namespace ambit
