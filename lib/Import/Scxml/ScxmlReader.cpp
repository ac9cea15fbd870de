// The states and transitions of an SCXML document.
#include "Import/Readers.h"
#include "Import/Scxml/ScxmlContent.h"
#include "Import/Start.h"
#include "Parse/Parser.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

class ScxmlReader {
public:
  ScxmlReader(Draft &draft, Inference &known, ScxmlDocument &document, const ReadOptions &options)
      : draft(draft), document(document), xml(document.xml), data(draft, known, document, options),
        content(data, document), bindsLate(xml.attribute(xml.root(), "binding").text == "late") {}

  void read(llvm::StringRef name) {
    pugi::xml_node root = xml.root();
    document.listEvents();
    declareFunctions();
    ast::Block start;
    addData(root, start);
    for (pugi::xml_node script : document.children(root, "script"))
      content.initialise(script, start);
    draft.model.root.name = draft.name(name, xml.locate(root));
    addMembers(root, draft.model.root);
    if (!data.options.start.empty())
      startIn(data.options.start);

    for (const ScxmlEvent &event : llvm::make_second_range(document.events))
      if (event.completed.empty())
        data.declareEvent(event.origins == 0 ? Draft::Kind::Input : Draft::Kind::Event, event.name,
                          event.location);
    content.addDelayedOutputs();
    content.warnOfUnawaited();
    data.declareBorder();
    draft.startWith(std::move(start));
  }

private:
  /// A function that is not known yet would be taken for the host's.
  void declareFunctions() {
    for (pugi::xml_node element : allElements(xml.root()))
      if (document.tag(element) == "script")
        try {
          data.declareFunctions(data.parseStatements(xml.text(element)));
        } catch (const Untranslatable &) {
          continue; // It is reported where the script runs.
        }
  }

  void startIn(const std::string &wanted) {
    std::vector<Snippet> ids = document.stateIds();
    if (std::optional<size_t> found = findStart(draft.diags, xml.locate(xml.root()), ids, wanted))
      draft.model.root.initials.front().targets = {draft.path(wanted, ids[*found].location)};
  }

  /// With early binding, this takes in the states inside too.
  void addData(pugi::xml_node state, ast::Block &out) {
    for (pugi::xml_node child : childElements(state)) {
      if (document.tag(child) == "datamodel")
        for (pugi::xml_node element : document.children(child, "data"))
          content.initialise(element, out);
      if (document.isState(child) && !bindsLate)
        addData(child, out);
    }
  }

  void addLateData(pugi::xml_node node, ast::State &state) {
    Location at = state.name.location;
    ast::Block first;
    addData(node, first);
    for (pugi::xml_node model : document.children(node, "datamodel"))
      for (pugi::xml_node element : document.children(model, "data"))
        data.known.learn(data.known.variable(xml.attribute(element, "id").text, at),
                         TypeSlot::MayBeUndefined);
    if (first.empty())
      return;
    TypeSlot &bound = data.known.variable(fmt::format("data of {} is bound", state.name.text), at);
    data.store(bound, {ast::boolean(true, at), {Sort::Kind::Bool}}, at, first);
    state.entries.push_back({ast::ifElse(ast::negation(data.read(bound, at).expr, at), first)});
  }

  ast::State readState(pugi::xml_node node) {
    const Snippet &id = document.idOf(node);
    ast::State state{draft.name(id.text, id.location)};
    llvm::StringRef tag = document.tag(node);
    if (tag == "history") {
      state.kind = choice(node, "type", "shallow", "deep") ? StateKind::DeepHistory
                                                           : StateKind::ShallowHistory;
      addDefault(node, state);
      return state;
    }
    state.kind = tag == "final" ? StateKind::Final : StateKind::Normal;
    if (tag == "parallel" && llvm::any_of(childElements(node), [&](pugi::xml_node child) {
          return document.isState(child);
        }))
      state.kind = StateKind::Parallel;
    if (bindsLate)
      addLateData(node, state);
    addMembers(node, state);
    if (tag == "final" && node.parent() != xml.root())
      state.entries.push_back(content.doneData(node));
    return state;
  }

  /// What an editor leaves behind: a blank transition, or a history with no states beside it.
  bool isUnfinished(pugi::xml_node element) const {
    if (document.tag(element) == "transition")
      return !element.first_attribute() && childElements(element).empty();
    return document.tag(element) == "history" &&
           llvm::none_of(childElements(element.parent()), [&](pugi::xml_node sibling) {
             return document.isState(sibling) && document.tag(sibling) != "history";
           });
  }

