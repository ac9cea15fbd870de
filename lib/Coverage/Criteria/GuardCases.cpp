#include "Coverage/Criteria/GuardCases.h"

#include "IR/Clauses.h"

namespace ambit {
namespace {

constexpr size_t MaxCombinedClauses = 12;
constexpr size_t MaxMcdcClauses = 62;

std::string_view truthText(uint64_t bits) { return bits & 1 ? "true" : "false"; }

} // namespace

std::optional<GuardCases> GuardCases::of(const CoverageSubject &subject, Logic logic,
                                         bool unguardedToo) {
  GuardCases result(subject, logic);
  const Model &model = subject.model;
  for (TransitionId id : model.transitions.ids()) {
    size_t count = result.clauses[result.clauses.add(clausesOf(model, model[id].guard))].size();
    Logic own = result.logicOf(id);
    size_t limit = own == Logic::Combinatorial ? MaxCombinedClauses
                   : own == Logic::Mcdc        ? MaxMcdcClauses
                                               : count;
    if (count > limit) {
      subject.diags.report(diag::TooLarge, model[model[id].guard].location,
                           "this guard has {} clauses, and the criterion takes at most {}", count,
                           limit);
      return std::nullopt;
    }
    if (own == Logic::Fires && unguardedToo)
      result.cases.push_back({id});
    if (own == Logic::Predicate)
      result.cases.insert(result.cases.end(), {{id, 1}, {id, 0}});
    for (uint64_t row = own == Logic::Combinatorial ? uint64_t{1} << count : 0; row-- > 0;)
      result.cases.push_back({id, row});
    for (unsigned clause = 0; own == Logic::Mcdc && clause < count; ++clause)
      result.cases.insert(result.cases.end(), {{id, 1, clause}, {id, 0, clause}});
    result.firstCase.push_back(result.cases.size());
  }
  return result;
}

Logic GuardCases::logicOf(TransitionId id) const {
  if (logic == Logic::Fires || model[id].guard)
    return logic;
  return model[id].isElse ? Logic::Predicate : Logic::Fires;
}

bool GuardCases::shows(const Case &wanted, int64_t guardValue) const {
  uint64_t row = guardValue >> 1;
  switch (logicOf(wanted.transition)) {
  case Logic::Fires:
  case Logic::Predicate: return static_cast<uint64_t>(guardValue & 1) == wanted.value;
  case Logic::Combinatorial: return row == wanted.value;
  case Logic::Mcdc: break;
  }
  auto outcome = [&](uint64_t bits) {
    return outcomeOf(model, model[wanted.transition].guard, clauses[wanted.transition], bits);
  };
  return (row >> wanted.clause & 1) == wanted.value &&
         outcome(row) != outcome(row ^ uint64_t{1} << wanted.clause);
}

void GuardCases::forEachShown(Facts step, size_t at,
                              llvm::function_ref<void(uint32_t)> visit) const {
  const Fact &fact = step[at];
  int64_t value = fact.value;
  if (fact.kind == FactKind::Fired) {
    auto before =
        llvm::reverse(step.take_front(logicOf(fact.transition()) == Logic::Fires ? 0 : at));
    auto guard = llvm::find_if(before, [&](const Fact &earlier) {
      return earlier.kind == FactKind::Guard && earlier.id == fact.id;
    });
    value = guard == before.end() ? 1 : guard->value;
  } else if (fact.kind != FactKind::Guard || (value & 1) != 0) {
    return;
  }
  for (uint32_t index = firstCase[fact.id]; index < firstCase[fact.id + 1]; ++index)
    if (shows(cases[index], value))
      visit(index);
}

Aim GuardCases::aimAt(uint32_t index) const {
  const auto &[transition, value, clause] = cases[index];
  ExprId guard = model[transition].guard;
  Logic own = logicOf(transition);
  if (own == Logic::Fires || (own == Logic::Predicate && value == 1))
    return {transition};
  Aim aim{.transition = transition, .fires = false};
  if (own == Logic::Predicate && guard)
    aim.conditions.push_back({guard, false});
  if (own == Logic::Combinatorial)
    for (auto [position, each] : llvm::enumerate(clauses[transition]))
      aim.conditions.push_back({each, (value >> position & 1) != 0});
  if (own == Logic::Mcdc) {
    aim.conditions.push_back({clauses[transition][clause], value != 0});
    for (auto [part, truth] : decidingContextOf(model, guard, clauses[transition][clause]))
      aim.conditions.push_back({part, truth});
  }
  return aim;
}

Sign GuardCases::signOf(uint32_t index) const {
  Case wanted = cases[index];
  Logic own = logicOf(wanted.transition);
  if (own == Logic::Fires || (own == Logic::Predicate && wanted.value == 1))
    return sign::Fires{wanted.transition};
  return sign::IsTried{wanted.transition,
                       [this, wanted](int64_t value) { return shows(wanted, value); }};
}

std::string GuardCases::describe(uint32_t index) const {
  const Case &wanted = cases[index];
  std::string transition = printer.describe(wanted.transition);
  const std::vector<ExprId> &parts = clauses[wanted.transition];
  switch (logicOf(wanted.transition)) {
  case Logic::Fires: return transition;
  case Logic::Predicate:
    return fmt::format("{} with its guard {}", transition, truthText(wanted.value));
  case Logic::Mcdc:
    return fmt::format("{} decided by ({}) being {}", transition,
                       printer.text(parts[wanted.clause]), truthText(wanted.value));
  case Logic::Combinatorial: break;
  }
  std::vector<std::string> row;
  for (auto [position, clause] : llvm::enumerate(parts))
    row.push_back(
        fmt::format("({}) {}", printer.text(clause), truthText(wanted.value >> position)));
  return fmt::format("{} with {}", transition, fmt::join(row, ", "));
}

} // namespace ambit
