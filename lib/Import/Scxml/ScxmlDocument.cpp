#include "Import/Scxml/ScxmlDocument.h"

#include "IR/Names.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

/// What each element with a structure may hold. Executable content is checked as it is translated.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> ContentModels[] = {
    {"scxml", "state parallel final datamodel script transition initial"},
    {"state", "state parallel final history initial transition onentry onexit datamodel invoke"},
    {"parallel", "state parallel history transition onentry onexit datamodel invoke"},
    {"final", "onentry onexit donedata"},
    {"history", "transition"},
    {"initial", "transition"},
    {"datamodel", "data"}};

/// `a.b.*`, `a.b.` and `a.b` are the same, and `*` is empty.
std::string stemOf(llvm::StringRef descriptor) {
  descriptor.consume_back("*");
  descriptor.consume_back(".");
  return descriptor.str();
}

void addMatches(const std::map<std::string, ScxmlEvent> &events, const std::string &stem,
                std::vector<const ScxmlEvent *> &matches) {
  for (auto each = events.lower_bound(stem); each != events.end() && each->first.starts_with(stem);
       ++each)
    if (stem.empty() || each->first == stem || each->first[stem.size()] == '.')
      matches.push_back(&each->second);
}

bool comesFromProcessor(llvm::StringRef name) {
  return name == "error.execution" || name == "error.communication" ||
         name.starts_with("done.state");
}

} // namespace

ScxmlDocument::ScxmlDocument(Diagnostics &diags, const XmlFile &xml)
    : xml(xml), prefix(llvm::StringRef(xml.root().name()).drop_back(localName(xml.root()).size())) {
  std::vector<pugi::xml_node> nameless;
  index(diags, xml.root(), nameless);
  for (pugi::xml_node transition : transitions)
    for (const Snippet &id : wordsOf(xml.attribute(transition, "target")))
      if (pugi::xml_node target = findState(id.text))
        transitionsTo[tag(target) == "history" ? target.parent() : target].push_back(transition);
  for (const Snippet &descriptor : descriptors)
    stems.insert(stemOf(descriptor.text));
  findResentEvents();
  NamePool pool;
  for (llvm::StringRef id : states.keys())
    pool.claim(id);
  for (pugi::xml_node state : nameless)
    ids[state] = {pool.claim(tag(state)), xml.locate(state)};
  for (const auto &[state, id] : ids)
    if (std::string name = "done.state." + id.text; canComplete(state))
      produced[name] = {name, id.location, ScxmlEvent::Platform, id.text, {""}};
}

void ScxmlDocument::index(Diagnostics &diags, pugi::xml_node parent,
                          std::vector<pugi::xml_node> &nameless) {
  const auto *allowed =
      llvm::find_if(ContentModels, [&](const auto &row) { return row.first == tag(parent); });
  if (allowed == std::end(ContentModels))
    return;
  auto names = llvm::to_vector(llvm::split(allowed->second, ' '));
  for (pugi::xml_node child : childElements(parent)) {
    Location at = xml.locate(child);
    if (tag(child) == "invoke")
      invocations.push_back(child);
    if (!tag(child).empty() && !llvm::is_contained(names, tag(child)))
      diags.report(diag::Syntax, at, "<{}> cannot hold <{}>", tag(parent), tag(child))
          .suggest(tag(child), std::vector<std::string>(names.begin(), names.end()));
    if (tag(child) == "transition") {
      if (tag(parent) != "initial" && tag(parent) != "history")
        transitions.push_back(child);
      llvm::append_range(descriptors, wordsOf(xml.attribute(child, "event")));
    }
    if (Snippet id = xml.attribute(child, "id"); isState(child) && !id) {
      nameless.push_back(child);
    } else if (isState(child)) {
      if (auto [earlier, isNew] = states.try_emplace(id.text, child); !isNew)
        diags.report(diag::DuplicateName, id.location, "state '{}' is declared twice", id.text)
            .note(ids[earlier->second].location, "the other declaration is here");
      ids[child] = id;
    }
    index(diags, child, nameless);
  }
}

void ScxmlDocument::findResentEvents() {
  for (pugi::xml_node node : allElements(xml.root())) {
    if (tag(node) != "send" && tag(node) != "raise")
      continue;
    std::string event = xml.attribute(node, "event").text;
    bool isResent = tag(node) == "send" && !node.attribute("target") && !node.attribute("delay") &&
                    !node.attribute("delayexpr") && tag(node.parent()) == "transition" &&
                    xml.attribute(node.parent(), "event").text == event;
    onlyResent.try_emplace(event, true).first->second &= isResent;
  }
}

llvm::StringRef ScxmlDocument::tag(pugi::xml_node element) const {
  llvm::StringRef name = element.name();
  llvm::StringRef space = element.attribute("xmlns").value();
  bool isOurs = name.consume_front(prefix) && !name.contains(':') &&
                (space.empty() || space.contains("scxml") || element == xml.root());
  return isOurs ? name : "";
}

std::vector<pugi::xml_node> ScxmlDocument::children(pugi::xml_node parent,
                                                    llvm::StringRef wanted) const {
  std::vector<pugi::xml_node> found = childElements(parent);
  std::erase_if(found, [&](pugi::xml_node child) { return tag(child) != wanted; });
  return found;
}

