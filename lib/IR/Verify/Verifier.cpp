#include "IR/Verifier.h"

#include "IR/Calls.h"
#include "IR/Lists.h"
#include "IR/LtsBuilder.h"
#include "IR/Regions.h"
#include "IR/Verify/CodeVerifier.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

#include <cmath>

namespace ambit {
namespace {

class ModelVerifier {
public:
  explicit ModelVerifier(const Model &model) : model(model), code(model) {}

  /// Tables come before the code that refers to them.
  void verify() {
    for (const std::string &text : model.strings)
      ensureUnique("string", text, model.location);
    for (TypeId id : model.types.ids())
      verifyType(id);
    verifyStateTree();
    for (const Event &event : model.events)
      verifyEvent(event);
    verifySignatures();
    for (const Routine &routine : model.routines)
      verifyBody(routine);
    if (!isSystem())
      for (const BadCall &call : findBadCalls(model))
        ensure(false, call.location, "calls do not recurse, and nest within the limit");
    verifyBodies(model, code);
    verifyInitialValues();
    for (StateId id : model.states.ids())
      verifyState(id);
    for (const Transition &transition : model.transitions)
      verifyTransition(transition);
    verifyClaims();
  }

  void verify(llvm::ArrayRef<TransitionId> transitions) {
    for (TransitionId id : transitions)
      verifyTransition(model[id]);
  }

private:
  bool isLts() const { return model.notation == Notation::Lts; }
  bool isSystem() const { return model.notation == Notation::Modules; }
  bool isChart() const { return !isLts() && !isSystem(); }

  void ensureUnique(llvm::StringRef scope, llvm::StringRef name, Location location,
                    BodyId owner = {}) {
    ensure(names.insert(fmt::format("{} {}:{}", owner.index, scope, name)).second, location,
           "a name is unique in its scope");
  }

  void verifyFields(llvm::ArrayRef<Field> fields, size_t typeCount, Location location) {
    llvm::StringSet<> seen;
    for (const Field &field : fields)
      ensure(field.type.index < typeCount && seen.insert(field.name).second, location,
             "fields have distinct names, and types that come before their record");
  }

  bool isListOfItsItems(const Type &list) const {
    if (list.fields.size() != 2 || list.capacity > MaxListItems)
      return false;
    const Type &size = model[list.fields[SizeField].type],
               &items = model[list.fields[ItemsField].type];
    return size.low == 0 && size.high == list.capacity && items.kind == TypeKind::Array &&
           items.element == list.element && model[items.index].low == 0 &&
           model[items.index].size() == list.capacity;
  }

  void verifyType(TypeId id) {
    const Type &type = model[id];
    auto require = [&](bool holds, llvm::StringRef rule) { ensure(holds, type.location, rule); };
    if (!type.name.empty())
      ensureUnique("type", type.name, type.location, type.owner);
    require(!type.name.empty() || type.isList() ||
                (type.kind != TypeKind::Enum && type.kind != TypeKind::Record &&
                 type.kind != TypeKind::Opaque),
            "enumerations, records and opaque types have names");
    require(type.low <= type.high && type.low >= -MaxBound && type.high <= MaxBound,
            "a range is not empty and lies within the limit");
    require(type.kind != TypeKind::Opaque || isChart(), "only a statechart has opaque types");
    require(type.kind != TypeKind::Enum ||
                (type.low == 0 && type.size() == type.enumerators.size()),
            "an enumeration ranges over its enumerators");
    for (const std::string &enumerator : type.enumerators)
      ensureUnique(fmt::format("enumerator {}", id.index), enumerator, type.location);
    require(type.kind != TypeKind::Set || (type.element < id && model[type.element].isOrdinal() &&
                                           model[type.element].size() <= MaxSetMembers),
            "a set has a small ordinal element type that comes before it");
    require(type.kind != TypeKind::Array ||
                (type.element < id && type.index < id && model[type.index].isOrdinal()),
            "an array has an ordinal index, and comes after its parts");
    require((type.kind == TypeKind::Record) == !type.fields.empty(), "a record has fields");
    verifyFields(type.fields, id.index, type.location);
    require(!type.isList() || isListOfItsItems(type), "a list is its size and an array of items");
    require(scalarCount(model, id) <= MaxScalars, "a type's size is within the limit");
  }

