#include "IR/Regions.h"
#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"

#include <llvm/Support/SaveAndRestore.h>

#include <map>
#include <set>

namespace ambit {
namespace {

class ChartLowering {
public:
  ChartLowering(Diagnostics &diags, ast::Model &syntax, Model &model,
                const llvm::StringSet<> &damaged, NameIndex *index)
      : diags(diags), syntax(syntax), model(model), damaged(damaged), index(index),
        titles(diags, "transition"), instanceNames(diags, "instance"),
        checker(diags, model, damaged, AmbitDialect, {}, index) {}

  void lower(llvm::ArrayRef<const ast::Declaration *> declarations,
             llvm::ArrayRef<const ast::Component *> components) {
    llvm::SaveAndRestore screening(diags.screen, {[&](Diagnostic &each) { return isNews(each); }});
    llvm::SaveAndRestore muting(diags.isMuted);
    setSemantics();
    for (const ast::Declaration *each : declarations.drop_back(syntax.declarations.size()))
      checker.names.fileLevel.emplace(each->name.location.file, each->name.location.offset);
    checker.decls.introduce(declarations);
    checker.components.introduce(components, syntax.components);
    takeState(RootState, std::move(syntax.root));
    if (!lowerNewStates(RootState, 0))
      return;
    if (!checker.components.instances().empty())
      setDocumentPositions();
    addPurposes(diags, model, syntax.purposes, damaged, index);
    if (index)
      lowerUnusedComponents(components);
  }

private:
  /// Lowers the states and instances that have been added, from these on. False if it gave up.
  bool lowerNewStates(StateId firstState, size_t firstInstance) {
    // What is missing would only cause more messages.
    diags.isMuted |= lacksInstances;
    if (lacksInstances && (!index || checker.build.reportedTooDeep))
      return false;
    // Visits the statechart and each instance, with its names in scope.
    auto forEachChart = [&](llvm::function_ref<void(const ast::Chart &)> visit) {
      checker.names.context = {};
      if (firstState == RootState)
        visit(syntax);
      for (const auto &instance : llvm::drop_begin(checker.components.instances(), firstInstance)) {
        checker.names.context = {.state = instance.state, .instance = &instance};
        visit(*instance.syntax);
      }
    };
    checker.chart.indexStates();
    checker.decls.defineAll();
    syntax.declarations = std::vector<ast::Declaration>();
    checker.decls.checkAcrossRoutines();
    forEachChart([&](const ast::Chart &chart) { checker.claims.addInvariants(chart.invariants); });
    model.transitions.reserve(transitionCount);
    for (StateId id = firstState; const ast::State &state : std::exchange(states, {})) {
      lowerState(id, state);
      ++id.index;
    }
    forEachChart([&](const ast::Chart &chart) { checker.claims.addProperties(chart.properties); });
    return true;
  }

  /// Comes last, so that their states cannot change what the statechart's own names mean.
  void lowerUnusedComponents(llvm::ArrayRef<const ast::Component *> components) {
    StateId firstState(model.states.size());
    size_t firstInstance = checker.components.instances().size();
    checker.names.context = {};
    for (const ast::Component *component : components)
      if (component->root.name.location.file == model.location.file)
        checker.components.instantiateIfUnused(*component, [&](const ast::Name &name,
                                                               ast::State body) {
          takeState(model.addState(
                        {.name = name.text.str(), .parent = RootState, .location = name.location}),
                    std::move(body), 1);
        });
    if (model.states.size() > firstState.index)
      lowerNewStates(firstState, firstInstance);
  }

  /// A mistake in a component is reported once, for the first instance that has it.
  bool isNews(Diagnostic &diagnostic) {
    const ComponentInstance *instance = checker.names.context.instance;
    if (checker.components.instances().empty())
      return true;
    if (instance && instance != &*std::ranges::find(checker.components.instances(),
                                                    instance->syntax, &ComponentInstance::syntax))
      diagnostic.note({}, "this is in instance '{}'", instance->name);
    return reported.emplace(diagnostic.location.file, diagnostic.location.offset, diagnostic.name)
        .second;
  }

  /// Whether the state is the body of the statechart, or of an instance.
  bool isTop(StateId id) const { return id == (instances[id] ? instances[id]->state : RootState); }

  void setSemantics() {
    for (const ast::Name &name : syntax.semantics) {
      if (&name != &syntax.semantics.front())
        diags.report(diag::IllFormed, name.location, "the semantics is chosen twice")
            .note(syntax.semantics.front().location, "the first choice is here");
      else if (name.text == "synchronous")
        model.notation = Notation::Synchronous;
      else if (name.text != "run_to_completion")
        diags.report(diag::UnknownName, name.location, "unknown semantics '{}'", name.text)
            .suggest(name.text, {"synchronous", "run_to_completion"})
            .note({}, "the choices are run_to_completion and synchronous");
    }
  }

