#include "Semantics/Statechart/EventlessReads.h"

#include "IR/Calls.h"
#include "Semantics/Statechart/ChartPlan.h"

namespace ambit {
namespace {

class EventlessReadFinder {
public:
  EventlessReadFinder(Machine &machine, const ChartPlan &plan, const Probes &probes)
      : found(machine.model.states.size()), machine(machine), model(machine.model), plan(plan),
        areAllVolatile(probes.seeGuards() || takesInputSets(model)) {}

  void visit(StateId state) {
    EventlessReads &reads = found[state];
    for (const Reaction &reaction : plan[state].reactionsTo(EventId())) {
      ExprId guard = model[reaction.transition].guard;
      addSelectors(state, reads.own);
      if (guard)
        addReads(guard, reads.own);
      reads.isVolatile |= areAllVolatile || (guard && findEnvironmentRead(model, guard));
    }
    reads.within = reads.own;
    reads.hasVolatileWithin = reads.isVolatile;
    for (StateId child : plan[state].children) {
      visit(child);
      reads.within.add(found[child].within);
      reads.hasVolatileWithin |= found[child].hasVolatileWithin;
    }
  }

  IdVector<StateId, EventlessReads> found;

private:
  void addSelectors(StateId state, BitSignature &bits) const {
    while ((state = plan[state].parent))
      bits.add(plan[state].selector);
  }

  void addRead(const Expr &expr, BitSignature &bits) const {
    if (expr.kind == ExprKind::InState)
      addSelectors(expr.state(), bits);
    else if (expr.kind == ExprKind::Variable && model[expr.variable()].storage == Storage::State)
      bits.add({machine.program.places[expr.variable()].address,
                machine.layout.size(model[expr.variable()].type)});
  }

  void addReads(ExprId id, BitSignature &bits) const {
    const Expr &expr = model[id];
    if (std::optional<Place> place = machine.compiler.fixedPlace(id);
        place && place->space == Space::State)
      return bits.add({place->address, machine.layout.size(expr.type)});
    if (expr.kind == ExprKind::Call)
      return walkThroughCalls(model, id, [&](const Expr &part) { addRead(part, bits); });
    addRead(expr, bits);
    for (ExprId operand : expr.operands)
      addReads(operand, bits);
  }

  Machine &machine;
  const Model &model;
  const ChartPlan &plan;
  bool areAllVolatile;
};

} // namespace

IdVector<StateId, EventlessReads> findEventlessReads(Machine &machine, const ChartPlan &plan,
                                                     const Probes &probes) {
  EventlessReadFinder finder(machine, plan, probes);
  finder.visit(RootState);
  return std::move(finder.found);
}

} // namespace ambit
