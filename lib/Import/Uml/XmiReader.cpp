// UML 2 state machines in XMI, as Papyrus and Enterprise Architect write them.
#include "Import/Readers.h"
#include "Import/Script/Script.h"
#include "Import/Uml/Chart.h"
#include "Import/Uml/XmiIndex.h"
#include "Parse/Parser.h"
#include "Support/Text.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit::uml {
namespace {

using Element = pugi::xml_node;

bool isMachine(Element element) {
  return (typeOf(element) == "StateMachine" || typeOf(element) == "ProtocolStateMachine") &&
         element.child("region");
}

class XmiReader {
public:
  XmiReader(Diagnostics &diags, XmiIndex &index, const Snippet &name)
      : diags(diags), index(index), chart(name) {}

  Chart read(Element machine) {
    addMachine(machine, Top);
    return std::move(chart);
  }

private:
  /// One use of a machine. Each submachine state has its own copy of the vertices.
  struct Instance {
    std::map<Element, VertexId> vertices;
    std::vector<Element> transitions;
  };

  Snippet nameOf(Element element, llvm::StringRef otherwise = {}) const {
    Snippet name = index.text(element, "name");
    return name ? name : Snippet{otherwise.str(), index.locate(element)};
  }

  Instance addMachine(Element machine, VertexId owner) {
    Instance instance;
    Location at = chart[owner].name.location;
    if (llvm::is_contained(open, machine)) {
      diags.report(diag::Cycle, at, "'{}' is a submachine of itself", nameOf(machine).text);
    } else if (!diags.hasErrors()) {
      open.push_back(machine);
      if (Element base = index.one(machine, "extendedStateMachine"))
        diags.report(diag::Unsupported, index.locate(machine),
                     "Ambit cannot model a machine that extends another, '{}'", nameOf(base).text);
      addAttributes(machine);
      addAttributes(machine.parent());
      addRegions(machine, owner, instance);
      for (Element transition : instance.transitions)
        if (!isFull)
          addTransition(transition, instance);
      open.pop_back();
    }
    return instance;
  }

  /// Submachines, and regions that are given by reference, may be used again and again.
  bool hasRoom(VertexId owner) {
    constexpr size_t MaxVertices = 1'000'000;
    if ((chart.vertices.size() > MaxVertices || depth > MaxNesting) && !std::exchange(isFull, true))
      diags.report(diag::TooLarge, chart[owner].name.location,
                   "submachines make more than {} states, or {} levels", MaxVertices, MaxNesting);
    return !isFull;
  }

  void addRegions(Element element, VertexId owner, Instance &instance) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    if (!hasRoom(owner))
      return;
    std::vector<Element> regions = index.all(element, "region");
    std::erase_if(regions, [](Element region) { return !region.child("subvertex"); });
    if (regions.size() > 1 && owner == Top) {
      Snippet name = chart[Top].name;
      owner = chart.add(name, VertexKind::Parallel, Top);
      chart.connect(chart.add(name, VertexKind::Initial, Top), owner, name.location);
    }
    if (regions.size() > 1)
      chart[owner].kind = VertexKind::Parallel;
    for (Element point : index.all(element, "connectionPoint"))
      addVertex(point, owner, instance);
    for (Element region : regions) {
      VertexId parent = regions.size() > 1
                            ? chart.add(nameOf(region, "region"), VertexKind::State, owner)
                            : owner;
      for (Element vertex : region.children("subvertex"))
        addVertex(vertex, parent, instance);
    }
    for (Element region : element.children("region"))
      llvm::append_range(instance.transitions, region.children("transition"));
  }

  std::optional<VertexKind> kindOf(Element element, llvm::StringRef word) const {
    if (typeOf(element) == "State")
      return VertexKind::State;
    if (typeOf(element) == "FinalState")
      return VertexKind::Final;
    return llvm::StringSwitch<std::optional<VertexKind>>(word)
        .Cases("", "initial", VertexKind::Initial)
        .Case("choice", VertexKind::Choice)
        .Case("junction", VertexKind::Junction)
        .Case("fork", VertexKind::Fork)
        .Case("join", VertexKind::Join)
        .Case("shallowHistory", VertexKind::ShallowHistory)
        .Case("deepHistory", VertexKind::DeepHistory)
        .Case("entryPoint", VertexKind::EntryPoint)
        .Case("exitPoint", VertexKind::ExitPoint)
        .Case("terminate", VertexKind::Final)
        .Default(std::nullopt);
  }

