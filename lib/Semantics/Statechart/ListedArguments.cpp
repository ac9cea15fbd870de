#include "Semantics/Statechart/ListedArguments.h"

#include "IR/Walk.h"

namespace ambit {
namespace {

constexpr uint64_t AlwaysListedValues = 16, MaxListedValues = 256;

using GuardCounts = std::map<EventId, uint64_t>;

/// How many guards on each input can be active together, in the state or below it.
GuardCounts countGuards(const Model &model, const ChartPlan &plan, StateId state) {
  GuardCounts counts;
  for (StateId child : plan[state].children)
    for (auto [input, count] : countGuards(model, plan, child))
      counts[input] =
          plan[state].isParallel ? counts[input] + count : std::max(counts[input], count);
  for (const Reaction &reaction : plan[state].reactions)
    if (reaction.event && !model[reaction.event].parameters.empty() &&
        model[reaction.transition].guard)
      ++counts[reaction.event];
  return counts;
}

bool isArgument(const Model &model, const Expr &expr) {
  return expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::Bound;
}

bool indexesByArgument(const Model &model, const Transition &transition) {
  bool found = false;
  auto visit = [&](ExprId id) {
    found |= model[id].kind == ExprKind::Index && isArgument(model, model[model[id].operands[1]]);
  };
  walkExprs(model, transition.guard, visit);
  walkExprs(model, transition.action, visit);
  return found;
}

bool allParts(const Model &model, ExprId root, llvm::function_ref<bool(const Expr &)> test) {
  bool holds = true;
  walkExprs(model, root, [&](ExprId id) { holds &= test(model[id]); });
  return holds;
}

bool readsOnlyArguments(const Model &model, ExprId root) {
  return allParts(model, root, [&](const Expr &expr) {
    using enum ExprKind;
    return isArgument(model, expr) ||
           llvm::is_contained(
               {Literal, Constant, Unary, Binary, Conditional, Index, Member, Aggregate, Contains},
               expr.kind);
  });
}

/// Whether it can neither go wrong nor read a sensor, so that nothing shows whether it was run.
bool leavesNoTrace(const Model &model, ExprId root) {
  return allParts(model, root, [&](const Expr &expr) {
    using enum ExprKind;
    if (expr.kind == Variable)
      return model[expr.variable()].storage != Storage::Sensor;
    if (expr.kind == Unary || expr.kind == Binary)
      return isComparison(expr.op) ||
             llvm::is_contained({Operator::And, Operator::Or, Operator::Not}, expr.op);
    return llvm::is_contained({Literal, Member, InState}, expr.kind);
  });
}

} // namespace

IdVector<EventId, uint8_t> findListedInputs(const Machine &machine, const ChartPlan &plan) {
  const Model &model = machine.model;
  GuardCounts cases = countGuards(model, plan, RootState);
  for (const Transition &transition : model.transitions)
    if (indexesByArgument(model, transition))
      for (const EventPatterns &patterns : transition.trigger)
        for (const EventPattern &pattern : patterns)
          cases[pattern.event] = MaxListedValues;

  IdVector<EventId, uint8_t> isListed(model.events.size());
  for (EventId input : model.events.ids()) {
    uint64_t values = 1;
    for (const Slot &slot : machine.layout.argumentSlots(input))
      values = slot.opaque || slot.listSize.size != 0
                   ? UINT64_MAX
                   : llvm::SaturatingMultiply(values, slot.encoding.values.size());
    isListed[input] = values <= std::clamp(2 * cases[input], AlwaysListedValues, MaxListedValues);
  }
  return isListed;
}

std::vector<FactList> listArguments(const Layout &layout, EventId input) {
  std::vector<FactList> stimuli = {{{FactKind::Input, input.index}}};
  for (const Slot &slot : layout.argumentSlots(input))
    for (const FactList &shorter : std::exchange(stimuli, {}))
      for (int64_t value : valuesFromZero(slot.encoding.values))
        stimuli.emplace_back(shorter).push_back({FactKind::InputArgument, 0, value});
  return stimuli;
}

bool isRuledOutByArguments(Machine &machine, ExprId guard) {
  const Model &model = machine.model;
  if (readsOnlyArguments(model, guard))
    return machine.valueOf(guard) == 0;
  const Expr &expr = model[guard];
  return expr.kind == ExprKind::Binary && expr.op == Operator::And &&
         (isRuledOutByArguments(machine, expr.operands[0]) ||
          (leavesNoTrace(model, expr.operands[0]) &&
           isRuledOutByArguments(machine, expr.operands[1])));
}

} // namespace ambit