  void verifyStateTree() {
    ensure(!model[RootState].parent && !model[RootState].children.empty() &&
               model[RootState].kind == (isSystem() ? StateKind::Parallel : StateKind::Normal),
           model.location, "the root has children, and is parallel only in a system");
    IdVector<StateId, unsigned> depths(model.states.size());
    for (StateId id : model.states.ids()) {
      const State &state = model[id];
      ensure((id == RootState || depths[id] != 0) && depths[id] <= (isLts() ? 1 : MaxNesting),
             state.location, "a state is a child of its parent, and nests within the limit");
      llvm::DenseSet<llvm::StringRef> siblings(state.children.size());
      for (StateId child : state.children) {
        ensure(child > id && model.states.contains(child) && model[child].parent == id,
               state.location, "a child comes after its parent and points back to it");
        ensure(siblings.insert(model[child].name).second, model[child].location,
               "sibling states have distinct names");
        depths[child] = depths[id] + 1;
      }
    }
  }

  void verifyEvent(const Event &event) {
    verifyFields(event.parameters, model.types.size(), event.location);
    if (event.kind >= EventKind::Entered) {
      ensure(model.states.contains(event.state) && event.state != RootState &&
                 event.parameters.empty(),
             event.location, "an entered, exited or done event is about a state");
      ensureUnique(fmt::format("event {}", event.state.index),
                   std::to_string(static_cast<int>(event.kind)), event.location);
      return;
    }
    if (isSystem())
      return ensure(model.harness || (event.kind == EventKind::Interaction &&
                                      model.channels.contains(event.channel)),
                    event.location, "a system's events travel over channels");
    ensure(!event.state && (isLts() ? event.parameters.empty() && event.kind != EventKind::Internal
                                    : event.kind < EventKind::Condition),
           event.location, "an event suits its notation");
    ensure(!event.isProse || (event.kind == EventKind::Output && event.parameters.empty()),
           event.location, "an observation is an output without parameters");
    std::string name = fmt::format("{} {}{}", event.port.size(), event.port, event.name);
    if (event.isProse || event.kind == EventKind::Condition)
      return ensureUnique("prose event", name, event.location);
    if (event.kind != EventKind::Output)
      ensureUnique("received", name, event.location);
    if (event.kind != EventKind::Input)
      ensureUnique("emitted", name, event.location);
  }

  void verifySignatures() {
    for (const Constant &constant : model.constants) {
      ensureUnique("value", constant.name, constant.location, constant.owner);
      ensure(model.types.contains(constant.type), constant.location, "a constant has a type");
    }
    for (const Variable &variable : model.variables) {
      ensure(model.types.contains(variable.type), variable.location, "a variable has a type");
      ensure(!variable.isProse ||
                 (variable.storage == Storage::Sensor && variable.type == BoolType),
             variable.location, "an opaque guard is a Boolean sensor");
      ensure(variable.storage != Storage::Sensor || !holdsOpaque(model, variable.type),
             variable.location, "a sensor holds no opaque value");
      // A header's variables have no owner.
      if (variable.storage <= Storage::Sensor && (variable.owner || !isSystem()))
        ensureUnique(variable.isProse ? "prose" : "value", variable.name, variable.location,
                     variable.owner);
    }
    for (const Routine &routine : model.routines) {
      ensureUnique("value", routine.name, routine.location, routine.owner);
      ensure(!routine.result || model.types.contains(routine.result), routine.location,
             "a result has a type");
      for (VariableId id : routine.parameters)
        ensure(model.variables.contains(id) &&
                   (model[id].storage == Storage::Local ||
                    (model[id].storage == Storage::Reference && !routine.result)),
               routine.location, "a parameter is a local, or a procedure's reference");
    }
  }

  void verifyBody(const Routine &routine) {
    code.enterBody(routine.owner);
    code.verifyBlock(routine.body, routine.location, routine.parameters, &routine);
    ensure(!routine.result || alwaysReturns(model, routine.body), routine.location,
           "a function returns on every path");
  }

  void verifyInitialValues() {
    for (ConstantId id : model.constants.ids()) {
      code.verifyValue(model[id].value, model[id].type, model[id].location);
      auto varies = [&](const Expr &expr) {
        return expr.kind == ExprKind::Variable || expr.kind == ExprKind::Call ||
               expr.kind == ExprKind::InState || expr.kind == ExprKind::NotYet ||
               (expr.kind == ExprKind::Constant && expr.constant() >= id);
      };
      ensure(!findThroughCalls(model, model[id].value, varies), model[id].location,
             "a constant reads only earlier constants");
    }
    for (VariableId id : model.variables.ids()) {
      if (!model[id].initial)
        continue;
      code.enterBody(model[id].owner);
      code.verifyValue(model[id].initial, model[id].type, model[id].location);
      ensure(model[id].storage == Storage::State && !findEarlyRead(model, id), model[id].location,
             "a state variable's initial value reads only earlier variables");
    }
  }

