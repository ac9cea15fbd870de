#include "Check/TestFindings.h"

#include "Check/PropertyChecker.h"
#include "Explore/GraphText.h"
#include "Semantics/Properties/PropertyTracker.h"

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

std::string placeInSuite(llvm::ArrayRef<std::string> ids, size_t test, size_t step) {
  return fmt::format("test {}, step {}", test < ids.size() ? ids[test] : std::to_string(test + 1),
                     step);
}

void addBrokenProperties(const Model &model, llvm::ArrayRef<Run> runs,
                         llvm::ArrayRef<std::string> ids, std::vector<Finding> &findings) {
  PropertyTracker tracker(model);
  // The earliest step, and its test.
  std::map<PropertyId, std::pair<size_t, size_t>> breaches;
  for (size_t test = 0; test < runs.size() && !model.properties.empty(); ++test) {
    Obligations obligations;
    for (size_t step = 0; step < runs[test].size(); ++step) {
      if (hasFact(runs[test].facts(step), FactKind::Fault))
        break;
      tracker.advance(obligations, runs[test].facts(step), [&](uint32_t trigger, auto outcome) {
        if (outcome != PropertyTracker::Outcome::Violated)
          return;
        auto &place =
            breaches.try_emplace(tracker.mentions[trigger].property, step, test).first->second;
        place = std::min(place, {step, test});
      });
    }
  }
  for (auto [id, place] : breaches) {
    auto [step, test] = place;
    Run witness = runs[test];
    witness.truncate(step + 1);
    findings.push_back(
        {&diag::BrokenProperty, model[id].location,
         fmt::format("{}: property {} does not hold: {}", placeInSuite(ids, test, step),
                     model[id].name, violationText(model, id)),
         Witness{std::move(witness), false}});
  }
}

} // namespace

std::vector<Finding> brokenClaims(TransitionSystem &system, llvm::ArrayRef<Run> runs,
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
        "{}: the invariant {} in {}", placeInSuite(ids, test, step),
        fault ? fmt::format("cannot be evaluated ({})", fault->message) : "does not hold",
        configText(system, witness.end()));
    findings.push_back(
        {&diag::BrokenInvariant, invariant.location, message, Witness{std::move(witness), false}});
  }
  addBrokenProperties(system.model(), runs, ids, findings);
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
