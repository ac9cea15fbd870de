#include "Import/Uml/XmiChart.h"

#include "IR/Names.h"
#include "Import/Script/Script.h"
#include "Import/Uml/LabelText.h"
#include "Parse/Parser.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit::uml {
namespace {

using Element = pugi::xml_node;

bool isVertex(Element element) {
  return llvm::is_contained({"State", "FinalState", "Pseudostate"}, typeOf(element));
}

bool isExportedBy(Element element, llvm::StringRef tool) {
  Element about = element.root().first_child().child("xmi:Documentation");
  return llvm::StringRef(about.attribute("exporter").value()).starts_with(tool);
}

/// Whether the name is at most `stem` and a number, as tools make up for what has none.
bool isPlaceholder(llvm::StringRef name, llvm::StringRef stem) {
  name = name.rtrim("0123456789._- ");
  return name.empty() || name.equals_insensitive(stem);
}

class XmiReader {
public:
  XmiReader(Diagnostics &diags, XmiIndex &index, const Snippet &name)
      : diags(diags), index(index), chart(name) {}

  Chart read(Element machine) {
    if (isExportedBy(machine, "Enterprise Architect"))
      findSharedSignals(machine);
    addMachine(machine, Top);
    readNamesAsLabels();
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
      adoptStrays(owner, instance);
      for (Element transition : instance.transitions)
        if (!isFull)
          addTransition(transition, instance);
      open.pop_back();
    }
    return instance;
  }

  /// Visual Paradigm puts states beside their machine, which only its transitions tie them to.
  void adoptStrays(VertexId owner, Instance &instance) {
    // A stray state may bring further transitions.
    for (size_t done = 0; done < instance.transitions.size() && !isFull; ++done)
      for (const char *side : {"source", "target"}) {
        Element end = index.oneIfPresent(instance.transitions[done], side), outermost;
        if (instance.vertices.contains(end))
          continue;
        for (; end && !isMachine(end); end = end.parent())
          outermost = isVertex(end) ? end : outermost;
        if (outermost && !end && !instance.vertices.contains(outermost))
          addVertex(outermost, owner, instance);
      }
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
    // BOUML puts them beside the regions.
    llvm::append_range(instance.transitions, element.children("transition"));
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
    chart[id].isUnnamed = !index.text(element, "name");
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
    // Enterprise Architect calls every transition local.
    arrow.isLocal = kind.text == "local" && !isExportedBy(element, "Enterprise Architect");
    if (kind.text == "internal")
      arrow.targets.clear();
    arrow.guard = constraint(index.one(element, "guard"));
    if (!arrow.guard)
      arrow.guard = constraint(index.one(element, "preCondition"));
    arrow.postcondition = constraint(index.one(element, "postCondition"));
    if (Snippet rule = constraint(element.child("ownedRule"));
        rule && !arrow.guard && !arrow.postcondition) {
      diags.report(diag::Assumed, rule.location,
                   "Ambit takes this constraint for the transition's guard");
      arrow.guard = std::move(rule);
    }
    arrow.actions = behaviours(element, "effect");
    std::vector<Element> triggers = index.all(element, "trigger");
    // StarUML lists each trigger's event as a further trigger.
    auto isEvent = [](Element trigger) { return typeOf(trigger).ends_with("Event"); };
    if (!llvm::all_of(triggers, isEvent))
      std::erase_if(triggers, isEvent);
    for (Element trigger : triggers)
      addTrigger(trigger, arrow);
    if (arrow.triggers.empty())
      for (Element operation : index.all(element, "referred"))
        arrow.triggers.push_back(triggerOf(operation, "ownedParameter"));
    bool hasCause =
        !arrow.triggers.empty() || element.child("trigger") || element.attribute("trigger");
    hasTriggers |= hasCause;
    ArrowId id = chart.arrows.add(std::move(arrow));
    if (Snippet name = nameOf(element);
        !hasCause &&
        llvm::none_of(std::array{"t", "tr", "trans", "transition"},
                      [&](llvm::StringRef stem) { return isPlaceholder(name.text, stem); }))
      names.emplace_back(id, std::move(name));
  }

