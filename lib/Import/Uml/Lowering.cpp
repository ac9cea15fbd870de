// From a normalised chart to a statechart. A way through choices and junctions becomes one
// transition where that changes nothing; elsewhere the pseudostate stays, and is left at once.
#include "Import/Uml/Labels.h"
#include "Parse/Parser.h"
#include "Support/Warnings.h"

namespace ambit::uml {
namespace {

/// Arrows that are taken in one step.
using Route = std::vector<ArrowId>;

class Lowering {
public:
  Lowering(Draft &draft, Inference &known, const Chart &chart, const ReadOptions &options,
           std::set<std::string> &raised)
      : draft(draft), chart(chart),
        labels(draft, known, chart, options, raised,
               [this](llvm::StringRef name, Location at) { return findState(name, at); }),
        states(chart.vertices.size()), isKept(chart.vertices.size()) {}

  void run() {
    draft.model.root.name = states[Top].name = nameOf(chart[Top].name);
    nameChildren(Top);
    for (ArrowId id : chart.arrows.ids())
      if (!isDefault(chart[id]))
        guarded[causeOf(chart[id])].push_back(id);
    for (VertexId id : chart.vertices.ids())
      if (chart.contains(Top, id) && (chart[id].isState() || chart[id].isHistory()))
        keep(id);
    // Lowering one may add pseudostates to the list.
    for (size_t done = 0; done < kept.size();)
      lower(kept[done++]);
    draft.model.root = assemble(Top);
    draft.startWith(labels.declareAll());
  }

private:
  ast::Name nameOf(const Snippet &name) { return draft.name(name.text, name.location); }

  /// States have the first claim on a name.
  void nameChildren(VertexId parent) {
    NamePool siblings;
    for (bool isState : {true, false})
      for (VertexId child : chart[parent].children)
        if (chart[child].isState() == isState) {
          const Snippet &name = chart[child].name;
          states[child].name = draft.name(siblings.claim(name.text), name.location);
          nameChildren(child);
        }
  }

  ast::Path pathOf(VertexId id, Location at) {
    ast::Path path{.isAbsolute = true};
    for (; id != Top; id = chart[id].parent)
      path.names.insert(path.names.begin(), {states[id].name.text, at, true});
    return path;
  }

  std::optional<ast::Path> findState(llvm::StringRef name, Location at) {
    VertexId id = stateNamed.lookup(name);
    return id ? std::optional(pathOf(id, at)) : std::nullopt;
  }

  void keep(VertexId id) {
    if (std::exchange(isKept[id], true))
      return;
    kept.push_back(id);
    if (id != Top && chart[id].isState())
      stateNamed.try_emplace(chart[id].name.text, id);
  }

  ast::State assemble(VertexId id) {
    ast::State state = std::move(states[id]);
    for (VertexId child : chart[id].children)
      if (isKept[child])
        state.children.push_back(assemble(child));
    return state;
  }

  void lower(VertexId id) {
    const Vertex &vertex = chart[id];
    ast::State &state = states[id];
    if (vertex.kind <= VertexKind::DeepHistory)
      state.kind = StateKind(vertex.kind);
    if (vertex.isHistory())
      return addDefault(id, state);
    if (VertexId initial = chart.findChild(id, VertexKind::Initial))
      addDefault(initial, state);
    labels.addActions(vertex.entry, state.entries.emplace_back());
    if (!vertex.exit.empty())
      labels.addActions(vertex.exit, state.exits.emplace_back());
    for (const Trigger &trigger : vertex.deferred)
      state.deferred.push_back(labels.bind(trigger).path);
    for (ArrowId arrow : vertex.outgoing)
      addArrow(arrow);
  }

  /// The arrow from an initial or history pseudostate.
  void addDefault(VertexId from, ast::State &state) {
    if (chart[from].outgoing.empty())
      return;
    labels.unbind();
    Route route = {chart[from].outgoing.front()};
    const Arrow &first = chart[route[0]];
    if (chart[from].outgoing.size() > 1 || first.guard || !first.triggers.empty())
      draft.diags.report(diag::IllFormed, first.location,
                         "a history has one default, without a trigger or a guard");
    if (std::vector<Route> routes = routesFrom(route[0]);
        routes.size() == 1 && !guardOf(routes[0]) && staysInside(routes[0], chart[from].parent))
      route = routes[0];
    if (!staysInside(route, chart[from].parent) && !chart[from].isHistory()) {
      keep(from);
      state.initials.push_back({{pathOf(from, first.location)}});
    } else {
      state.initials.push_back({targetsOf(route), actionOf(route)});
    }
  }

