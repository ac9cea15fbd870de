// Builds a chart from the statements of a diagram.
#include "IR/Names.h"
#include "Import/Diagram/Diagram.h"
#include "Import/Uml/LabelText.h"
#include "Parse/Parser.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit::diagram {
namespace {

using uml::VertexId;
using uml::VertexKind;

/// Regions and forks add levels of their own.
constexpr size_t MaxDiagramNesting = MaxNesting / 2;

class DiagramBuilder {
public:
  DiagramBuilder(Diagnostics &diags, const Source &source)
      : diags(diags), isMermaid(source.language == Language::Mermaid),
        chart({source.name, source.header}) {
    chart.isSketch = true;
  }

  uml::Chart build(llvm::ArrayRef<Statement> statements) {
    for (const Statement &statement : statements)
      if (!diags.hasErrors())
        add(statement);
    if (scopes.size() > 1 && !diags.hasErrors())
      diags.report(diag::Syntax, scopes.back().opening, "this state has no closing '}}'");
    bool isProse = uml::areProse(llvm::to_vector(llvm::make_second_range(labels)));
    for (auto &[id, label] : labels) {
      uml::Arrow &arrow = chart[id];
      arrow.isLocal = isAlias(arrow.source);
      for (VertexId *end : {&arrow.source, &arrow.targets.front()})
        if (isAlias(*end))
          *end = ownerOf(chart[*end].parent);
      applyLabel(label, {chart[arrow.source].isBranch(), isProse}, arrow);
    }
    unifyTriggers();
    for (VertexId alias : aliases)
      chart[alias].parent = {};
    chart.index();
    for (VertexId id : chart.vertices.ids())
      if (chart[id].kind == VertexKind::Fork)
        settleBar(id);
    for (VertexId region : regions)
      adoptNamedRegion(region);
    if (chart.actsFirst)
      diags.report(
          diag::Convention, chart[uml::Top].name.location,
          "'Entry:', 'Exit:' and 'Internal:' are the notation of STARS, so transitions act "
          "before they leave a state");
    return std::move(chart);
  }

private:
  struct Scope {
    /// Where new states go: a composite state, or its present region.
    VertexId region;
    Location opening;
  };

  VertexId here() const { return scopes.back().region; }
  bool isAlias(VertexId id) const { return aliases.contains(id); }
  VertexId ownerOf(VertexId region) const {
    return regions.contains(region) ? chart[region].parent : region;
  }

  /// Forks and joins look alike, so the arrows tell which one a bar is. It may be both.
  void settleBar(VertexId bar) {
    if (chart[bar].incoming.size() < 2)
      return;
    if (chart[bar].outgoing.size() < 2) {
      chart[bar].kind = VertexKind::Join;
    } else if (bars.contains(bar)) {
      VertexId join = chart.add(chart[bar].name, VertexKind::Join, chart[bar].parent);
      for (uml::ArrowId id : std::exchange(chart[bar].incoming, {}))
        chart.retarget(id, {join});
      chart.connect(join, bar, chart[bar].name.location);
    }
  }

  /// Where a region holds just one composite state, that state is the region, and can complete it.
  void adoptNamedRegion(VertexId region) {
    VertexId initial = chart.findChild(region, VertexKind::Initial), only;
    if (chart[region].children.size() != (initial ? 2 : 1))
      return;
    for (VertexId child : chart[region].children)
      only = child == initial ? only : child;
    auto isPlainStart = [&](uml::ArrowId id) {
      const uml::Arrow &arrow = chart[id];
      return arrow.source == initial && arrow.triggers.empty() && !arrow.guard &&
             arrow.actions.empty();
    };
    auto isInternal = [&](uml::ArrowId id) { return chart[id].targets.empty(); };
    if (!chart.isComposite(only) || !llvm::all_of(chart[only].incoming, isPlainStart) ||
        !llvm::all_of(chart[only].outgoing, isInternal) ||
        (initial && chart[initial].outgoing != chart[only].incoming))
      return;
    for (uml::ArrowId id : chart[only].incoming)
      chart[id].source = {};
    // The region keeps its place among the others.
    for (VertexId child : chart[only].children)
      chart[child].parent = region;
    for (uml::ArrowId id : chart[only].outgoing)
      chart[id].source = region;
    chart[only].parent = chart[region].parent;
    std::swap(chart[region], chart[only]);
    chart[only] = {};
    if (initial)
      chart[initial].parent = {};
  }

