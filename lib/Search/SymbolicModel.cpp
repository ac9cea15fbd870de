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
  uint32_t nodes = graph.nodes().size();
  for (uint32_t node = 0; node < nodes; node += nodes / MaxSamples + 1)
    prover->addSample(graph.config(NodeId(node)));
  return true;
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