  /// Adds the states inside to the model, and keeps the rest of the tree in less memory.
  void takeState(StateId id, ast::State state, unsigned depth = 0) {
    instances.add(checker.names.context.instance);
    std::vector<ast::State> children = std::move(state.children);
    if (model[id].isHistory() && state.initials.empty())
      historiesWithoutDefault.insert(id);
    transitionCount += state.transitions.size();
    transitions.add(std::move(state.transitions));
    states.push_back(std::move(state));
    UniqueNames siblings(diags, "state");
    auto addChild = [&](ast::State child) {
      if (depth >= MaxNesting)
        checker.build.reportTooDeep(child.name.location);
      StateId added = model.addState({.name = child.name.text.str(),
                                      .kind = child.kind,
                                      .parent = id,
                                      .location = child.name.location});
      takeState(added, std::move(child), depth + 1);
    };
    for (ast::State &child : children) {
      if (!siblings.claim(child.name))
        continue;
      if (!child.instantiation) {
        addChild(std::move(child));
        continue;
      }
      lacksInstances |=
          checker.build.reportedTooDeep || !claimInstance(child.name) ||
          !checker.components.instantiate(child, [&](const ast::Name &name, ast::State body) {
            if (child.instantiation->index.name)
              siblings.claim(name);
            body.name = name;
            addChild(std::move(body));
          });
    }
  }

  /// Unlike those of other states, the names of instances are the start of other names.
  bool claimInstance(const ast::Name &name) {
    return instanceNames.claim(checker.names.qualified(name));
  }

  void lowerState(StateId id, const ast::State &state) {
    checker.names.context = {.state = id, .instance = instances[id]};
    checkShape(id, state);
    setInitial(id, state);
    for (const ast::Block &block : state.entries)
      llvm::append_range(model[id].entry, checker.stmts.block(block));
    for (const ast::Block &block : state.exits)
      llvm::append_range(model[id].exit, checker.stmts.block(block));
    std::set<EventId> deferred;
    for (const ast::Path &path : state.deferred)
      if (EventId event = checker.chart.received(path); event && deferred.insert(event).second)
        model[id].deferred.push_back(event);
    for (const ast::Occurrence &assumption : state.assumptions)
      checker.claims.addAssumption(assumption);
    for (const ast::Transition &transition : std::exchange(transitions[id], {}))
      addTransition(id, transition);
  }

  std::vector<StateId> properChildren(StateId id) const {
    std::vector<StateId> children = model[id].children;
    std::erase_if(children, [&](StateId child) { return model[child].isHistory(); });
    return children;
  }

  void checkShape(StateId id, const ast::State &state) {
    auto refuse = [&](llvm::StringRef complaint) {
      diags.report(diag::IllFormed, state.name.location, "'{}' {}", state.name.text, complaint);
    };
    bool hasChildren = !model[id].children.empty();
    bool needsChildren = id == RootState || state.kind == StateKind::Parallel;
    if (state.kind == StateKind::Final && (hasChildren || !transitions[id].empty()))
      refuse("is final, so it cannot have states or transitions");
    else if ((needsChildren || hasChildren) && properChildren(id).empty() && !state.isDamaged)
      refuse(needsChildren ? "has no states" : "has a history, but no states to remember");
    if (state.kind == StateKind::Final && model[model[id].parent].kind == StateKind::Parallel)
      refuse("is final, so it cannot be a region; put it inside one");
    if (id == RootState && !state.exits.empty())
      refuse("is never left, so it cannot have an exit block");
  }

  void setInitial(StateId id, const ast::State &state) {
    if (state.initials.empty())
      return chooseOnlyChild(id, state);
    const ast::Initial &first = state.initials.front();
    Location location = first.targets.front().location();
    if (state.kind == StateKind::Parallel) {
      diags.report(diag::IllFormed, location,
                   "'{}' is parallel: all its regions are entered, so none is initial",
                   state.name.text);
      return;
    }
    for (const ast::Initial &other : llvm::drop_begin(state.initials))
      diags
          .report(diag::IllFormed, other.targets.front().location(),
                  "'{}' has more than one initial state", state.name.text)
          .note(location, "the first is here");
    StateId owner = model[id].isHistory() ? model[id].parent : id;
    model[id].initial = targets(first.targets);
    model[id].initialAction = checker.stmts.block(first.action);
    for (StateId target : model[id].initial) {
      if (!isInside(model, target, owner))
        diags
            .report(diag::IllFormed, location, "'{}' is not inside '{}'", model[target].name,
                    owner == RootState ? model.name : model[owner].name)
            .note(model[target].location, "it is declared here");
      else if (owner != id && model[target].isHistory() && model[target].parent == owner)
        diags.report(diag::IllFormed, location,
                     "a history's default must be a state, not history '{}'", model[target].name);
    }
    requireHistoryDefault(id, location);
  }