  void verifyTargets(llvm::ArrayRef<StateId> targets, Location location) {
    OrthogonalStates entered(model);
    for (StateId target : targets) {
      ensure(model.states.contains(target) && target != RootState, location, "a target exists");
      ensure(targets.size() == 1 || !entered.add(target), location,
             "targets lie in different regions");
    }
  }

  void verifyState(StateId id) {
    const State &state = model[id];
    auto require = [&](bool holds, llvm::StringRef rule) { ensure(holds, state.location, rule); };
    bool isCompound = state.kind == StateKind::Normal && !state.children.empty();
    require(state.kind <= StateKind::Parallel || state.children.empty(),
            "final and history states have no children");
    require(state.isHistory() || isCompound == !state.initial.empty(),
            "exactly the normal states with children have an initial state");
    if (!isSystem())
      verifyTargets(state.initial, state.location);
    for (StateId target : state.initial)
      require(isInside(model, target, state.isHistory() ? state.parent : id),
              "an initial state lies inside its owner");
    require(state.initialAction.empty() || !state.initial.empty(),
            "an initial action has an initial state");
    require((!state.isHistory() && !isLts()) ||
                (state.entry.empty() && state.exit.empty() && state.deferred.empty()),
            "a history, or a state of an LTS, has no behaviour of its own");
    for (EventId event : state.deferred)
      require(model.events.contains(event) && (model[event].kind == EventKind::Input ||
                                               model[event].kind == EventKind::Internal),
              "only inputs and internal events are deferred");
    for (const Block *block : {&state.entry, &state.initialAction, &state.exit})
      code.verifyBlock(*block, state.location);
  }

  std::vector<VariableId> bindersOf(const EventPatterns &patterns, Location location,
                                    bool admitsOutputs = false) {
    ensure(patterns.size() == 1 || (!patterns.empty() && model.notation == Notation::Synchronous),
           location, "only a synchronous trigger needs several events at once");
    std::vector<VariableId> binders;
    for (const EventPattern &pattern : patterns) {
      ensure(model.events.contains(pattern.event) &&
                 (admitsOutputs || model[pattern.event].kind != EventKind::Output),
             location, "a trigger is an event that can be received");
      const std::vector<Field> &parameters = model[pattern.event].parameters;
      ensure(pattern.binders.empty() || pattern.binders.size() == parameters.size(), location,
             "a trigger has no binders, or one for each parameter");
      for (auto [id, parameter] : llvm::zip(pattern.binders, parameters)) {
        if (!id)
          continue;
        ensure(model.variables.contains(id) && model[id].storage == Storage::Bound &&
                   sameType(model, model[id].type, parameter.type),
               location, "a binder is a bound variable of its parameter's type");
        binders.push_back(id);
      }
    }
    llvm::sort(binders);
    return binders;
  }

  void verifyTransition(const Transition &transition) {
    Location location = transition.location;
    auto require = [&](bool holds, llvm::StringRef rule) { ensure(holds, location, rule); };
    code.enterBody(transition.owner);
    if (!transition.name().empty() && !isSystem())
      ensureUnique("transition", transition.name(), location);
    require(model.states.contains(transition.source) && !model[transition.source].isHistory(),
            "a source is a state that can be active");
    require(isLts() || isSystem() || model[transition.source].kind != StateKind::Final,
            "no transition leaves a final state");
    require(transition.source != RootState || transition.isLocal || transition.targets.empty(),
            "no transition leaves the root");
    verifyTargets(transition.targets, location);
    std::optional<std::vector<VariableId>> shared;
    for (const EventPatterns &patterns : transition.trigger) {
      std::vector<VariableId> binders = bindersOf(patterns, location);
      require(binders == shared.value_or(binders), "every alternative binds the same variables");
      shared = std::move(binders);
    }
    std::vector<VariableId> binders = shared.value_or(std::vector<VariableId>());
    llvm::append_range(binders, transition.any);
    if (isSystem())
      verifyModuleClauses(model, transition, code);
    require(transition.trigger.empty() || !transition.delay, "a timed transition has no trigger");
    require(!transition.guard || !transition.isElse, "an 'else' transition has no guard");
    if (transition.delay)
      code.verifyValue(transition.delay, IntType, location, transition.any);
    require(!transition.latest || transition.delay, "a window has a start");
    if (transition.latest)
      code.verifyValue(transition.latest, IntType, location, transition.any);
    if (transition.guard)
      code.verifyValue(transition.guard, BoolType, location, binders);
    code.verifyBlock(transition.action, location, binders);
    double probability = transition.notes->probability.value_or(0);
    double cost = transition.notes->cost.value_or(0);
    require(probability >= 0 && probability <= 1 && cost >= 0 && std::isfinite(cost),
            "a probability is from 0 to 1, and a cost is not negative");
    if (isLts())
      verifyLtsTransition(transition);
  }

