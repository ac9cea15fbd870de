// From the entries of a table to the chart that a diagram would draw.
#include "IR/Names.h"
#include "Import/Script/Script.h"
#include "Import/Table/Table.h"
#include "Import/Uml/LabelText.h"
#include "Support/Warnings.h"

#include <llvm/ADT/StringSet.h>

namespace ambit::table {
namespace {

using uml::VertexId;
using uml::VertexKind;

/// `lock, beep(2)` is two actions, but a sentence may have commas too.
std::vector<Snippet> actionsIn(const Snippet &cell) {
  Snippet code = cell.slice(cell.view().ltrim('/'));
  std::vector<Snippet> items = splitAtCommas(code, code.text);
  auto isCall = [](const Snippet &item) { return isIdentifier(item.view().split('(').first); };
  return llvm::all_of(items, isCall) ? items : std::vector{code};
}

Snippet conditionIn(const Snippet &cell) {
  llvm::StringRef text = cell.text;
  if (text.starts_with("[") && text.ends_with("]"))
    text = text.drop_front().drop_back();
  return text.equals_insensitive("otherwise") ? Snippet{"else", cell.location} : cell.slice(text);
}

class ChartBuilder {
public:
  ChartBuilder(Diagnostics &diags, const Snippet &name) : diags(diags), chart(name) {
    chart.isSketch = true;
  }

  uml::Chart build(std::vector<Entry> entries) {
    for (Entry &entry : entries)
      survey(entry);
    for (const Entry &entry : entries)
      for (const Snippet &source : sourcesOf(entry))
        if (!isAlone(entry) || isMentioned(source))
          addState(source);
    for (const Entry &entry : entries)
      addEntry(entry);
    addToAllStates();
    if (start)
      chart.connect(pseudostate(VertexKind::Initial, start.location), addState(start),
                    start.location);
    return std::move(chart);
  }

private:
  static bool isAlone(const Entry &entry) {
    return !entry.event && !entry.guard && !entry.target && entry.actions.empty();
  }
  bool isMentioned(const Snippet &state) const {
    return leaving.contains(state.text) || reached.contains(state.text);
  }

  void survey(Entry &entry) {
    if (stripMarks(entry.source) && entry.source)
      start = entry.source;
    stripMarks(entry.target);
    for (Snippet *state : {&entry.source, &entry.target})
      state->text = singleSpaced(state->text);
    if (!isAlone(entry))
      leaving.insert(entry.source.text);
    reached.insert(entry.target.text);
    std::string &code = codeOf[entry.event.text];
    code += " " + entry.guard.text;
    for (const Snippet &action : entry.actions)
      code += " " + action.text;
  }

  /// Words have their special meaning only where no state is called so.
  bool isOrigin(const Snippet &source) const {
    return source.text == "[*]" || !source || source.view().ltrim('-').empty() ||
           (isNothing(source.text) && !reached.contains(source.text));
  }
  bool isEveryState(const Snippet &source) const {
    return source.text == "*" ||
           (!reached.contains(source.text) &&
            isAnyOf(source.text, {"any", "(any)", "any state", "all", "all states"}));
  }

  std::vector<Snippet> sourcesOf(const Entry &entry) const {
    if (isOrigin(entry.source) || isEveryState(entry.source))
      return {};
    std::vector<Snippet> list = splitAtCommas(entry.source, entry.source.text);
    return !reached.contains(entry.source.text) &&
                   llvm::all_of(list,
                                [&](const Snippet &each) { return isMentioned(each) && each; })
               ? list
               : std::vector{entry.source};
  }

  VertexId addState(const Snippet &name) {
    VertexId &state = states[name.text];
    if (!state)
      byLowerCase.try_emplace(name.view().lower(),
                              state = chart.add(name, VertexKind::State, uml::Top));
    return state;
  }

  VertexId pseudostate(VertexKind kind, Location at) {
    VertexId &vertex = kind == VertexKind::Initial ? initial : final;
    if (!vertex)
      vertex = chart.add({kind == VertexKind::Initial ? "start" : "end", at}, kind, uml::Top);
    chart[vertex].isUnnamed = true;
    return vertex;
  }

  std::vector<VertexId> targetsOf(const Snippet &name) {
    if (VertexId state = states.lookup(name.text))
      return {state};
    if (name.text == "[*]")
      return {pseudostate(VertexKind::Final, name.location)};
    if (meansNoState(name.text))
      return {};
    VertexId alike = byLowerCase.lookup(name.view().rtrim('.').lower());
    if (!alike)
      return {addState(name)};
    diags.report(diag::Assumed, name.location, "'{}' is taken to be the state '{}'", name.text,
                 chart[alike].name.text);
    return {states[name.text] = alike};
  }