  bool staysInside(const Route &route, VertexId region) const {
    return llvm::all_of(chart[route.back()].targets,
                        [&](VertexId target) { return bool(chart.childTowards(region, target)); });
  }

  void addArrow(ArrowId id) {
    const Arrow &arrow = chart[id];
    std::vector<Trigger> plain;
    for (const Trigger &trigger : arrow.triggers)
      if (trigger.kind == Trigger::Kind::AnyOther)
        addOtherInputs(arrow.source, plain);
      else if (trigger.kind == Trigger::Kind::Time || !trigger.parameters.empty())
        addTransitions(id, trigger);
      else
        plain.push_back(trigger);
    if (!plain.empty() || arrow.triggers.empty())
      addTransitions(id, plain);
  }

  void addOtherInputs(VertexId source, std::vector<Trigger> &triggers) const {
    std::set<std::string> taken;
    for (ArrowId own : chart[source].outgoing)
      for (const Trigger &trigger : chart[own].triggers)
        taken.insert(trigger.name.text);
    triggers.push_back({{"*", chart[source].name.location}});
    for (const Arrow &arrow : chart.arrows)
      for (const Trigger &trigger : arrow.triggers)
        if (trigger.kind == Trigger::Kind::Input && taken.insert(trigger.name.text).second)
          triggers.push_back({trigger.name});
  }

  ast::Transition causedBy(const Arrow &arrow, llvm::ArrayRef<Trigger> triggers) {
    ast::Transition transition{.location = arrow.location};
    transition.isLocal = arrow.isLocal && !arrow.targets.empty() &&
                         chart.childTowards(arrow.source, arrow.targets[0]);
    labels.unbind();
    if (arrow.awaitsDone)
      transition.trigger = {{draft.donePattern(pathOf(arrow.source, arrow.location))}};
    for (Trigger trigger : triggers) {
      if (trigger.kind == Trigger::Kind::Time) {
        transition.delay = labels.delay(trigger);
        if (trigger.latest)
          transition.latest = ast::number(*trigger.latest, trigger.name.location);
        // How long is not known, so the tester says when it is time.
        trigger.name.text = "after " + trigger.name.text;
      }
      if (!transition.delay)
        transition.trigger.push_back({labels.bind(trigger)});
    }
    return transition;
  }

  void addTransitions(ArrowId id, llvm::ArrayRef<Trigger> triggers) {
    const Arrow &arrow = chart[id];
    ast::Transition cause = causedBy(arrow, triggers);
    std::vector<Route> routes = routesFrom(id);
    if (routes.empty() || !llvm::all_of(routes, [&](const Route &r) { return isOneStep(r); })) {
      // A junction is entered only if there is a way on.
      if (!routes.empty() && chart[arrow.targets[0]].kind == VertexKind::Junction)
        cause.guard = anyWayOn(routes);
      routes = {{id}};
    }
    for (const Route &route : routes) {
      ast::Transition transition = cause;
      for (ArrowId part : route)
        if (chart[part].guard || chart[chart[part].source].outgoing.size() > 1)
          transition.location = chart[part].location;
      transition.isElse = route.size() == 1 && !cause.guard && arrow.handOver.empty() &&
                          isDefault(arrow) && !arrow.triggers.empty() &&
                          !guardedRivals(arrow).empty();
      if (!transition.isElse)
        transition.guard = ast::allOf({guardOf(route), cause.guard});
      transition.targets = targetsOf(route);
      transition.action = actionOf(route);
      if (!arrow.handOver.empty())
        handOver(arrow, transition);
      if (chart.actsFirst && !transition.targets.empty() && !transition.action.empty() &&
          chart[arrow.source].isState())
        actFirst(arrow.source, transition);
      states[arrow.source].transitions.push_back(std::move(transition));
    }
  }

