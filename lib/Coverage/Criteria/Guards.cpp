// Criteria on the values that guards take.
#include "Coverage/Criteria/GuardCases.h"
#include "Coverage/Criteria/Instances.h"
#include "IR/Clauses.h"

namespace ambit {
namespace {

class GuardMonitor final : public Monitor {
public:
  GuardMonitor(const Model &model, GuardCases cases) : model(model), cases(std::move(cases)) {}

  uint64_t size() const override { return cases.size(); }
  Requirement describe(uint32_t index) const override {
    return {cases.describe(index), model[focus(index)].location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    for (size_t at = 0; at < move.facts.size(); ++at)
      cases.forEachShown(move.facts, at, [&](uint32_t index) { met.push_back(index); });
    return 0;
  }
  Reads reads() const override { return Reads::Facts; }
  TransitionId focus(uint32_t index) const override { return cases.transition(index); }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    aims.push_back(cases.aimAt(index));
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return {{cases.signOf(index)}};
  }

private:
  const Model &model;
  GuardCases cases;
};

/// Each comparison of numbers, with its left side just below, at and just above its right.
class BoundaryMonitor final : public Monitor {
public:
  explicit BoundaryMonitor(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer) {
    for (TransitionId id : model.transitions.ids())
      for (ExprId comparison : comparisonsOf(model, model[id].guard))
        for (int64_t difference : {-1, 0, 1}) {
          Fact fact{FactKind::Boundary, comparison.index, difference};
          indexOf[fact] = boundaries.size();
          boundaries.emplace_back(id, fact);
        }
  }

  uint64_t size() const override { return boundaries.size(); }
  Requirement describe(uint32_t index) const override {
    auto [transition, fact] = boundaries[index];
    const Expr &comparison = model[ExprId(fact.id)];
    const char *relation = fact.value < 0   ? "one less than"
                           : fact.value > 0 ? "one more than"
                                            : "equal to";
    return {fmt::format("{} with {} {} {}", printer.describe(transition),
                        printer.text(comparison.operands[0]), relation,
                        printer.text(comparison.operands[1])),
            comparison.location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    for (const Fact &fact : factsOf(move.facts, FactKind::Boundary))
      met.push_back(indexOf.at(fact));
    return 0;
  }
  Reads reads() const override { return Reads::Facts; }
  TransitionId focus(uint32_t index) const override { return boundaries[index].first; }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    auto [transition, fact] = boundaries[index];
    aims.push_back({.transition = transition,
                    .fires = false,
                    .conditions = {{.expr = ExprId(fact.id), .difference = fact.value}}});
  }
  std::vector<Prerequisite> prerequisites(uint32_t index) const override {
    return {{sign::IsAtBoundary{focus(index), boundaries[index].second}}};
  }

private:
  const Model &model;
  const Printer &printer;
  std::vector<std::pair<TransitionId, Fact>> boundaries;
  std::map<Fact, uint32_t> indexOf;
};

} // namespace

MadeRequirements guardCoverage(const CoverageSubject &subject, Logic logic, bool unguardedToo) {
  std::optional<GuardCases> cases = GuardCases::of(subject, logic, unguardedToo);
  if (!cases)
    return nullptr;
  if (cases->size() == 0 && !unguardedToo)
    return subject.refuse("the criterion is about guards, and this model has none");
  return forEachInstance(subject, std::make_unique<GuardMonitor>(subject.model, std::move(*cases)));
}

MadeRequirements boundaryValues(const CoverageSubject &subject) {
  auto monitor = std::make_unique<BoundaryMonitor>(subject);
  if (monitor->size() == 0)
    return subject.refuse(
        "boundary-values needs guards that compare numbers, and this model has none");
  return forEachInstance(subject, std::move(monitor));
}

} // namespace ambit