  /// `pin(code)` is the event `pin` even where it ignores `code`, if another label does not.
  void unifyTriggers() {
    llvm::StringSet<> withParameters;
    for (const uml::Arrow &arrow : chart.arrows)
      for (const uml::Trigger &trigger : arrow.triggers)
        if (!trigger.parameters.empty())
          withParameters.insert(trigger.name.text);
    for (uml::Arrow &arrow : chart.arrows)
      for (uml::Trigger &trigger : arrow.triggers) {
        auto [name, rest] = trigger.name.view().split('(');
        auto isName = [](llvm::StringRef each) { return isIdentifier(each.trim()); };
        if (withParameters.contains(name) && rest.consume_back(")") &&
            llvm::all_of(llvm::split(rest, ','), isName))
          trigger.name = trigger.name.slice(name);
      }
  }

  void add(const Statement &statement) {
    switch (statement.kind) {
    case Statement::Kind::Transition: {
      VertexId source = resolve(statement.subject, /*isSource=*/true, isMermaid);
      VertexId target = resolve(statement.target, false, statement.subject.isTerminal);
      if (statement.subject.isTerminal && chart[target].parent == here())
        started.insert(target);
      labels.emplace_back(chart.connect(source, target, statement.location), statement.label);
      return;
    }
    case Statement::Kind::Mention:
    case Statement::Kind::Declaration: return declare(statement);
    case Statement::Kind::OpenFrame: return open(here(), statement.location);
    case Statement::Kind::Separator: return addRegion(statement.location);
    case Statement::Kind::Close:
      if (scopes.size() == 1)
        diags.report(diag::Syntax, statement.location, "this '}}' closes nothing");
      else
        scopes.pop_back();
    }
  }

  void declare(const Statement &statement) {
    bool isExplicit = statement.kind == Statement::Kind::Declaration || !statement.label;
    VertexId id = resolve(statement.subject, false, isExplicit);
    // PlantUML reads declarations before arrows. A state that its region starts in must stay there.
    if (!isMermaid && statement.kind == Statement::Kind::Declaration &&
        declared.insert(id).second && !started.contains(id))
      moveHere(id);
    if (isExplicit && here() != uml::Top)
      placed.insert(id);
    // StateSmith's way to draw an arrow from a state's own border.
    if (llvm::StringRef(statement.caption).equals_insensitive("$parent_alias"))
      aliases.insert(id);
    // Mermaid has no history, so people draw a state with that caption.
    if (isMermaid && statement.caption != statement.subject.name.text &&
        (statement.caption == "H" || statement.caption == "H*"))
      chart[id].kind =
          statement.caption == "H" ? VertexKind::ShallowHistory : VertexKind::DeepHistory;
    if (statement.label && !continuesAction(id, statement.label))
      applyDescription(diags, statement.label, id, chart);
    if (statement.opens)
      open(lastRegion.try_emplace(id, id).first->second, statement.location);
  }

  /// `S : entry / a();` and then `S : b();`
  bool continuesAction(VertexId id, const Snippet &text) {
    uml::Vertex &state = chart[id];
    if (!text.view().ends_with(";") || text.view().contains('/') || text.view().contains(':'))
      return false;
    std::vector<Snippet> *latest = nullptr;
    auto consider = [&](std::vector<Snippet> &code) {
      if (!code.empty() &&
          (!latest || latest->back().location.offset < code.back().location.offset))
        latest = &code;
    };
    consider(state.entry);
    consider(state.exit);
    if (!chart.arrows.empty() && std::prev(chart.arrows.end())->source == id)
      consider(std::prev(chart.arrows.end())->actions);
    if (latest)
      latest->push_back(text);
    return latest != nullptr;
  }

  size_t depthOf(VertexId id) const { return id == uml::Top ? 0 : 1 + depthOf(chart[id].parent); }

  void open(VertexId region, Location at) {
    if (depthOf(region) > MaxDiagramNesting || scopes.size() > MaxDiagramNesting)
      diags.report(diag::TooLarge, at, "states nest deeper than the limit of {} levels",
                   MaxDiagramNesting);
    scopes.push_back({region, at});
  }