  /// Papyrus shows a transition's name where its label would be, so people type the label there.
  /// In a machine with proper triggers, a name is only that.
  void readNamesAsLabels() {
    std::map<VertexId, size_t> waysIn;
    for (const Arrow &arrow : chart.arrows)
      waysIn[chart[arrow.source].parent] += chart[arrow.source].kind == VertexKind::Initial;
    bool isProse = areProse(llvm::to_vector(llvm::make_second_range(names)));
    for (const auto &[id, name] : names) {
      Arrow &arrow = chart[id];
      const Vertex &source = chart[arrow.source];
      bool needsCause = source.isState() || (source.isBranch() && !arrow.guard) ||
                        (source.kind == VertexKind::Initial && waysIn[source.parent] > 1);
      if (!needsCause)
        continue;
      if (hasTriggers && name.view().find_first_of("[/") == llvm::StringRef::npos) {
        if (source.isState() && !arrow.guard)
          diags.report(diag::Assumed, name.location,
                       "this transition has no trigger, and Ambit does not take its name for one");
        continue;
      }
      Arrow read;
      applyLabel(name, {source.isBranch(), isProse}, read);
      arrow.triggers = std::move(read.triggers);
      arrow.guard = arrow.guard ? arrow.guard : read.guard;
      arrow.actions = arrow.actions.empty() ? read.actions : arrow.actions;
      if (!hasTriggers && !std::exchange(chart.isSketch, true))
        diags.report(diag::Convention, name.location,
                     "no transition has a trigger, so Ambit reads their names as labels");
    }
  }

  /// Enterprise Architect shows a trigger's own name, and lets several have one type of signal.
  void findSharedSignals(Element machine) {
    std::map<Element, std::string> firstNames;
    for (Element trigger : allElements(machine.root().first_child())) {
      if (typeOf(trigger) != "Trigger" || isPlaceholder(nameOf(trigger).text, "Trigger"))
        continue;
      Element signal = index.oneIfPresent(index.oneIfPresent(trigger, "event"), "signal");
      if (firstNames.try_emplace(signal, nameOf(trigger).text).first->second !=
          nameOf(trigger).text)
        sharedSignals.insert(signal);
    }
  }

  std::vector<Snippet> behaviours(Element owner, const char *property) {
    std::vector<Snippet> code;
    for (Element behaviour : index.all(owner, property)) {
      Snippet body = index.text(behaviour, "body");
      if (!body)
        body = nameOf(behaviour);
      if (Element operation = body ? Element() : index.one(behaviour, "specification"))
        body = nameOf(operation);
      // Enterprise Architect wraps a named operation in a nameless behaviour.
      if (Element operation = body ? Element() : behaviour.child("ownedOperation"))
        body = nameOf(operation);
      code.push_back(body ? body : nameOf(behaviour, property));
    }
    return code;
  }

  Snippet constraint(Element element) {
    if (!element)
      return {};
    // StarUML writes the text where the reference belongs.
    Element specification = index.oneIfPresent(element, "specification");
    Snippet text = specification ? valueOf(specification) : index.text(element, "specification");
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
    // A tool may export a machine without the signals of other packages.
    if (Element signal = nameOf(trigger) || nameOf(event) ? index.oneIfPresent(event, "signal")
                                                          : index.one(event, "signal")) {
      arrow.triggers.push_back(triggerOf(signal, "ownedAttribute"));
      if (sharedSignals.contains(signal) && !isPlaceholder(nameOf(trigger).text, "Trigger"))
        arrow.triggers.back().name = nameOf(trigger);
    } else if (Element operation = index.one(event, "operation")) {
      arrow.triggers.push_back(triggerOf(operation, "ownedParameter"));
    } else if (Snippet change = valueOf(index.one(event, "changeExpression"))) {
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
      bool prefersOwn = type == "SignalEvent" && !isPlaceholder(nameOf(trigger).text, "Trigger") &&
                        isExportedBy(trigger, "Enterprise Architect");
      Snippet name =
          event && nameOf(event) && !prefersOwn ? nameOf(event) : nameOf(trigger, "trigger");
      // In StarUML that is the kind of each new event, whatever it is then called.
      bool isAny = type == "AnyReceiveEvent" &&
                   !(isExportedBy(trigger, "StarUML") && !isPlaceholder(name.text, type));
      arrow.triggers.push_back({name, isAny ? Trigger::Kind::AnyOther : Trigger::Kind::Input});
    }
  }

  /// For a signal or an operation.
  Trigger triggerOf(Element element, const char *parameters) {
    Trigger trigger{nameOf(element, "signal")};
    NamePool pool;
    for (Element parameter : element.children(parameters)) {
      Snippet direction = index.text(parameter, "direction"), name = nameOf(parameter, "value");
      if (Sort sort = sortOf(parameter);
          sort.isKnown() && (!direction || direction.view().starts_with("in")))
        trigger.parameters.push_back({{pool.claim(name.text), name.location}, sort});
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
  /// Of the transitions that have no trigger.
  std::vector<std::pair<ArrowId, Snippet>> names;
  std::set<Element> sharedSignals;
  bool hasTriggers = false;
  unsigned depth = 0;
  bool isFull = false;
};

} // namespace

bool isMachine(pugi::xml_node element) {
  return (typeOf(element) == "StateMachine" || typeOf(element) == "ProtocolStateMachine") &&
         element.child("region");
}

Chart readMachine(Diagnostics &diags, XmiIndex &index, pugi::xml_node machine,
                  const Snippet &name) {
  return XmiReader(diags, index, name).read(machine);
}

} // namespace ambit::uml
