// The structure of a model for scripts. Types and code appear as text in the Ambit language.
#include "Emit/ModelWriters/ModelWriters.h"
#include "IR/Printer.h"
#include "Support/Json.h"

namespace ambit {
namespace {

class ModelDocument {
public:
  ModelDocument(const Sources &sources, const Model &model, llvm::json::OStream &json)
      : sources(sources), model(model), printer(model), json(json) {}

  void write() {
    constexpr llvm::StringLiteral Notations[] = {"lts", "run_to_completion", "synchronous",
                                                 "system"};
    json.attribute("model", model.name);
    json.attribute("notation", Notations[static_cast<int>(model.notation)]);
    writeBehaviour(model[RootState]);
    objects("constants", model.constants, [&](const Constant &constant) {
      writeField({constant.name, constant.type});
      text("value", constant.value);
    });
    writeVariables("variables", Storage::State);
    writeVariables("sensors", Storage::Sensor);
    writeEvents("inputs", EventKind::Input);
    writeEvents("outputs", EventKind::Output);
    writeEvents("events", EventKind::Internal);
    if (model.notation == Notation::Modules)
      writeModules();
    objects("states", IdRange<StateId>{1, model.states.ids().last},
            [&](StateId id) { writeState(id); });
    objects("transitions", model.transitions.ids(), [&](TransitionId id) { writeTransition(id); });
    objects("invariants", model.invariants, [&](const Invariant &invariant) {
      json.attribute("name", invariant.name);
      text("condition", invariant.condition);
      writeRequirements(invariant.requirements);
    });
    objects("assumptions", model.assumptions.ids(), [&](AssumptionId id) { writeAssumption(id); });
    objects("properties", model.properties.ids(), [&](PropertyId id) {
      json.attribute("name", model[id].name);
      text("text", id);
      writeRequirements(model[id].requirements);
      json.attribute("line", sources.line(model[id].location));
    });
    objects("purposes", model.purposes, [&](const Purpose &purpose) {
      json.attribute("name", purpose.name);
      json.attribute("rejects", purpose.rejects);
      json.attribute("pattern", purpose.pattern);
    });
    std::string source;
    llvm::raw_string_ostream stream(source);
    printer.printModel(stream);
    json.attribute("source", source);
  }

private:
  template <typename Range, typename Write>
  void objects(llvm::StringRef key, const Range &items, Write write) {
    json.attributeArray(key, [&] {
      for (const auto &item : items)
        json.object([&] { write(item); });
    });
  }

  template <typename IdType>
  void text(llvm::StringRef key, IdType id) {
    if (id)
      json.attribute(key, printer.text(id));
  }

  void texts(llvm::StringRef key, const auto &ids) {
    if (!ids.empty())
      json.attributeArray(key, [&] {
        for (auto id : ids)
          json.value(printer.text(id));
      });
  }

  void writeField(const Field &field) {
    json.attribute("name", field.name);
    text("type", field.type);
  }

  void writeVariables(llvm::StringRef key, Storage storage) {
    auto isListed = [&](const Variable &variable) { return variable.storage == storage; };
    objects(key, llvm::make_filter_range(model.variables, isListed), [&](const Variable &variable) {
      writeField({variable.name, variable.type});
      text("initial", variable.initial);
    });
  }

  void writeEvents(llvm::StringRef key, EventKind kind) {
    auto isListed = [&](const Event &event) { return event.kind == kind; };
    objects(key, llvm::make_filter_range(model.events, isListed), [&](const Event &event) {
      json.attribute("name", event.name);
      if (event.channel)
        json.attribute("channel", model[event.channel].name);
      if (!event.port.empty())
        json.attribute("port", event.port);
      objects("parameters", event.parameters, [&](const Field &field) { writeField(field); });
    });
  }

  void writeModules() {
    writeEvents("interactions", EventKind::Interaction);
    objects("bodies", model.bodies.ids(), [&](BodyId id) {
      const Module &header = model[model[id].module];
      text("name", model[id].state);
      json.attribute("module", header.name);
      json.attribute("class", llvm::StringRef(ModuleClassNames[static_cast<int>(header.kind)]));
      objects("points", pointsOf(model, id), [&](PointId each) {
        const Point &point = model[each];
        json.attribute("name", point.name);
        json.attribute("channel", model[point.channel].name);
        json.attribute("role", model[point.channel].roles[point.role]);
        json.attribute("queue", point.isCommon ? "common" : "individual");
        texts("dimensions", point.dimensions);
      });
    });
  }

  void writeBehaviour(const State &state) {
    texts("initial", state.initial);
    texts("initial_action", state.initialAction);
    texts("entry", state.entry);
    texts("exit", state.exit);
    texts("deferred", state.deferred);
  }

  void writeState(StateId id) {
    constexpr llvm::StringLiteral Kinds[] = {"state", "parallel", "final", "history",
                                             "deep_history"};
    const State &state = model[id];
    text("name", id);
    json.attribute("kind", Kinds[static_cast<int>(state.kind)]);
    if (state.parent != RootState)
      text("parent", state.parent);
    writeBehaviour(state);
    json.attribute("line", sources.line(state.location));
  }

  void writeRequirements(const std::vector<std::string> &requirements) {
    if (!requirements.empty())
      json.attribute("requirements", requirements);
  }

  void writeAssumption(AssumptionId id) {
    if (model[id].scope != RootState)
      text("state", model[id].scope);
    text("text", id);
    json.attribute("line", sources.line(model[id].location));
  }

  void writeTransition(TransitionId id) {
    const Transition &transition = model[id];
    if (!transition.name().empty())
      json.attribute("name", transition.name());
    if (transition.source != RootState)
      text("source", transition.source);
    texts("from", transition.from);
    texts("targets", transition.targets);
    json.attribute("label", printer.label(id));
    text("guard", transition.guard);
    texts("action", transition.action);
    writeRequirements(transition.notes->requirements);
    if (transition.notes->probability)
      json.attribute("probability", *transition.notes->probability);
    if (transition.notes->cost)
      json.attribute("cost", *transition.notes->cost);
    json.attribute("line", sources.line(transition.location));
  }

  const Sources &sources;
  const Model &model;
  Printer printer;
  llvm::json::OStream &json;
};

} // namespace

void writeModelAsJson(Diagnostics &diags, const Model &model, llvm::raw_ostream &out) {
  writeDocument(out, "ambit-model", [&](llvm::json::OStream &json) {
    ModelDocument(diags.sources, model, json).write();
  });
}

} // namespace ambit