  void verifyLtsTransition(const Transition &transition) {
    auto emits = [&](StmtId stmt) { return model[stmt].kind == StmtKind::Emit; };
    ensure(transition.source != RootState && transition.targets.size() == 1 &&
               transition.trigger.size() <= 1 && !transition.delay && !transition.guard &&
               !transition.isElse && llvm::all_of(transition.action, emits),
           transition.location, "a transition of an LTS is a source, a label and a target");
    LtsLabel label = labelOf(model, transition);
    bool isCondition = label.trigger && model[label.trigger].kind == EventKind::Condition;
    ensure(label.style == LabelStyle::Annotated
               ? transition.trigger.size() + label.outputs.size() == 1
               : !isCondition && (label.style == LabelStyle::Signed ||
                                  (label.trigger && label.outputs.empty())),
           transition.location, "a label can be written in its style");
  }

  /// Returns `visible` and the binders. The events are of kind `last` or an earlier one.
  std::vector<VariableId> verifyOccurrence(const Occurrence &occurrence, EventKind last,
                                           std::vector<VariableId> visible, Location location) {
    ensure(isChart() && !occurrence.events.empty(), location,
           "an assumption or property names events of a statechart");
    std::vector<VariableId> binders = bindersOf({occurrence.events.front()}, location, true);
    for (const EventPattern &pattern : occurrence.events)
      ensure(bindersOf({pattern}, location, true) == binders && model[pattern.event].kind <= last,
             location,
             "a tester can see the events of an assumption or property, and each binds the same "
             "variables");
    llvm::append_range(visible, binders);
    if (occurrence.guard)
      code.verifyValue(occurrence.guard, BoolType, location, visible);
    ensure(!findEventRead(model, occurrence.guard), location,
           "an assumption or property does not ask which event is being handled");
    return visible;
  }

  void verifyProperty(const TemporalProperty &property) {
    Location location = property.location;
    ensureUnique("property", property.name, location);
    std::vector<VariableId> binders =
        verifyOccurrence(property.trigger, EventKind::Output, {}, location);
    verifyOccurrence(property.subject, EventKind::Output, binders, location);
    if (!property.release.events.empty()) {
      ensure(property.kind == TemporalProperty::Kind::Never && !property.bound, location,
             "only a 'never' without a bound has an 'until'");
      verifyOccurrence(property.release, EventKind::Output, binders, location);
    }
    if (property.bound)
      code.verifyValue(property.bound, IntType, location);
  }

  void verifyClaims() {
    for (const auto &[scope, inputs, condition, location] : model.assumptions) {
      ensure(condition && model.states.contains(scope) && !model[scope].isHistory(), location,
             "an assumption has a condition, and a state that can be active");
      verifyOccurrence({inputs, condition}, EventKind::Input, {}, location);
    }
    for (const TemporalProperty &property : model.properties)
      verifyProperty(property);
    for (const Invariant &invariant : model.invariants) {
      ensureUnique("invariant", invariant.name, invariant.location, invariant.owner);
      code.enterBody(invariant.owner);
      code.verifyValue(invariant.condition, BoolType, invariant.location);
      ensure(!findEnvironmentRead(model, invariant.condition), invariant.location,
             "an invariant reads no sensor or event");
    }
    for (const Purpose &purpose : model.purposes) {
      ensureUnique("purpose", purpose.name, purpose.location);
      ensure(!purpose.pattern.empty(), purpose.location, "a purpose has a pattern");
    }
  }

  const Model &model;
  CodeVerifier code;
  llvm::StringSet<> names;
};

} // namespace

bool isWellFormed(const Model &model) {
  Diagnostics unheard;
  return verify(unheard, model, {});
}

bool areWellFormed(const Model &model, llvm::ArrayRef<TransitionId> transitions) {
  try {
    ModelVerifier(model).verify(transitions);
    return true;
  } catch (const BrokenRule &) {
    return false;
  }
}

bool verify(Diagnostics &diags, const Model &model, llvm::StringRef author) {
  try {
    ModelVerifier(model).verify();
    return true;
  } catch (const BrokenRule &broken) {
    diags.report(diag::InvalidModel, broken.location,
                 "internal error: {} made a model that breaks the rule that {}", author,
                 broken.rule);
    return false;
  }
}

} // namespace ambit