  void addVertex(Element element, VertexId parent, Instance &instance) {
    Snippet word = index.text(element, "kind");
    std::optional<VertexKind> kind = kindOf(element, word.text);
    if (!kind) {
      diags.report(diag::Syntax, word.location, "'{}' is no kind of pseudostate", word.text);
      return;
    }
    llvm::StringRef otherwise = word                        ? word.view()
                                : kind == VertexKind::Final ? "end"
                                : kind == VertexKind::State ? "state"
                                                            : "start";
    VertexId id =
        chart.add(nameOf(element, otherwise), *kind, word.text == "terminate" ? Top : parent);
    instance.vertices[element] = id;
    if (kind != VertexKind::State)
      return;
    chart[id].entry = behaviours(element, "entry");
    chart[id].isBusy = element.child("doActivity");
    llvm::append_range(chart[id].entry, behaviours(element, "doActivity"));
    chart[id].exit = behaviours(element, "exit");
    Arrow deferring;
    for (Element trigger : index.all(element, "deferrableTrigger"))
      addTrigger(trigger, deferring);
    chart[id].deferred = deferring.triggers;
    if (Element machine = index.one(element, "submachine"))
      addSubmachine(element, machine, instance);
    else
      addRegions(element, id, instance);
  }

  void addSubmachine(Element state, Element machine, Instance &outer) {
    Instance inner = addMachine(machine, outer.vertices[state]);
    for (Element reference : index.all(state, "connection"))
      for (const char *side : {"entry", "exit"})
        if (auto point = inner.vertices.find(index.one(reference, side));
            point != inner.vertices.end())
          outer.vertices[reference] = point->second;
    // Enterprise Architect draws arrows to the submachine's points themselves.
    outer.vertices.merge(inner.vertices);
  }

  VertexId endOf(Element transition, const char *side, const Instance &instance) {
    size_t errorsBefore = diags.errorCount();
    auto vertex = instance.vertices.find(index.one(transition, side));
    if (vertex != instance.vertices.end())
      return vertex->second;
    if (errorsBefore == diags.errorCount())
      diags.report(diag::IllFormed, index.locate(transition),
                   "the {} of this transition is no vertex of its state machine", side);
    return {};
  }

  void addTransition(Element element, const Instance &instance) {
    VertexId source = endOf(element, "source", instance),
             target = endOf(element, "target", instance);
    if (!source || !target)
      return;
    Arrow arrow{source, {target}, index.locate(element)};
    Snippet kind = index.text(element, "kind");
    arrow.isLocal = kind.text == "local" && !isFromEnterpriseArchitect(element);
    if (kind.text == "internal")
      arrow.targets.clear();
    arrow.guard = constraint(index.one(element, "guard"));
    if (!arrow.guard)
      arrow.guard = constraint(index.one(element, "preCondition"));
    arrow.postcondition = constraint(index.one(element, "postCondition"));
    arrow.actions = behaviours(element, "effect");
    for (Element trigger : index.all(element, "trigger"))
      addTrigger(trigger, arrow);
    if (arrow.triggers.empty())
      for (Element operation : index.all(element, "referred"))
        arrow.triggers.push_back(triggerOf(operation, "ownedParameter"));
    chart.arrows.add(std::move(arrow));
  }

  /// It calls every transition local.
  static bool isFromEnterpriseArchitect(Element element) {
    Element about = element.root().first_child().child("xmi:Documentation");
    return llvm::StringRef(about.attribute("exporter").value()) == "Enterprise Architect";
  }

  std::vector<Snippet> behaviours(Element owner, const char *property) {
    std::vector<Snippet> code;
    for (Element behaviour : index.all(owner, property)) {
      Snippet body = index.text(behaviour, "body");
      if (!body)
        body = nameOf(behaviour);
      if (Element operation = body ? Element() : index.one(behaviour, "specification"))
        body = nameOf(operation);
      code.push_back(body ? body : nameOf(behaviour, property));
    }
    return code;
  }

  Snippet constraint(Element element) {
    if (!element)
      return {};
    Snippet text = valueOf(index.one(element, "specification"));
    return text ? text : nameOf(element);
  }

  /// The text of a value specification.
  Snippet valueOf(Element element) {
    if (!element)
      return {};
    llvm::StringRef type = typeOf(element);
    Snippet value = index.text(element, "value");
    if (type == "LiteralBoolean" || type == "LiteralInteger" || type == "LiteralUnlimitedNatural")
      return value ? value : Snippet{type == "LiteralBoolean" ? "false" : "0", value.location};
    if (Element literal = index.one(element, "instance"))
      return nameOf(literal);
    if (Element inner = element.child("expr"))
      return valueOf(inner);
    for (const char *property : {"body", "symbol", "expr", "name"})
      if (!value)
        value = index.text(element, property);
    return value;
  }

