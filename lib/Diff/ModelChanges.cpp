#include "Diff/ModelChanges.h"

#include "IR/Print/CodePrinter.h"
#include "IR/Printer.h"
#include "Mutation/UnitText.h"
#include "Observe/Stimulus.h"
#include "Support/Format.h"
#include "Support/Text.h"

namespace ambit {
namespace {

struct Declaration {
  bool isInterface;
  std::string_view subject;
  /// What makes two declarations with different texts versions of one.
  std::string key;
  std::string text;
  Location location;
  TransitionId transition;
};

class DeclarationLister {
public:
  explicit DeclarationLister(const Model &model)
      : model(model), code(model), printer(model), isPublic(model.types.size()) {
    addEvents();
    addVariables();
    addTypesAndConstants();
    addRoutines();
    addModules();
    addStates();
    addTransitions();
    addClaims();
  }

  std::vector<Declaration> list;

private:
  /// In a system, each body has names of its own.
  void add(bool isInterface, std::string_view subject, const std::string &key, std::string text,
           Location location, BodyId owner = {}) {
    std::string scope = owner && owner != RootBody ? model[owner].name : "";
    if (!scope.empty())
      text = fmt::format("body {} {{ {} }}", scope, text);
    list.push_back({isInterface, subject, scope + "." + key, std::move(text), location});
  }

  void publish(TypeId id) {
    if (!id || std::exchange(isPublic[id], true))
      return;
    publish(model[id].element);
    publish(model[id].index);
    for (const Field &field : model[id].fields)
      publish(field.type);
  }

  void addEvents() {
    for (EventId id : model.events.ids()) {
      const Event &event = model[id];
      std::string_view subject = event.kind == EventKind::Input         ? "input"
                                 : event.kind == EventKind::Output      ? "output"
                                 : event.kind == EventKind::Condition   ? "condition"
                                 : event.kind == EventKind::Internal    ? "event"
                                 : event.kind == EventKind::Interaction ? "interaction"
                                                                        : "";
      if (subject.empty())
        continue;
      bool isInterface = event.kind != EventKind::Internal && event.kind != EventKind::Interaction;
      for (const Field &parameter : event.parameters)
        publish(isInterface ? parameter.type : TypeId());
      std::string name = (event.channel ? model[event.channel].name + "." : "") + printer.text(id);
      std::string fields = joined(event.parameters, [&](auto &each) { return code.field(each); });
      add(isInterface, subject, name,
          fmt::format("{} {}{};", subject, name, fields.empty() ? "" : "(" + fields + ")"),
          event.location);
    }
  }

  void addVariables() {
    for (const Variable &variable : model.variables) {
      bool isSensor = variable.storage == Storage::Sensor;
      if (!isSensor && variable.storage != Storage::State)
        continue;
      publish(isSensor ? variable.type : TypeId());
      add(isSensor, isSensor ? "sensor" : "variable", variable.name,
          fmt::format("{} {}: {}{};", isSensor ? "sensor" : "var", spellCodeName(variable.name),
                      code.type(variable.type),
                      variable.initial ? " = " + code.value(variable.initial) : ""),
          variable.location, variable.owner);
    }
  }

  void addTypesAndConstants() {
    for (TypeId id : model.types.ids())
      if (const Type &type = model[id]; !type.name.empty() && type.location)
        add(isPublic[id], "type", type.name,
            fmt::format("type {} = {};", spellCodeName(type.name), definitionOf(id)), type.location,
            type.owner);
    for (const Constant &constant : model.constants)
      add(false, "constant", constant.name,
          fmt::format("const {} = {};", spellCodeName(constant.name), code.value(constant.value)),
          constant.location, constant.owner);
  }

  std::string definitionOf(TypeId id) const {
    const Type &type = model[id];
    if (type.kind == TypeKind::Enum)
      return "enum { " + joined(type.enumerators, spellCodeName) + " }";
    if (type.kind == TypeKind::Record && !type.isList())
      return "record { " + joined(type.fields, [&](auto &each) { return code.field(each); }) + " }";
    return type.kind == TypeKind::Opaque ? "opaque" : code.definition(id);
  }