  void handOver(const Arrow &arrow, ast::Transition &transition) {
    if (transition.guard)
      transition.action = {ast::ifElse(std::exchange(transition.guard, {}), transition.action)};
    transition.action.push_back(labels.raise(arrow.handOver, arrow.location));
  }

  /// Splits off an internal transition that acts, and then asks for the change of state.
  void actFirst(VertexId source, ast::Transition &transition) {
    Location at = transition.location;
    std::string event = draft.freshName("leave " + chart[source].name.text);
    ast::Transition acting = transition;
    acting.targets.clear();
    acting.action.push_back(labels.raise(event, at));
    states[source].transitions.push_back(std::move(acting));
    transition = {.location = at,
                  .trigger = {{draft.pattern(event, at)}},
                  .targets = std::move(transition.targets)};
  }

  /// Every way from the arrow to a state. None if there are too many, or they go in a circle.
  std::vector<Route> routesFrom(ArrowId first) const {
    constexpr size_t MaxRoutes = 65, MaxLength = 32;
    std::vector<Route> routes, open = {{first}};
    while (!open.empty()) {
      Route route = std::move(open.back());
      open.pop_back();
      if (route.size() > MaxLength)
        return {};
      const std::vector<VertexId> &targets = chart[route.back()].targets;
      if (targets.size() != 1 || chart[targets[0]].kind < VertexKind::Initial) {
        routes.push_back(std::move(route));
        continue;
      }
      const std::vector<ArrowId> &ways = chart[targets[0]].outgoing;
      if (routes.size() + open.size() + ways.size() > MaxRoutes)
        return {};
      for (ArrowId next : llvm::reverse(ways))
        open.emplace_back(route).push_back(next);
    }
    return routes;
  }

  /// The innermost state that a transition between the two does not leave.
  VertexId domainOf(VertexId source, VertexId target) const {
    VertexId domain = chart.commonAncestor(chart[source].parent, chart[target].parent);
    return chart[domain].kind == VertexKind::Parallel ? chart[domain].parent : domain;
  }

  /// Whether a single transition would leave the same states, and run the same code in the same
  /// order: guards, exits, actions, entries.
  bool isOneStep(const Route &route) {
    if (route.size() == 1 || chart.actsFirst)
      return true;
    enum Phase { Guards, Exits, Actions, Entries };
    std::vector<Phase> phases;
    VertexId source = chart[route.front()].source;
    VertexId whole = domainOf(source, chart[route.back()].targets[0]);
    for (ArrowId id : route) {
      const Arrow &arrow = chart[id];
      VertexId domain = domainOf(arrow.source, arrow.targets[0]);
      if (!chart.contains(whole, domain))
        return false;
      if (chart[arrow.source].kind == VertexKind::Choice && labels.readsVariables(guardOf(id)))
        phases.push_back(Guards);
      for (VertexId left = arrow.source; left != domain; left = chart[left].parent)
        if (!chart[left].exit.empty() || (left == source && chart.isComposite(left)))
          phases.push_back(Exits);
      if (!arrow.actions.empty())
        phases.push_back(Actions);
      for (VertexId entered = arrow.targets[0]; entered != domain; entered = chart[entered].parent)
        if (!chart[entered].entry.empty())
          phases.push_back(Entries);
    }
    return llvm::is_sorted(phases);
  }

  ast::Expr anyWayOn(llvm::ArrayRef<Route> routes) {
    std::vector<ast::Expr> ways;
    for (const Route &route : routes) {
      std::vector<ast::Expr> guards;
      for (ArrowId id : llvm::drop_begin(route)) {
        const Vertex &branch = chart[chart[id].source];
        if (branch.kind == VertexKind::Choice)
          break;
        if (llvm::none_of(branch.outgoing, [&](ArrowId way) { return isDefault(chart[way]); }))
          guards.push_back(guardOf(id));
      }
      ways.push_back(ast::allOf(std::move(guards)));
    }
    return ast::anyOf(std::move(ways), chart[routes[0][0]].location);
  }

  /// An arrow without a guard is the way otherwise, where others with its cause have one.
  static bool isDefault(const Arrow &arrow) {
    return arrow.isElse() || (!arrow.guard && arrow.tieBreak.empty() && arrow.awaited.empty());
  }

  using Cause = std::pair<VertexId, std::vector<llvm::StringRef>>;

