#include "Check/TestFindings.h"

#include "Check/Checker.h"
#include "Explore/GraphText.h"

namespace ambit {
namespace {

/// The first step before `end` after which the condition is false or goes wrong.
std::optional<size_t> firstBreach(TransitionSystem &system, ExprId condition, const Run &run,
                                  size_t end) {
  for (size_t step = 0; step < std::min(run.size(), end); ++step) {
    if (hasFact(run.facts(step), FactKind::Fault))
      break;
    auto [holds, fault] = system.evaluate(condition, run.target(step));
    if (fault ? fault->kind == FaultKind::Error : !holds)
      return step;
  }
  return std::nullopt;
}

} // namespace

std::vector<Finding> brokenInvariants(TransitionSystem &system, llvm::ArrayRef<Run> runs,
                                      llvm::ArrayRef<std::string> ids) {
  std::vector<Finding> findings;
  for (const Invariant &invariant : system.model().invariants) {
    size_t test = 0, step = SIZE_MAX;
    for (auto [position, run] : llvm::enumerate(runs))
      if (std::optional<size_t> earlier = firstBreach(system, invariant.condition, run, step))
        std::tie(test, step) = std::pair(position, *earlier);
    if (step == SIZE_MAX)
      continue;
    Run witness = runs[test];
    witness.truncate(step + 1);
    std::optional<Fault> fault = system.evaluate(invariant.condition, witness.end()).fault;
    std::string message = fmt::format(
        "test {}, step {}: the invariant {} in {}",
        test < ids.size() ? ids[test] : std::to_string(test + 1), step,
        fault ? fmt::format("cannot be evaluated ({})", fault->message) : "does not hold",
        configText(system, witness.end()));
    findings.push_back(
        {&diag::BrokenInvariant, invariant.location, message, Witness{std::move(witness), false}});
  }
  return findings;
}

bool mayGiveOutput(const Model &model) {
  auto isOutput = [](const Event &event) { return event.kind == EventKind::Output; };
  return llvm::any_of(model.events, isOutput) && llvm::any_of(model.stmts, [&](const Stmt &stmt) {
           return stmt.kind == StmtKind::Output ||
                  (stmt.kind == StmtKind::Emit && isOutput(model[stmt.event()]));
         });
}

} // namespace ambit