  void addMembers(pugi::xml_node node, ast::State &state) {
    for (pugi::xml_node child : childElements(node)) {
      llvm::StringRef tag = document.tag(child);
      llvm::SaveAndRestore place(data.entered,
                                 tag == "onentry" || tag == "transition" ? node : pugi::xml_node());
      if (isUnfinished(child))
        data.warn(xml.locate(child),
                  fmt::format("Ambit leaves out this <{}>, which is unfinished", tag));
      else if (document.isState(child))
        state.children.push_back(readState(child));
      else if (tag == "onentry" || tag == "onexit")
        (tag == "onentry" ? state.entries : state.exits).push_back(content.block(child));
      else if (tag == "transition")
        addTransition(child, state);
      else if (tag == "initial")
        addDefault(child, state);
    }
    for (pugi::xml_node service : document.children(node, "invoke")) {
      llvm::SaveAndRestore place(data.entered, node);
      state.entries.push_back(content.invoke(service));
    }
    if (Snippet initial = xml.attribute(node, "initial");
        initial && state.kind != StateKind::Parallel)
      state.initials.push_back({targets(initial)});
    auto first = llvm::find_if(state.children, [](const ast::State &child) {
      return child.kind < StateKind::ShallowHistory;
    });
    if (state.kind == StateKind::Normal && state.initials.empty() && first != state.children.end())
      state.initials.push_back({{ast::Path{{first->name}}}});
  }

  /// The transition inside an `<initial>` or a `<history>`.
  void addDefault(pugi::xml_node node, ast::State &state) {
    for (pugi::xml_node transition : document.children(node, "transition")) {
      Snippet target = xml.attribute(transition, "target");
      if (!target || transition.attribute("event") || transition.attribute("cond"))
        draft.diags.report(diag::IllFormed, xml.locate(transition),
                           "the transition of <{}> has a target, and no event or cond",
                           document.tag(node));
      else
        state.initials.push_back({targets(target), content.block(transition)});
    }
  }

  /// Whether the attribute has its `other` value.
  bool choice(pugi::xml_node node, const char *attribute, const char *usual, const char *other) {
    Snippet value = xml.attribute(node, attribute);
    if (value && value.text != usual && value.text != other)
      draft.diags.report(diag::Syntax, value.location, "'{}' is '{}' or '{}'", attribute, usual,
                         other);
    return value.text == other;
  }

  std::vector<ast::Path> targets(const Snippet &list) {
    std::vector<ast::Path> paths;
    for (const Snippet &id : wordsOf(list))
      paths.push_back(draft.path(id.text, id.location));
    return paths;
  }

  /// Each event has data of its own, so a transition that reads them is made once for each.
  void addTransition(pugi::xml_node node, ast::State &state) {
    std::vector<const ScxmlEvent *> events = document.matching(xml.attribute(node, "event"));
    llvm::SaveAndRestore inside(data.triggers, llvm::ArrayRef(events));
    try {
      state.transitions.push_back(readTransition(node, events));
    } catch (const ScxmlData::NeedsEvent &) {
      for (const ScxmlEvent *event : events) {
        llvm::SaveAndRestore single(data.handled, event);
        state.transitions.push_back(readTransition(node, event));
      }
    }
  }

  ast::Transition readTransition(pugi::xml_node node, llvm::ArrayRef<const ScxmlEvent *> events) {
    ast::Transition transition{.location = xml.locate(node)};
    if (xml.attribute(node, "cond"))
      transition.guard = content.condition(node);
    transition.targets = targets(xml.attribute(node, "target"));
    transition.isLocal =
        choice(node, "type", "external", "internal") && !transition.targets.empty();
    data.keepData(events, transition.location, transition.action);
    llvm::append_range(transition.action, content.block(node));
    for (const ScxmlEvent *event : events)
      transition.trigger.push_back(
          {data.pattern(*event, transition.location, data.handled != nullptr)});
    if (events.empty() && !transition.guard && transition.targets.empty())
      draft.diags.report(diag::IllFormed, transition.location,
                         "a transition needs an event, a cond or a target");
    return transition;
  }

  Draft &draft;
  ScxmlDocument &document;
  const XmlFile &xml;
  ScxmlData data;
  ScxmlContent content;
  bool bindsLate;
};

} // namespace

std::optional<Model> readScxml(Diagnostics &diags, FileId file, const ReadOptions &options) {
  std::unique_ptr<XmlFile> xml = XmlFile::parse(diags, file);
  if (!xml)
    return std::nullopt;
  pugi::xml_node root = xml->root();
  if (localName(root) != "scxml") {
    diags.report(diag::NoModel, xml->locate(root), "expected <scxml>, found <{}>", root.name());
    return std::nullopt;
  }
  if (Snippet language = xml->attribute(root, "datamodel"); language.text == "xpath") {
    diags.report(diag::Unsupported, language.location, "Ambit cannot model the XPath data model");
    return std::nullopt;
  }
  size_t errorsBefore = diags.errorCount();
  ScxmlDocument document(diags, *xml);
  if (diags.errorCount() != errorsBefore)
    return std::nullopt;
  Snippet name = xml->attribute(root, "name");
  Inference known;
  return known.run(diags, {file}, [&](Draft &draft) {
    ScxmlReader(draft, known, document, options)
        .read(name ? name.text : nameOfFile(diags.sources, file));
  });
}

std::vector<EventId> scxmlInputsFor(const Model &model, llvm::StringRef name) {
  for (;; name = name.contains('.') ? name.rsplit('.').first : llvm::StringRef(AnyOtherEvent)) {
    for (EventId id : model.events.ids())
      if (model[id].name == name && model[id].kind != EventKind::Output)
        return {id};
    if (name == AnyOtherEvent)
      return {};
  }
}

} // namespace ambit
