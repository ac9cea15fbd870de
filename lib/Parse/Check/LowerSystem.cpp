#include "Parse/AstBuilder.h"
#include "Parse/Check/Checker.h"
#include "Support/SortUnique.h"
#include "Support/Text.h"

namespace ambit {
namespace {

/// The same text for two expressions exactly if they are written alike.
std::string shapeOf(const ast::Expr &expr) {
  std::string shape =
      fmt::format("({} {} {}", static_cast<int>(expr.kind), static_cast<int>(expr.op), expr.value);
  for (const ast::Name &name : expr.path.names)
    shape += quote(name.text);
  for (const ast::Expr &operand : expr.operands)
    shape += shapeOf(operand);
  return shape + ")";
}

/// The same text for transitions that compete with each other.
std::string causeOf(const ast::ModuleTransition &transition) {
  std::vector<std::string> sources;
  sources.reserve(transition.from.size());
  for (const ast::Name &name : transition.from)
    sources.push_back(quote(name.text));
  llvm::sort(sources);
  return fmt::format("{}{}{}{}", fmt::join(sources, ""), shapeOf(transition.point),
                     shapeOf(transition.delay),
                     transition.point ? transition.interaction.name().text : "");
}

struct Rival {
  ast::Expr interaction, guard;
};
/// The transitions that have a guard, by their cause.
using Rivals = llvm::StringMap<std::vector<Rival>>;

/// Lowers the transitions and initializers of one body.
class BehaviourLowering {
public:
  BehaviourLowering(Diagnostics &diags, Model &model, Checker &checker, const Dialect &dialect,
                    const ast::Body &syntax, BodyId id)
      : diags(diags), model(model), checker(checker), dialect(dialect), syntax(syntax), id(id) {}

  void lower() {
    for (StateId state : model[model[id].state].children)
      named[dialect.keyOf(model[state].name)] = {{state}, model[state].location};
    for (const ast::StateSet &set : syntax.stateSets)
      addStateSet(set);
    for (const ast::ModuleTransition &initializer : syntax.initializers)
      addInitializer(initializer);
    if (syntax.initializers.empty() && !syntax.states.empty() && !syntax.isDamaged)
      diags.report(diag::IllFormed, syntax.name.location,
                   "'{}' has states, so it needs an 'initialize' that leads to one",
                   syntax.name.text);
    if (!syntax.transitions.empty() && model[model[id].module].kind == ModuleClass::None)
      diags
          .report(diag::WrongClass, syntax.transitions.front().location,
                  "a module without a class cannot have transitions")
          .note(model[model[id].module].location,
                "give this one a class, such as 'systemactivity'");
    for (const ast::ModuleTransition &transition : syntax.transitions)
      addTransition(transition);
  }

private:
  struct NamedStates {
    std::vector<StateId> states;
    Location location;
    bool isSet = false;
  };

  const NamedStates *find(const ast::Name &name) {
    if (auto found = named.find(dialect.keyOf(name.text)); found != named.end()) {
      checker.names.noteUse(name, found->second.location);
      return &found->second;
    }
    if (syntax.isDamaged || diags.saturated())
      return nullptr;
    std::vector<std::string> known(named.keys().begin(), named.keys().end());
    llvm::sort(known);
    diags.report(diag::UnknownName, name.location, "unknown state '{}'", name.text)
        .suggest(dialect.keyOf(name.text), known);
    return nullptr;
  }

  std::vector<StateId> statesOf(llvm::ArrayRef<ast::Name> names) {
    std::vector<StateId> states;
    for (const ast::Name &name : names)
      if (const NamedStates *found = find(name))
        llvm::append_range(states, found->states);
    sortUnique(states);
    return states;
  }

  StateId targetOf(const ast::ModuleTransition &written) {
    if (written.targets.empty())
      return {};
    const ast::Name &name = written.targets.front().names.front();
    const NamedStates *found = find(name);
    if (found && found->isSet)
      diags.report(diag::IllFormed, name.location, "'{}' is a set, and a target is one state",
                   name.text);
    return found && !found->isSet ? found->states.front() : StateId();
  }