std::vector<Snippet> ScxmlDocument::stateIds() const {
  std::vector<Snippet> found;
  for (pugi::xml_node element : allElements(xml.root()))
    if (ids.contains(element) && tag(element) != "history")
      found.push_back(idOf(element));
  return found;
}

std::string ScxmlDocument::idOfInvoke(pugi::xml_node invoke) const {
  Snippet id = xml.attribute(invoke, "id");
  return id ? id.text : idOf(invoke.parent()).text;
}

bool ScxmlDocument::isState(pugi::xml_node element) const {
  return llvm::is_contained({"state", "parallel", "final", "history"}, tag(element));
}

bool ScxmlDocument::canComplete(pugi::xml_node state) const {
  if (tag(state) != "parallel")
    return !children(state, "final").empty();
  std::vector<pugi::xml_node> regions = children(state, "state");
  llvm::append_range(regions, children(state, "parallel"));
  return !regions.empty() &&
         llvm::all_of(regions, [&](pugi::xml_node region) { return canComplete(region); });
}

bool ScxmlDocument::addProduced(const std::string &name, ScxmlEvent::Origin origin, Location at,
                                const std::string &sendId) {
  ScxmlEvent &event = produced.try_emplace(name, ScxmlEvent{name, at}).first->second;
  bool isNews = event.sendIds.insert(sendId).second || !(event.origins & origin);
  event.origins |= origin;
  return isNews;
}

bool ScxmlDocument::addMentioned(const std::string &name, Location at) {
  return !name.empty() && mentioned.try_emplace(name, at).second;
}

bool ScxmlDocument::isAwaited(llvm::StringRef event) const {
  llvm::StringRef stem = event;
  while (!stems.contains(stem) && stem.contains('.'))
    stem = stem.rsplit('.').first;
  return stems.contains(stem) || mentioned.contains(event.str());
}

void ScxmlDocument::listEvents() {
  events = produced;
  for (const Snippet &descriptor : descriptors) {
    std::string stem = stemOf(descriptor.text);
    std::vector<const ScxmlEvent *> own;
    if (stem.empty())
      stem = std::string(AnyOtherEvent);
    addMatches(produced, stem, own);
    if (!own.empty() && stem.starts_with("done.state"))
      continue;
    // The stem also stands for the names below it that the document does not produce. Tests send it
    // if nothing else would match, if a `*` asks for more, or if a service may fail.
    bool isProcessors =
        comesFromProcessor(stem) || (!own.empty() && (stem == "error" || stem == "done"));
    bool isInput = isProcessors ? invokes() && !stem.starts_with("done.state")
                                : own.empty() || descriptor.text.ends_with("*");
    ScxmlEvent &event =
        events.try_emplace(stem, ScxmlEvent{stem, descriptor.location, ScxmlEvent::Platform})
            .first->second;
    if (isInput && !produced.contains(stem))
      event.origins = 0;
  }
  for (pugi::xml_node invoke : invocations)
    if (std::string done = "done.invoke." + idOfInvoke(invoke); !isAwaited(done))
      events.try_emplace(done, ScxmlEvent{done, xml.locate(invoke)});
  for (const auto &[name, at] : mentioned)
    if (!comesFromProcessor(name))
      events.try_emplace(name, ScxmlEvent{name, at});
}

std::vector<pugi::xml_node> ScxmlDocument::transitionsEntering(pugi::xml_node state) const {
  std::vector<pugi::xml_node> found;
  auto addThoseTo = [&](pugi::xml_node target) {
    if (auto entry = transitionsTo.find(target); entry != transitionsTo.end())
      llvm::append_range(found, entry->second);
  };
  for (pugi::xml_node inner : allElements(state))
    addThoseTo(inner);
  std::erase_if(found, [&](pugi::xml_node transition) {
    pugi::xml_node around = transition.parent().parent();
    while (around && around != state)
      around = around.parent();
    return bool(around);
  });
  for (pugi::xml_node outer = state; outer; outer = outer.parent())
    addThoseTo(outer);
  return found;
}

std::set<const ScxmlEvent *> ScxmlDocument::eventsEntering(pugi::xml_node state) const {
  std::set<const ScxmlEvent *> found;
  BreadthFirst<pugi::xml_node> search;
  for (search.reach(state); std::optional<pugi::xml_node> entered = search.next();)
    for (pugi::xml_node transition : transitionsEntering(*entered)) {
      std::vector<const ScxmlEvent *> causes = matching(xml.attribute(transition, "event"));
      found.insert(causes.begin(), causes.end());
      if (causes.empty())
        search.reach(transition.parent());
    }
  return found;
}

std::vector<const ScxmlEvent *> ScxmlDocument::matching(const Snippet &list) const {
  std::vector<const ScxmlEvent *> matches;
  for (const Snippet &descriptor : wordsOf(list))
    addMatches(events, stemOf(descriptor.text), matches);
  std::set<const ScxmlEvent *> seen;
  std::erase_if(matches, [&](const ScxmlEvent *each) { return !seen.insert(each).second; });
  return matches;
}

} // namespace ambit