  /// Otherwise the history and its parent would each leave the choice to the other.
  void requireHistoryDefault(StateId id, Location location) {
    for (StateId target : model[id].initial)
      if (model[target].parent == id && historiesWithoutDefault.contains(target))
        diags.report(diag::IllFormed, location,
                     "history '{0}' is initial, so it needs a default: 'history {0} -> STATE;'",
                     model[target].name);
  }

  void chooseOnlyChild(StateId id, const ast::State &state) {
    std::vector<StateId> children = properChildren(id);
    if (model[id].kind != StateKind::Normal)
      return;
    if (children.size() <= 1)
      model[id].initial = children;
    else if (!state.isDamaged)
      diags
          .report(diag::IllFormed, model[id].location, "'{}' has no initial state", state.name.text)
          .note(model[children.front()].location, "write 'initial' in front of one of its states");
  }

  std::vector<StateId> targets(llvm::ArrayRef<ast::Path> paths) {
    std::vector<StateId> found;
    OrthogonalStates entered(model);
    for (const ast::Path &path : paths) {
      StateId state = checker.chart.state(path);
      if (!state)
        continue;
      if (StateId clash = entered.add(state); !clash)
        found.push_back(state);
      else
        diags.report(diag::IllFormed, path.location(),
                     "'{}' and '{}' are not in different regions of a parallel state",
                     model[clash].name, model[state].name);
    }
    return found;
  }

  void addTransition(StateId source, const ast::Transition &written) {
    ast::Name title = checker.names.qualified(written.name);
    titles.claim(title);
    LocalScope binders(checker.names);
    Transition transition{.source = source};
    transition.setName(title.text.str());
    transition.location = written.location;
    for (const std::vector<ast::Expr> &events : written.trigger)
      if (events.size() > 1 && model.notation != Notation::Synchronous)
        diags.report(diag::IllFormed, events[1].location,
                     "events arrive one at a time, so 'and' needs 'semantics synchronous;'");
    transition.trigger = checker.chart.trigger(written.trigger);
    checker.exprs.setTimer(written, transition);
    if (written.guard)
      transition.guard = checker.exprs.value(written.guard, BoolType);
    transition.isElse = written.isElse;
    llvm::append_range(transition.targets, targets(written.targets));
    // The root is never left, and a component's transitions mean what a statechart's would.
    transition.isLocal = written.isLocal || (isTop(source) && !written.targets.empty());
    transition.action = checker.stmts.block(written.action);
    annotate(diags, transition, written.annotations);
    model.transitions.add(std::move(transition));
  }

  /// The transitions of an instance stand where it is declared, and not where its component is.
  void setDocumentPositions() {
    // The offset and index of each instance around a transition, outermost first, and its own.
    using Place = std::vector<std::pair<uint32_t, uint32_t>>;
    std::multimap<Place, TransitionId> byPlace;
    for (TransitionId id : model.transitions.ids()) {
      Place place = {{model[id].location.offset, 0}};
      for (StateId state = model[id].source; state != RootState; state = model[state].parent)
        if (isTop(state))
          place.emplace(place.begin(), model[state].location.offset, state.index);
      byPlace.emplace(std::move(place), id);
    }
    for (uint32_t position = 0; TransitionId id : llvm::make_second_range(byPlace))
      model[id].documentPosition = position++;
  }

  Diagnostics &diags;
  ast::Model &syntax;
  Model &model;
  const llvm::StringSet<> &damaged;
  NameIndex *index;
  UniqueNames titles, instanceNames;
  /// Those that are still to be lowered, in the order of their ids.
  ast::Packed<ast::State> states;
  IdVector<StateId, ast::Packed<ast::Transition>> transitions;
  size_t transitionCount = 0;
  std::set<StateId> historiesWithoutDefault;
  IdVector<StateId, const ComponentInstance *> instances;
  bool lacksInstances = false;
  std::set<std::tuple<FileId, uint32_t, std::string_view>> reported;
  Checker checker;
};

} // namespace

Model lowerStatechart(Diagnostics &diags, ast::Model &syntax,
                      llvm::ArrayRef<const ast::Declaration *> declarations,
                      const llvm::StringSet<> &damaged,
                      llvm::ArrayRef<const ast::Component *> components, NameIndex *index) {
  Model model;
  model.name = syntax.root.name.text;
  model.location = model[RootState].location = syntax.root.name.location;
  ChartLowering(diags, syntax, model, damaged, index).lower(declarations, components);
  return model;
}

} // namespace ambit