  void addRoutines() {
    for (const Routine &routine : model.routines) {
      std::string parameters = joined(routine.parameters, [&](VariableId id) {
        return (model[id].storage == Storage::Reference ? "var " : "") +
               code.field({model[id].name, model[id].type});
      });
      std::string_view subject = routine.result ? "function" : "procedure";
      add(false, subject, routine.name,
          fmt::format("{} {}({}){} {}", subject, spellCodeName(routine.name), parameters,
                      routine.result ? ": " + code.type(routine.result) : "",
                      code.block(routine.body, std::nullopt)),
          routine.location, routine.owner);
    }
  }

  void addModules() {
    for (ModuleId id : model.modules.ids()) {
      const Module &module = model[id];
      if (id != RootModule)
        add(false, "module", module.name,
            fmt::format("{} {{ {} }}", unitText(model, code, id),
                        joined(
                            module.points,
                            [&](PointId point) { return unitText(model, code, point); }, " ")),
            module.location, module.owner);
    }
    for (BodyId id : model.bodies.ids()) {
      for (PointId point : model[id].points)
        add(false, "point", model[point].name, unitText(model, code, point), model[point].location,
            id);
      for (auto [position, initializer] : llvm::enumerate(model[id].initializers))
        add(false, "initializer", "", unitText(model, code, Unit(id, position)),
            initializer.location, id);
    }
  }

  std::string pathOf(StateId id) const {
    StateId parent = model[id].parent;
    return (parent && parent != RootState ? pathOf(parent) + "." : "") + model[id].name;
  }

  void addStates() {
    for (StateId id : model.states.ids()) {
      const State &state = model[id];
      std::string text = unitText(model, code, id);
      if (state.kind == StateKind::Parallel || state.kind == StateKind::Final)
        text.insert(0, state.kind == StateKind::Final ? "final " : "parallel ");
      if (!state.deferred.empty())
        text += " defer " + joined(state.deferred, [&](EventId each) { return code.event(each); });
      if (state.parent && state.parent != RootState)
        text += " // in " + pathOf(state.parent);
      if (!text.empty())
        add(false, "state", printer.text(id), std::move(text), state.location);
    }
  }

  static std::string tagsOf(llvm::ArrayRef<std::string> requirements) {
    return requirements.empty() ? "" : " @requirement(" + joined(requirements, quote) + ")";
  }

  void addTransitions() {
    for (TransitionId id : model.transitions.ids()) {
      const Transition &transition = model[id];
      std::string text = unitText(model, code, id) + (transition.isLocal ? " local" : "") +
                         tagsOf(transition.notes->requirements);
      if (transition.notes->probability)
        text += fmt::format(" @probability({})", *transition.notes->probability);
      if (transition.notes->cost)
        text += fmt::format(" @cost({})", *transition.notes->cost);
      std::string key = printer.text(transition.source);
      for (const EventPatterns &patterns : transition.trigger)
        key += " " + printer.text(patterns.front().event);
      add(false, "transition", transition.name().empty() ? key : transition.name(), std::move(text),
          transition.location, transition.owner);
      list.back().transition = id;
    }
  }

  void addClaims() {
    for (AssumptionId id : model.assumptions.ids()) {
      StateId scope = model[id].scope;
      std::string text = printer.text(id) + ";";
      add(true, "assumption", printer.text(model[id].inputs.front().event),
          scope && scope != RootState ? fmt::format("state {} {{ {} }}", code.state(scope), text)
                                      : text,
          model[id].location);
    }
    for (const Invariant &each : model.invariants)
      add(false, "invariant", each.name,
          fmt::format("invariant {}: {}{};", spellName(each.name), code.value(each.condition),
                      tagsOf(each.requirements)),
          each.location, each.owner);
    for (const TemporalProperty &each : model.properties)
      add(false, "property", each.name,
          fmt::format("property {}: {}{};", spellName(each.name), code.claim(each),
                      tagsOf(each.requirements)),
          each.location);
  }

