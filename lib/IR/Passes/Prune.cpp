// The passes that remove things: mark what is needed, then renumber what is marked.
#include "IR/Passes.h"
#include "IR/Passes/References.h"
#include "IR/Purposes.h"
#include "IR/Walk.h"

#include <llvm/ADT/STLExtras.h>

#include <functional>
#include <set>

namespace ambit {
namespace {

class Pruner {
public:
  explicit Pruner(Model &model)
      : model(model), outgoing(model.states.size()), assumed(model.states.size()) {
    forEachTable([&]<typename IdType, typename T>(IdVector<IdType, T> &table) {
      renumbering<IdType>().resize(table.size());
    });
    for (TransitionId id : model.transitions.ids())
      if (!isNeverEnabled(model[id]))
        outgoing[model[id].source].push_back(id);
    for (AssumptionId id : model.assumptions.ids())
      assumed[model[id].scope].push_back(id);
  }

  /// Keeps the entity and all that it needs.
  template <typename IdType>
  void keep(IdType id) {
    if (!std::exchange(renumbering<IdType>()[id], id))
      pending.emplace_back([this, id] { follow(id); });
  }

  template <typename IdType, typename T, typename Test>
  void keepIf(const IdVector<IdType, T> &table, Test test) {
    for (IdType id : table.ids())
      if (test(table[id]))
        keep(id);
  }

  template <typename... Tables>
  void keepAll(const Tables &...tables) {
    (keepIf(tables, [](const auto &) { return true; }), ...);
  }

  void prune() {
    for (TypeId builtIn : {BoolType, IntType, StringType})
      keep(builtIn);
    keep(RootState);
    keepAll(model.invariants, model.properties);
    keepWhatIsNamed();
    keepIf(model.events, [](const Event &event) { return event.kind == EventKind::Interaction; });
    visitStructure(ReferenceVisitor([&](auto needed) { keep(needed); }));
    while (!pending.empty())
      for (const std::function<void()> &step : std::exchange(pending, {}))
        step();
    forEachTable([&](auto &table) { compact(table); });
    ReferenceVisitor renumber([&]<typename IdType>(IdType &id) { id = renumbering<IdType>()[id]; });
    forEachTable([&](auto &table) { llvm::for_each(table, std::ref(renumber)); });
    visitStructure(renumber);
    for (State &state : model.states) {
      renumber(state.children);
      std::erase(state.children, StateId());
    }
  }

private:
  template <typename IdType>
  IdVector<IdType, IdType> &renumbering() {
    return std::get<IdVector<IdType, IdType>>(renumberings);
  }

  template <typename Visit>
  void forEachTable(Visit visit) {
    std::apply([&](auto &...tables) { (visit(tables), ...); },
               std::tie(model.types, model.constants, model.variables, model.routines, model.events,
                        model.states, model.transitions, model.invariants, model.assumptions,
                        model.properties, model.exprs, model.stmts));
  }

  template <typename Visitor>
  void visitStructure(Visitor visit) {
    llvm::for_each(model.points, std::ref(visit));
    llvm::for_each(model.modules, std::ref(visit));
    llvm::for_each(model.bodies, std::ref(visit));
  }

  bool isNeverEnabled(const Transition &transition) const {
    return transition.guard && model[transition.guard].kind == ExprKind::Literal &&
           model[transition.guard].value == 0;
  }

  template <typename IdType>
  void follow(IdType id) {
    ReferenceVisitor([&](auto needed) { keep(needed); })(model[id]);
    if constexpr (std::is_same_v<IdType, StateId>) {
      for (TransitionId transition : outgoing[id])
        keep(transition);
      for (AssumptionId assumption : assumed[id])
        keep(assumption);
      if (model[id].kind == StateKind::Parallel)
        for (StateId region : model[id].children)
          keep(region);
    }
  }

  /// Observations and conditions have no declaration, so the code that holds them must stay too.
  void keepWhatIsNamed() {
    std::set<const Event *> observed;
    for (const TemporalProperty &property : model.properties)
      for (const Occurrence *each : {&property.trigger, &property.subject, &property.release})
        for (const EventPattern &pattern : each->events)
          observed.insert(&model[pattern.event]);
    auto isNamed = [&](const Event &event) {
      return observed.contains(&event) || llvm::any_of(model.purposes, [&](const Purpose &purpose) {
               return llvm::is_contained(purpose.pattern, event.name);
             });
    };
    keepIf(model.events, isNamed);
    for (const Purpose &purpose : model.purposes)
      for (const std::optional<std::string> &label : purpose.pattern)
        if (label)
          for (StateId state : statesLabelled(model, *label))
            keep(state);
    auto mentions = [&](const Block &block) {
      bool found = false;
      walkStmts(model, block, [&](StmtId id) {
        found |= model[id].kind == StmtKind::Emit && model[model[id].event()].isProse &&
                 isNamed(model[model[id].event()]);
      });
      return found;
    };
    keepIf(model.routines, [&](const Routine &routine) { return mentions(routine.body); });
    keepIf(model.states, [&](const State &state) {
      return mentions(state.entry) || mentions(state.exit) || mentions(state.initialAction);
    });
    keepIf(model.transitions, [&](const Transition &transition) {
      return mentions(transition.action) ||
             (transition.style == LabelStyle::Annotated && !transition.trigger.empty() &&
              isNamed(model[transition.trigger[0][0].event]));
    });
  }

  template <typename IdType, typename T>
  void compact(IdVector<IdType, T> &table) {
    IdVector<IdType, T> kept;
    for (IdType id : table.ids())
      if (IdType &renumbered = renumbering<IdType>()[id])
        renumbered = kept.add(std::move(table[id]));
    table = std::move(kept);
  }

  template <typename... IdTypes>
  using Renumberings = std::tuple<IdVector<IdTypes, IdTypes>...>;

  Model &model;
  IdVector<StateId, std::vector<TransitionId>> outgoing;
  IdVector<StateId, std::vector<AssumptionId>> assumed;
  /// Absent for what is not kept.
  Renumberings<TypeId, ConstantId, VariableId, RoutineId, EventId, StateId, TransitionId,
               InvariantId, AssumptionId, PropertyId, ExprId, StmtId>
      renumberings;
  /// A queue, not recursion: chains of states are as long as the input makes them.
  std::vector<std::function<void()>> pending;
};

} // namespace

void removeUnreachableStates(Model &model) {
  Pruner pruner(model);
  pruner.keepAll(model.types, model.constants, model.routines);
  pruner.keepIf(model.variables, [](const Variable &variable) {
    return variable.storage <= Storage::Sensor && !variable.isProse;
  });
  pruner.keepIf(model.events, [](const Event &event) {
    return event.kind <= EventKind::Internal && !event.isProse;
  });
  pruner.prune();
}

void removeUnusedDeclarations(Model &model) {
  Pruner pruner(model);
  pruner.keepAll(model.states, model.transitions);
  pruner.keepIf(model.variables, [](const Variable &variable) {
    return variable.storage == Storage::Sensor && !variable.isProse;
  });
  pruner.keepIf(model.events, [](const Event &event) {
    return event.kind <= EventKind::Output && !event.isProse;
  });
  pruner.prune();
}

} // namespace ambit