  void addRegion(Location at) {
    auto newRegion = [&](VertexId owner, size_t number) {
      VertexId region = chart.add({fmt::format("region{}", number), at}, VertexKind::State, owner);
      regions.insert(region);
      return region;
    };
    VertexId owner = ownerOf(here());
    if (owner == here()) {
      // What is there so far becomes the first region.
      VertexId outer = owner;
      std::vector<VertexId> earlier = chart[outer].children;
      llvm::append_range(earlier, claimed[outer]);
      if (owner == uml::Top) {
        owner = chart.add(chart[outer].name, VertexKind::Parallel, outer);
        chart.connect(chart.add({"start", at}, VertexKind::Initial, outer), owner, at);
      }
      chart[owner].kind = VertexKind::Parallel;
      VertexId first = newRegion(owner, ++regionCounts[owner]);
      for (VertexId id : earlier)
        if (chart[id].parent == outer)
          chart[id].parent = first;
    }
    scopes.back().region = lastRegion[owner] = newRegion(owner, ++regionCounts[owner]);
  }

  VertexId special(VertexId region, VertexKind kind, Location at) {
    auto [entry, isNew] = specials.try_emplace({region, kind});
    if (isNew)
      entry->second = chart.add({kind == VertexKind::Initial          ? "start"
                                 : kind == VertexKind::Final          ? "end"
                                 : kind == VertexKind::ShallowHistory ? "H"
                                                                      : "H*",
                                 at},
                                kind, region);
    chart[entry->second].isUnnamed = true;
    return entry->second;
  }

  /// A state lies where it is first named, unless a later statement `claims` it for one further in.
  VertexId resolve(const Endpoint &end, bool isSource, bool claims) {
    Location at = end.name.location;
    if (end.isTerminal)
      return special(here(), isSource ? VertexKind::Initial : VertexKind::Final, at);
    if (end.isHistoryOf)
      return special(end.name ? find(end.name, end.name.text) : here(), *end.kind, at);
    VertexId id = find(end.name, end.name.text);
    if (claims && chart.childTowards(chart[id].parent, here()))
      moveHere(id);
    if (end.isBar)
      bars.insert(id);
    if (end.kind)
      chart[id].kind = *end.kind;
    return id;
  }

  void moveHere(VertexId id) {
    if (placed.contains(id) || chart.contains(id, here()) || chart.isComposite(id) ||
        chart[id].parent == here())
      return;
    chart[id].parent = here();
    claimed[here()].push_back(id);
  }

  /// In PlantUML, `A.B` is the state B in A.
  VertexId find(const Snippet &whole, llvm::StringRef name) {
    if (VertexId known = named.lookup(name))
      return known;
    auto [outer, own] = name.rsplit('.');
    bool isNested = !isMermaid && isIdentifier(own) && !outer.contains(' ') &&
                    outer.count('.') + depthOf(here()) < MaxDiagramNesting;
    VertexId parent = isNested ? find(whole, outer) : here();
    VertexId id = isNested ? named.lookup(own) : VertexId();
    if (!id || ownerOf(chart[id].parent) != parent)
      id = chart.add({(isNested ? own : name).str(), whole.location}, VertexKind::State, parent);
    if (isNested)
      placed.insert(id);
    return named[name] = id;
  }

  Diagnostics &diags;
  bool isMermaid;
  uml::Chart chart;
  std::vector<Scope> scopes = {{uml::Top}};
  llvm::StringMap<VertexId> named;
  std::map<std::pair<VertexId, VertexKind>, VertexId> specials;
  std::map<VertexId, VertexId> lastRegion;
  std::map<VertexId, size_t> regionCounts;
  /// The states that have moved into each, and that its list of children lacks.
  std::map<VertexId, std::vector<VertexId>> claimed;
  std::set<VertexId> regions, placed, aliases, bars;
  /// Those that have been declared, and those that a `[*]` leads to.
  std::set<VertexId> declared, started;
  /// They are read last, when it is known which states are choices.
  std::vector<std::pair<uml::ArrowId, Snippet>> labels;
};

} // namespace

uml::Chart buildChart(Diagnostics &diags, const Source &source,
                      llvm::ArrayRef<Statement> statements) {
  return DiagramBuilder(diags, source).build(statements);
}

} // namespace ambit::diagram