  const Model &model;
  CodePrinter code;
  Printer printer;
  /// Whether an input, an output or a sensor has the type.
  IdVector<TypeId, uint8_t> isPublic;
};

/// Equal texts cancel. Of those that are left, equal keys make a change.
void compareDeclarations(const std::vector<Declaration> &olds, const std::vector<Declaration> &news,
                         std::vector<ModelChange> &changes) {
  std::vector<const Declaration *> partners(news.size());
  std::vector<bool> isTaken(olds.size());
  for (auto member : {&Declaration::text, &Declaration::key}) {
    std::multimap<std::pair<std::string_view, std::string_view>, size_t> waiting;
    for (auto [position, old] : llvm::enumerate(olds))
      if (!isTaken[position])
        waiting.emplace(std::pair<std::string_view, std::string_view>(old.subject, old.*member),
                        position);
    for (auto [now, partner] : llvm::zip(news, partners))
      if (auto [first, end] = waiting.equal_range({now.subject, now.*member});
          !partner && first != end) {
        partner = &olds[first->second];
        isTaken[first->second] = true;
        waiting.erase(first);
      }
  }
  const Declaration none{};
  auto add = [&](const Declaration &old, const Declaration &now) {
    changes.push_back({old.isInterface || now.isInterface,
                       old.subject.empty() ? now.subject : old.subject, old.text, now.text,
                       old.location, now.location, false, old.transition, now.transition});
  };
  for (auto [position, old] : llvm::enumerate(olds))
    if (!isTaken[position])
      add(old, none);
  for (auto [now, partner] : llvm::zip(news, partners))
    if (!partner || partner->text != now.text)
      add(partner ? *partner : none, now);
}

/// The model as it prints without what no tester can notice. Its printed form reads back as the
/// same model, so two that give one text behave alike.
std::string codeOf(Model model) {
  model.name = "M";
  model.invariants = {};
  model.properties = {};
  model.purposes.clear();
  // A system's inputs and ports are named after its transitions and variables.
  if (!dictatesValues(model)) {
    unsigned count = 0;
    auto rename = [&](std::string &name) { name = fmt::format("name {}", ++count); };
    for (Variable &variable : model.variables)
      if (variable.storage == Storage::State)
        rename(variable.name);
    for (Constant &constant : model.constants)
      rename(constant.name);
    for (Routine &routine : model.routines)
      rename(routine.name);
  }
  for (Transition &transition : model.transitions)
    transition.notes.edit() = {.name = dictatesValues(model) ? transition.name() : ""};
  std::string text;
  llvm::raw_string_ostream out(text);
  Printer(model).printModel(out);
  return text;
}

} // namespace

ModelChanges listChanges(const Model &older, const Model &newer, const StateMatch &states) {
  ModelChanges changes;
  // With the new names, a transition of a renamed state is no change.
  Model renamed = older;
  renamed.name = newer.name;
  IdVector<StateId, std::string> oldNames = qualifiedStateNames(older),
                                 newNames = qualifiedStateNames(newer);
  for (StateId id : older.states.ids())
    if (StateId now = states.newOfOld[id]; now && older[id].name != newer[now].name) {
      renamed[id].name = newer[now].name;
      changes.list.push_back({false, "state", oldNames[id], newNames[now], older[id].location,
                              newer[now].location, /*isRename=*/true});
    }
  compareDeclarations(DeclarationLister(renamed).list, DeclarationLister(newer).list, changes.list);
  std::stable_partition(changes.list.begin(), changes.list.end(),
                        std::mem_fn(&ModelChange::isInterface));
  changes.keepsCode = codeOf(std::move(renamed)) == codeOf(newer);
  return changes;
}

} // namespace ambit