  void addStateSet(const ast::StateSet &set) {
    NamedStates members{statesOf(set.states), set.name.location, true};
    if (auto [entry, isNew] = named.try_emplace(dialect.keyOf(set.name.text), members); isNew)
      model[id].stateSets.push_back({set.name.text.str(), members.states});
    else
      reportDuplicate(diags, "state", set.name, entry->second.location);
  }

  void addInitializer(const ast::ModuleTransition &written) {
    if (!written.from.empty() || !written.any.empty() || written.point || written.delay ||
        written.priority)
      diags.report(diag::IllFormed, written.location,
                   "'initialize' takes only a guard and a target");
    else if (written.targets.empty() && !syntax.states.empty())
      diags.report(diag::IllFormed, written.location, "'initialize' must lead to a state");
    Initializer initializer{guardOf(written, syntax.initializers, guardedInitializers),
                            targetOf(written), checker.stmts.block(written.action),
                            written.location};
    checker.random.refuse("the guard of 'initialize'");
    std::vector<StateId> &initial = model[model[id].state].initial;
    if (initializer.target && !llvm::is_contained(initial, initializer.target))
      initial.push_back(initializer.target);
    model[id].initializers.push_back(std::move(initializer));
  }

  /// The first `[else]` among the siblings makes `guarded`.
  template <typename Siblings>
  ExprId guardOf(const ast::ModuleTransition &written, const Siblings &siblings,
                 std::optional<Rivals> &guarded) {
    if (!written.isElse)
      return written.guard ? checker.exprs.value(written.guard, BoolType) : ExprId();
    if (!guarded) {
      guarded.emplace();
      for (const ast::ModuleTransition &other : siblings)
        if (other.guard)
          (*guarded)[causeOf(other)].push_back({other.interaction, other.guard});
    }
    std::vector<ast::Expr> failures;
    for (const Rival &other : (*guarded)[causeOf(written)]) {
      if (!other.interaction.operands.empty() &&
          shapeOf(written.interaction) != shapeOf(other.interaction)) {
        diags
            .report(diag::IllFormed, written.interaction.location,
                    "'[else]' needs the arguments named as in the guards that it negates")
            .note(other.interaction.location, "they are named here");
        return {};
      }
      failures.push_back(
          ast::compose(ast::Expr::Kind::Unary, other.guard.location, Operator::Not, other.guard));
    }
    return failures.empty()
               ? ExprId()
               : checker.exprs.value(ast::joinConditions(Operator::And, failures), BoolType);
  }

  void addTransition(const ast::ModuleTransition &written) {
    LocalScope ofAny(checker.names);
    Transition transition{.location = written.location, .owner = id};
    transition.setName(written.name.text.str());
    transition.leaveFrom(model, statesOf(written.from));
    for (const ast::Binding &variable : written.any)
      transition.any.edit().push_back(checker.modules.bindAny(variable));
    setDelay(written, transition);
    checker.random.refuse("a delay; write 'delay(EARLIEST, LATEST)'");
    LocalScope binders(checker.names);
    checker.modules.reception(written, transition);
    transition.guard = guardOf(written, syntax.transitions, guardedTransitions);
    checker.random.chooseIn(transition);
    if (std::optional<int64_t> level =
            written.priority ? checker.types.constantInteger(written.priority) : std::nullopt) {
      if (*level < 0 || *level > INT32_MAX)
        diags.report(diag::BadValue, written.priority.location, "a priority lies in 0..{}",
                     INT32_MAX);
      transition.priority = *level;
    }
    if (StateId target = targetOf(written))
      transition.targets = {target};
    transition.action = checker.stmts.block(written.action);
    annotate(diags, transition, written.annotations);
    model.transitions.add(std::move(transition));
  }

  void setDelay(const ast::ModuleTransition &written, Transition &transition) {
    if (!written.delay)
      return;
    if (written.point)
      diags.report(diag::IllFormed, written.delay.location,
                   "a transition that receives an interaction cannot have a delay");
    checker.exprs.setTimer(written, transition);
    transition.isOpenEnded = written.isOpenEnded;
  }