  /// An event has parameters if a guard or action in any of its rows uses them.
  const std::vector<uml::Trigger> &triggersOf(const Snippet &event) {
    auto [known, isNew] = triggers.try_emplace(event.text);
    if (!isNew)
      return known->second;
    if (event.text == "*")
      return known->second = {{event, uml::Trigger::Kind::AnyOther}};
    if (findOutsideBrackets(event.text, "/") != llvm::StringRef::npos)
      return known->second = {{{singleSpaced(event.text), event.location}}};
    uml::Arrow arrow;
    uml::applyLabel({fmt::format("{} / {}", event.text, codeOf[event.text]), event.location}, {},
                    arrow);
    return known->second = arrow.triggers;
  }

  uml::Arrow arrowOf(const Entry &entry) {
    uml::Arrow arrow{.targets = targetsOf(entry.target), .location = entry.location};
    if (!isNothing(entry.event.text)) {
      uml::applyLabel(entry.event, {}, arrow);
      if (!arrow.guard && (arrow.actions.empty() || !entry.isLabel)) {
        arrow.triggers = triggersOf(entry.event);
        arrow.actions.clear();
      }
    }
    if (arrow.guard && entry.guard)
      diags.report(diag::Syntax, entry.guard.location, "the event of this row has a guard already");
    else if (entry.guard)
      arrow.guard = conditionIn(entry.guard);
    for (const Snippet &cell : entry.actions)
      llvm::append_range(arrow.actions, actionsIn(cell));
    // Unlike a diagram's internal handler, this one does not run before the state's others.
    if (arrow.targets.empty() && !arrow.guard && !arrow.triggers.empty())
      arrow.guard = {"else", entry.location};
    return arrow;
  }

  void addEntry(const Entry &entry) {
    if (isAlone(entry)) {
      if (entry.source && !states.contains(entry.source.text))
        diags.report(diag::Assumed, entry.source.location,
                     "no transition has '{}', so it is taken for a title", entry.source.text);
      return;
    }
    uml::Arrow arrow = arrowOf(entry);
    if (arrow.targets.empty() && (arrow.triggers.empty() || isOrigin(entry.source)))
      diags.report(diag::Syntax, entry.location, "this transition needs {}",
                   isOrigin(entry.source) ? "a state" : "an event or a next state");
    else if (isOrigin(entry.source))
      addArrow(pseudostate(VertexKind::Initial, entry.location), entry, arrow);
    else if (isEveryState(entry.source))
      general.emplace_back(&entry, arrow);
    for (const Snippet &source : sourcesOf(entry)) {
      addArrow(addState(source), entry, arrow);
      if (!arrow.guard || arrow.isElse())
        settled.insert({addState(source), entry.event.text});
    }
  }

  void addArrow(VertexId source, const Entry &entry, uml::Arrow arrow) {
    uml::Vertex &state = chart[source];
    bool onlyActs = arrow.targets.empty() && !entry.guard && !arrow.actions.empty();
    if (onlyActs && isStateAction(entry.event.text)) {
      bool isExit = entry.event.view().ends_with_insensitive("exit");
      llvm::append_range(isExit ? state.exit : state.entry, arrow.actions);
    } else if (onlyActs && arrow.actions.front().view().equals_insensitive("defer")) {
      llvm::append_range(state.deferred, arrow.triggers);
    } else {
      arrow.source = source;
      chart.arrows.add(std::move(arrow));
    }
  }

  /// A row for every state applies where a state's own rows leave the event open.
  void addToAllStates() {
    constexpr size_t MaxArrows = 1'000'000;
    if (general.size() * states.size() > MaxArrows) {
      diags.report(diag::TooLarge, general.back().first->location,
                   "the rows for every state make more than {} transitions", MaxArrows);
      return;
    }
    for (const auto &[entry, arrow] : general)
      for (VertexId id : chart[uml::Top].children)
        if (chart[id].kind == VertexKind::State && !settled.contains({id, entry->event.text}))
          addArrow(id, *entry, arrow);
  }

  Diagnostics &diags;
  uml::Chart chart;
  llvm::StringSet<> leaving, reached;
  llvm::StringMap<VertexId> states, byLowerCase;
  /// By the text of an event: its guards and actions, and what it stands for.
  llvm::StringMap<std::string> codeOf;
  llvm::StringMap<std::vector<uml::Trigger>> triggers;
  Snippet start;
  VertexId initial, final;
  std::vector<std::pair<const Entry *, uml::Arrow>> general;
  /// The events that a state takes whatever its guards say.
  std::set<std::pair<VertexId, std::string>> settled;
};

} // namespace

uml::Chart makeChart(Diagnostics &diags, const Snippet &name, std::vector<Entry> entries) {
  return ChartBuilder(diags, name).build(std::move(entries));
}

} // namespace ambit::table