  void addTrigger(Element trigger, Arrow &arrow) {
    Element event = index.one(trigger, "event");
    llvm::StringRef type = event ? typeOf(event) : "";
    if (Element signal = index.one(event, "signal")) {
      arrow.triggers.push_back(triggerOf(signal, "ownedAttribute"));
    } else if (Element operation = index.one(event, "operation")) {
      arrow.triggers.push_back(triggerOf(operation, "ownedParameter"));
    } else if (type == "ChangeEvent") {
      Snippet change = valueOf(index.one(event, "changeExpression"));
      if (arrow.guard)
        change.text = fmt::format("({}) && ({})", change.text, arrow.guard.text);
      arrow.guard = change;
    } else if (Snippet when = valueOf(index.one(event, "when")); type == "TimeEvent" && when) {
      // A test cannot move a clock to a time of day, so the tester says when that has come.
      if (event.attribute("isRelative").as_bool() || parseDuration(when.text))
        arrow.triggers.push_back({when, Trigger::Kind::Time, {}, parseDuration(when.text)});
      else
        arrow.triggers.push_back({{"at " + when.text, when.location}});
    } else {
      Snippet name = event && nameOf(event) ? nameOf(event) : nameOf(trigger, "trigger");
      arrow.triggers.push_back(
          {name, type == "AnyReceiveEvent" ? Trigger::Kind::AnyOther : Trigger::Kind::Input});
    }
  }

  /// For a signal or an operation.
  Trigger triggerOf(Element element, const char *parameters) {
    Trigger trigger{nameOf(element, "signal")};
    NamePool names;
    for (Element parameter : element.children(parameters)) {
      Snippet direction = index.text(parameter, "direction"), name = nameOf(parameter, "value");
      if (Sort sort = sortOf(parameter);
          sort.isKnown() && (!direction || direction.view().starts_with("in")))
        trigger.parameters.push_back({{names.claim(name.text), name.location}, sort});
    }
    return trigger;
  }

  void addAttributes(Element owner) {
    if (!owners.insert(owner).second)
      return;
    for (Element element : owner.children("ownedAttribute")) {
      Property attribute{nameOf(element), sortOf(element)};
      Element initial = index.one(element, "defaultValue");
      attribute.initial = valueOf(initial);
      if (attribute.sort.is(Sort::Kind::String) && initial && typeOf(initial) == "LiteralString")
        attribute.initial.text = quote(attribute.initial.view().trim('"'));
      if (attribute.name && attribute.sort.isKnown())
        chart.attributes.push_back(std::move(attribute));
    }
  }

  /// The standard types lie in libraries that are not read; a reference ends with their name.
  Sort sortOf(Element typed) {
    Element child = typed.child("type");
    llvm::StringRef reference = typed.attribute("type").as_string(
        child.attribute("href").as_string(child.attribute("xmi:idref").value()));
    Element type = index.find(typed, reference);
    if (!type)
      return {sortNamed(reference.substr(reference.find_last_of("#_/") + 1))};
    Enumeration enumeration{nameOf(type, "Enumeration")};
    for (Element literal : type.children("ownedLiteral"))
      enumeration.literals.push_back(nameOf(literal, "literal").text);
    if (enumeration.literals.empty())
      return {sortNamed(enumeration.name.text)};
    if (owners.insert(type).second)
      chart.enumerations.push_back(enumeration);
    return {Sort::Kind::Enum, 0, enumeration.name.text};
  }

  Diagnostics &diags;
  XmiIndex &index;
  Chart chart;
  std::vector<Element> open;
  /// The classes and enumerations that are in the chart.
  std::set<Element> owners;
  unsigned depth = 0;
  bool isFull = false;
};

} // namespace
} // namespace ambit::uml

namespace ambit {

std::optional<Model> readXmi(Diagnostics &diags, FileId file, const ReadOptions &options) {
  uml::XmiIndex index(diags);
  pugi::xml_node root = index.load(file);
  if (!root)
    return std::nullopt;
  if (llvm::StringRef name = localName(root); name == "scxml" || name == "graphml")
    return readModel(diags, file, *formatOfPath("." + name.str()), options);
  if (Snippet version = index.text(root, "xmi.version")) {
    diags.report(diag::Unsupported, version.location, "this is XMI {}; export the model as XMI 2.1",
                 version.text);
    return std::nullopt;
  }
  std::vector<pugi::xml_node> machines = allElements(root);
  std::set<pugi::xml_node> parts;
  for (pugi::xml_node element : machines)
    parts.insert(index.find(
        element, element.attribute("submachine")
                     .as_string(element.child("submachine").attribute("xmi:idref").value())));
  std::erase_if(machines, [](pugi::xml_node element) { return !uml::isMachine(element); });
  // A submachine is a model of its own only if it is asked for.
  auto isPart = [&](pugi::xml_node machine) { return parts.contains(machine); };
  if (options.model.empty() && !llvm::all_of(machines, isPart))
    std::erase_if(machines, isPart);
  NamePool pool;
  std::vector<Snippet> names;
  for (pugi::xml_node machine : machines) {
    Snippet name = index.text(machine, "name");
    names.push_back(
        {pool.claim(name ? name.text : nameOfFile(diags.sources, file)), name.location});
  }
  std::optional<size_t> chosen = chooseNamed(diags, file, "state machine", names, options.model);
  if (!chosen)
    return std::nullopt;
  uml::Chart chart = uml::XmiReader(diags, index, names[*chosen]).read(machines[*chosen]);
  return diags.hasErrors() ? std::nullopt : uml::toModel(diags, std::move(chart), options);
}

} // namespace ambit