  static Cause causeOf(const Arrow &arrow) {
    Cause cause(arrow.source, {});
    for (const Trigger &trigger : arrow.triggers)
      cause.second.push_back(trigger.name.text);
    return cause;
  }

  llvm::ArrayRef<ArrowId> guardedRivals(const Arrow &arrow) const {
    auto found = guarded.find(causeOf(arrow));
    return found == guarded.end() ? llvm::ArrayRef<ArrowId>() : llvm::ArrayRef(found->second);
  }

  ast::Expr guardOf(ArrowId id) {
    const Arrow &arrow = chart[id];
    std::vector<ast::Expr> parts;
    if (isDefault(arrow)) {
      for (ArrowId other : guardedRivals(arrow))
        parts.push_back(ast::negation(guardOf(other), arrow.location));
    } else if (arrow.guard) {
      parts.push_back(labels.guard(arrow.guard));
    }
    if (!arrow.tieBreak.empty())
      parts.push_back(draft.text(arrow.tieBreak, arrow.location));
    for (VertexId state : arrow.awaited)
      parts.push_back(ast::inState(pathOf(state, arrow.location)));
    return ast::allOf(std::move(parts));
  }

  ast::Expr guardOf(const Route &route) {
    std::vector<ast::Expr> parts;
    parts.reserve(route.size());
    for (ArrowId id : route)
      parts.push_back(guardOf(id));
    return ast::allOf(std::move(parts));
  }

  ast::Block actionOf(const Route &route) {
    ast::Block action;
    for (ArrowId id : route) {
      labels.addActions(chart[id].actions, action);
      if (const Snippet &expected = chart[id].postcondition)
        action.push_back(draft.observe(expected.text, expected.location));
    }
    return action;
  }

  std::vector<ast::Path> targetsOf(const Route &route) {
    std::vector<ast::Path> paths;
    for (VertexId target : chart[route.back()].targets) {
      keep(target);
      paths.push_back(pathOf(target, chart[route.back()].location));
    }
    return paths;
  }

  Draft &draft;
  const Chart &chart;
  Labels labels;
  IdVector<VertexId, ast::State> states;
  IdVector<VertexId, uint8_t> isKept;
  std::vector<VertexId> kept;
  /// The first state that has each name.
  llvm::StringMap<VertexId> stateNamed;
  std::map<Cause, std::vector<ArrowId>> guarded;
};

/// Tells what the author has written from what the reader has added, for sheets and reports.
void markOrigins(const Chart &chart, Model &model) {
  std::set<std::pair<FileId, uint32_t>> unnamed;
  for (const Vertex &vertex : chart.vertices)
    if (vertex.isUnnamed)
      unnamed.emplace(vertex.name.location.file, vertex.name.location.offset);
  for (State &state : model.states)
    state.isUnnamed = state.kind == StateKind::Final &&
                      unnamed.contains({state.location.file, state.location.offset});
  for (Event &event : model.events)
    event.isMadeUp = event.kind == EventKind::Input && chart.madeUpInputs.contains(event.name);
  std::set<std::string> tieBreaks;
  for (const Arrow &arrow : chart.arrows)
    tieBreaks.insert(arrow.tieBreak);
  for (Variable &variable : model.variables) {
    variable.isMadeUp = variable.isProse && tieBreaks.contains(variable.name);
    variable.isDrawn = variable.isProse || (chart.isSketch && variable.storage == Storage::Sensor &&
                                            model[variable.type].kind == TypeKind::Bool);
  }
}

} // namespace

std::optional<Model> toModel(Diagnostics &diags, Chart chart, const ReadOptions &options) {
  size_t errorsBefore = diags.errorCount();
  applyOptions(diags, chart, options);
  normalise(diags, chart);
  if (diags.errorCount() != errorsBefore)
    return std::nullopt;
  Inference known;
  std::set<std::string> raised;
  Model model = known.run(diags, chart[Top].name.location, [&](Draft &draft) {
    Lowering(draft, known, chart, options, raised).run();
  });
  if (diags.errorCount() == errorsBefore)
    markOrigins(chart, model);
  // The code that STARS generates does decide as it starts.
  if (diags.errorCount() == errorsBefore && !chart.actsFirst)
    postponeFirstDecision(diags, model);
  return model;
}

} // namespace ambit::uml