  Diagnostics &diags;
  Model &model;
  Checker &checker;
  const Dialect &dialect;
  const ast::Body &syntax;
  BodyId id;
  llvm::StringMap<NamedStates> named;
  std::optional<Rivals> guardedInitializers, guardedTransitions;
};

class SystemLowering {
public:
  SystemLowering(Diagnostics &diags, Model &model, const Dialect &dialect)
      : diags(diags), model(model), dialect(dialect) {}

  void lower(const ast::System &system, llvm::ArrayRef<const ast::Declaration *> declarations,
             const llvm::StringSet<> &damaged, NameIndex *index) {
    if (system.kind > ModuleClass::SystemActivity)
      diags.report(diag::WrongClass, system.name.location,
                   "a whole system is a 'systemprocess', a 'systemactivity' or without a class");
    model.modules.add({.kind = system.kind, .location = system.name.location});
    addBody(system, {});
    model[RootBody].module = RootModule;
    checker.emplace(diags, model, damaged, dialect, BodyId(), index);
    lowerBody(RootBody, declarations);
    checker->decls.checkAcrossRoutines();
  }

private:
  BodyId addBody(const ast::Body &syntax, BodyId owner) {
    std::string title = titles.claim(syntax.name.text);
    Location location = syntax.name.location;
    StateId state = model.addState({.name = title, .parent = RootState, .location = location});
    UniqueNames taken(diags, "state", dialect);
    for (const ast::State &each : syntax.states)
      if (taken.claim(each.name))
        model.addState({.name = each.name.text.str(),
                        .kind = each.kind,
                        .parent = state,
                        .location = each.name.location});
    BodyId id = model.bodies.add(
        {.name = syntax.name.text.str(), .state = state, .owner = owner, .location = location});
    written.add({&syntax});
    for (const ast::Body &inner : syntax.bodies) {
      BodyId child = addBody(inner, id);
      written[id].inner.push_back(child);
    }
    return id;
  }

  void lowerBody(BodyId id, llvm::ArrayRef<const ast::Declaration *> declarations) {
    const ast::Body &syntax = *written[id].syntax;
    checker->names.withinBody(id, [&] {
      checker->decls.introduce(declarations);
      checker->decls.defineAll([&] {
        for (const ast::Channel &channel : syntax.channels)
          checker->headers.defineChannel(channel);
        for (const ast::Module &module : syntax.modules)
          checker->headers.defineModule(module);
      });
      checker->claims.addInvariants(syntax.invariants);
      for (const ast::Point &point : syntax.points)
        checker->headers.defineInternalPoint(point);
      for (BodyId inner : written[id].inner)
        checker->headers.introduceBody(inner, *written[inner].syntax);
      for (BodyId inner : written[id].inner)
        if (model[inner].module)
          lowerBody(inner, addressesOf(written[inner].syntax->declarations));
      BehaviourLowering(diags, model, *checker, dialect, syntax, id).lower();
    });
  }

  struct Written {
    const ast::Body *syntax;
    std::vector<BodyId> inner;
  };

  Diagnostics &diags;
  Model &model;
  const Dialect &dialect;
  NamePool titles;
  IdVector<BodyId, Written> written;
  /// Made once the states exist.
  std::optional<Checker> checker;
};

} // namespace

Model lowerSystem(Diagnostics &diags, const ast::Model &syntax,
                  llvm::ArrayRef<const ast::Declaration *> declarations,
                  const llvm::StringSet<> &damaged, const Dialect &dialect, NameIndex *index) {
  Model model;
  model.name = syntax.system->name.text;
  model.notation = Notation::Modules;
  model.location = model[RootState].location = syntax.system->name.location;
  model[RootState].kind = StateKind::Parallel;
  SystemLowering(diags, model, dialect).lower(*syntax.system, declarations, damaged, index);
  addPurposes(diags, model, syntax.purposes, damaged, index);
  return model;
}

} // namespace ambit
