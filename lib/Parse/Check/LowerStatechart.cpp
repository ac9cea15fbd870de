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
                const llvm::StringSet<> &damaged)
      : diags(diags), syntax(syntax), model(model), titles(diags, "transition"),
        instanceNames(diags, "instance"), checker(diags, model, damaged) {}

  /// False if it stopped early, after an error.
  bool lower(llvm::ArrayRef<const ast::Declaration *> declarations,
             llvm::ArrayRef<const ast::Component *> components) {
    llvm::SaveAndRestore screening(diags.screen, {[&](Diagnostic &each) { return isNews(each); }});
    setSemantics();
    for (const ast::Declaration *each : declarations.drop_back(syntax.declarations.size()))
      checker.names.fileLevel.emplace(each->name.location.file, each->name.location.offset);
    checker.decls.introduce(declarations);
    checker.components.introduce(components, syntax.components);
    takeState(RootState, std::move(syntax.root));
    // What is missing would only cause more messages.
    if (lacksInstances)
      return false;
    checker.chart.indexStates();
    checker.decls.defineAll();
    syntax.declarations = std::vector<ast::Declaration>();
    checker.decls.checkAcrossRoutines();
    forEachChart([&](const ast::Chart &chart) { checker.claims.addInvariants(chart.invariants); });
    model.transitions.reserve(transitionCount);
    for (StateId id = RootState; const ast::State &state : states) {
      lowerState(id, state);
      ++id.index;
    }
    if (!checker.components.instances().empty())
      setDocumentPositions();
    forEachChart([&](const ast::Chart &chart) { checker.claims.addProperties(chart.properties); });
    return true;
  }

private:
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

  /// Visits the statechart and each instance, with its names in scope.
  void forEachChart(llvm::function_ref<void(const ast::Chart &)> visit) {
    checker.names.context = {};
    visit(syntax);
    for (const ComponentInstance &instance : checker.components.instances()) {
      checker.names.context = {.state = instance.state, .instance = &instance};
      visit(*instance.syntax);
    }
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
    Transition transition{.name = title.text.str(), .source = source};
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
    transition.targets = targets(written.targets);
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
  UniqueNames titles, instanceNames;
  /// In the order of their ids.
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
                      llvm::ArrayRef<const ast::Component *> components) {
  Model model;
  model.name = syntax.root.name.text;
  model.location = model[RootState].location = syntax.root.name.location;
  if (ChartLowering(diags, syntax, model, damaged).lower(declarations, components))
    addPurposes(diags, model, syntax.purposes, damaged);
  return model;
}

} // namespace ambit
