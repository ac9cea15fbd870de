// Scopes, and the lookup of states and events.
#include "IR/Printer.h"
#include "Parse/Check/Checker.h"
#include "Parse/Check/Lower.h"
#include "Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

llvm::SmallVector<llvm::StringRef> textsOf(const ast::Path &path) {
  llvm::SmallVector<llvm::StringRef> texts;
  for (const ast::Name &name : path.names)
    texts.push_back(name.text);
  return texts;
}

} // namespace

std::string portOf(const ast::Path &path) {
  return llvm::join(llvm::ArrayRef<llvm::StringRef>(textsOf(path)).drop_back(), ".");
}

Checker::Checker(Diagnostics &diags, Model &model, const llvm::StringSet<> &damaged,
                 Dialect dialect, BodyId body)
    : diags(diags), model(model), damaged(damaged), dialect(dialect), body(body), states(model),
      folder(model), exprHeights(model.exprs.size(), 1), typeHeights(model.types.size(), 1) {
  indexModel();
}

void Checker::indexModel() {
  auto index = [&](llvm::StringMap<Symbol> &table, auto id, Kind kind) {
    if (!body || isVisibleIn(model, model[id].owner, body))
      table[model[id].name] = {.kind = kind,
                               .location = model[id].location,
                               .index = id.index,
                               .owner = model[id].owner};
  };
  for (TypeId id : model.types.ids()) {
    if (!model[id].name.empty())
      index(model[id].module ? names.modules : names.types, id, Kind::Alias);
    for (auto [position, name] : llvm::enumerate(model[id].enumerators))
      names.enumerators[name].push_back({id, static_cast<int64_t>(position)});
    if (model[id].module)
      moduleTypes[model[id].module] = id;
  }
  for (Symbol &symbol : llvm::make_second_range(names.modules))
    symbol.index = model[TypeId(symbol.index)].module.index;
  for (ConstantId id : model.constants.ids())
    index(names.values, id, Kind::Constant);
  for (RoutineId id : model.routines.ids())
    index(names.values, id, model[id].result ? Kind::Function : Kind::Procedure);
  for (VariableId id : model.variables.ids()) {
    if (model[id].isProse)
      proseSensors[model[id].name] = id;
    else if (model[id].storage <= Storage::Sensor && model[id].owner == body)
      index(names.values, id, Kind::Variable);
  }
  if (body) {
    context.state = model[body].state;
    enterHeader(model[model[body].module]);
  }
  for (EventId id : model.events.ids())
    indexEvent(id);
  for (auto [position, text] : llvm::enumerate(model.strings))
    strings[text] = position;
}

Checker::Symbol *Checker::find(llvm::StringMap<Symbol> &table, const ast::Name &name) {
  auto found = table.find(key(name.text));
  return found == table.end() ? nullptr : &found->second;
}

uint32_t Checker::lookUp(llvm::StringMap<Symbol> &table, const ast::Name &name,
                         llvm::StringRef noun) {
  if (const Symbol *symbol = find(table, name))
    return symbol->index;
  if (!isExcused(name.text)) {
    std::vector<std::string> known(table.keys().begin(), table.keys().end());
    llvm::sort(known);
    diags.report(diag::UnknownName, name.location, "unknown {} '{}'", noun, name.text)
        .suggest(key(name.text), known);
  }
  return TypeId::Absent;
}

Checker::Symbol *Checker::insert(llvm::StringMap<Symbol> &table, const ast::Name &name,
                                 Symbol symbol, llvm::StringRef noun) {
  if (const Symbol *earlier = find(table, name); earlier && earlier->depth == names.depth) {
    reportDuplicate(diags, noun, name, earlier->location);
    return nullptr;
  }
  symbol.location = name.location;
  symbol.depth = names.depth;
  symbol.owner = body;
  return &(names.shadow(table, key(name.text)) = symbol);
}

void Checker::withinScope(llvm::function_ref<void()> check) {
  llvm::SaveAndRestore deeper(names.depth, names.depth + 1);
  llvm::SaveAndRestore prefix(names.prefix);
  size_t outerChanges = names.undo.size();
  check();
  for (; names.undo.size() > outerChanges; names.undo.pop_back())
    names.undo.back()();
}

void Checker::indexEvent(EventId id) {
  const Event &event = model[id];
  if (event.state)
    stateEvents[{event.state, event.kind}] = id;
  else if (event.isProse)
    proseOutputs[event.name] = id;
  else if (event.kind == EventKind::Output || event.kind == EventKind::Internal)
    emittable.events[event.port][event.name] = id;
  if (event.kind == EventKind::Input || event.kind == EventKind::Internal)
    receivable.events[event.port][event.name] = id;
}

Checker::LocalScope::LocalScope(Checker &checker)
    : checker(checker),
      outerStart(std::exchange(checker.context.scopeStart, checker.context.locals.all().size())) {}

Checker::LocalScope::~LocalScope() {
  checker.context.locals.truncate(std::exchange(checker.context.scopeStart, outerStart),
                                  checker.dialect);
}

VariableId Checker::declareLocal(const ast::Name &name, TypeId type, Storage storage,
                                 llvm::StringRef readOnlyAs) {
  if (const Local *earlier = context.locals.find(name.text, dialect, context.scopeStart))
    reportDuplicate(diags, "name", name, model[earlier->variable].location);
  VariableId id = model.variables.add(
      {.name = name.text.str(), .type = type, .storage = storage, .location = name.location});
  context.locals.push({name.text, id}, dialect);
  if (!readOnlyAs.empty())
    readOnlyLocals[id] = readOnlyAs;
  return id;
}

/// Past the limit of messages, searching for the nearest name would be wasted too.
bool Checker::isExcused(llvm::StringRef name) const {
  return damaged.contains(name) || diags.saturated();
}

void Checker::reportUnknownValue(const ast::Name &name) {
  if (isExcused(name.text))
    return;
  Diagnostic &error =
      diags.report(diag::UnknownName, name.location, "unknown name '{}'", name.text);
  for (EventId event : context.unboundEvents)
    if (findNamed(model[event].parameters, name.text)) {
      error.note(model[event].location, "to read this argument, write 'on {}{}({})'",
                 body ? "POINT." : "", model[event].name,
                 llvm::join(namesOf(model[event].parameters), ", "));
      return;
    }
  if (name.is("any")) {
    error.note({},
               "'any' can only be a whole argument of an output, or all that an action assigns");
  } else if (name.is("fresh")) {
    error.note({}, "'fresh' can only be all that an action assigns, as in 'id = fresh;'");
  } else if (std::vector<StateId> same = states.endingWith(name.text, 1);
             !same.empty() && dialect == Dialect::Ambit) {
    error.note(model[same.front()].location, "to ask if this state is active, write 'in({})'",
               name.text);
  } else {
    std::vector<std::string> known = {"true", "false"};
    llvm::append_range(known, namesOf(context.locals.all()));
    for (llvm::StringRef other : names.values.keys())
      known.push_back(other.str());
    for (llvm::StringRef other : names.enumerators.keys())
      known.push_back(other.str());
    llvm::sort(known);
    error.suggest(key(name.text), known);
  }
}

StateId Checker::state(const ast::Path &path) {
  llvm::SmallVector<llvm::StringRef> parts = textsOf(path);
  for (StateId scope = path.isAbsolute ? RootState : context.state; scope;
       scope = model[scope].parent)
    if (StateId found = states.descend(scope, parts))
      return found;
  constexpr size_t MostListed = 4;
  std::vector<StateId> matches;
  if (!path.isAbsolute)
    matches = states.endingWith(parts, MostListed);
  if (matches.size() == 1)
    return matches.front();
  if (llvm::none_of(parts, [&](llvm::StringRef name) { return isExcused(name); }))
    reportUnknownState(path, matches);
  return {};
}

void Checker::reportUnknownState(const ast::Path &path, llvm::ArrayRef<StateId> matches) {
  std::string written = llvm::join(textsOf(path), ".");
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  if (!matches.empty()) {
    Diagnostic &error = diags.report(diag::AmbiguousName, path.location(),
                                     "several states are named '{}'", written);
    for (StateId match : matches)
      error.note(model[match].location, "write '{}' for this one", qualified[match]);
    return;
  }
  std::vector<std::string> known = namesOf(model.states);
  for (const State &state : llvm::drop_begin(model.states))
    if (path.names.size() > 1 && state.parent != RootState)
      known.push_back(model[state.parent].name + "." + state.name);
  llvm::append_range(known, qualified);
  diags.report(diag::UnknownName, path.location(), "unknown state '{}'", written)
      .suggest(written, known);
}

EventId Checker::received(const ast::Path &path) { return findEvent(path, /*isEmitted=*/false); }

EventId Checker::findEvent(const ast::Path &path, bool isEmitted) {
  const EventTable &table = isEmitted ? emittable : receivable;
  const EventTable &opposite = isEmitted ? receivable : emittable;
  std::string port = portOf(path);
  llvm::StringRef name = path.names.back().text;
  if (EventId found = table.find(port, name))
    return found;
  std::string written = llvm::join(textsOf(path), ".");
  if (EventId found = opposite.find(port, name)) {
    diags
        .report(diag::TypeMismatch, path.location(), "'{}' is {}", written,
                isEmitted ? "an input, so it cannot be emitted"
                          : "an output, so it cannot be received")
        .note(model[found].location, "it is declared here");
  } else {
    reportUnknownEvent(path, isEmitted ? "output or event" : "input or event", {&table});
  }
  return {};
}

void Checker::reportUnknownEvent(const ast::Path &path, llvm::StringRef noun,
                                 llvm::ArrayRef<const EventTable *> tables) {
  if (isExcused(path.names.back().text))
    return;
  std::vector<std::string> known;
  for (const EventTable *table : tables)
    for (const auto &[port, events] : table->events)
      for (llvm::StringRef event : events.keys())
        known.push_back(port.empty() ? event.str() : fmt::format("{}.{}", port, event));
  llvm::sort(known);
  std::string written = llvm::join(textsOf(path), ".");
  diags.report(diag::UnknownName, path.location(), "unknown {} '{}'", noun, written)
      .suggest(written, known);
}

std::optional<EventKind> stateEventKind(const ast::Expr &pattern) {
  if (pattern.name().isQuoted || pattern.path.names.size() > 1 || pattern.operands.size() > 1)
    return std::nullopt;
  return llvm::StringSwitch<std::optional<EventKind>>(pattern.name().text)
      .Case("done", EventKind::Done)
      .Case("entered", EventKind::Entered)
      .Case("exited", EventKind::Exited)
      .Default(std::nullopt);
}

EventId Checker::matchedEvent(const ast::Expr &pattern) {
  const ast::Name &name = pattern.name();
  std::optional<EventKind> kind = stateEventKind(pattern);
  if (!kind)
    return received(pattern.path);
  // A model may have an input of the same name.
  bool namesState =
      !pattern.operands.empty() && !states.endingWith(textsOf(pattern.operands[0].path), 1).empty();
  if (!namesState && receivable.find("", name.text))
    return received(pattern.path);
  return stateEvent(*kind, pattern);
}

EventId Checker::stateEvent(EventKind kind, const ast::Expr &pattern) {
  StateId subject = pattern.operands.empty() ? context.state : state(pattern.operands[0].path);
  if (!subject)
    return {};
  if (subject == RootState || model[subject].isHistory() ||
      (kind == EventKind::Done && model[subject].isBasic())) {
    diags.report(diag::IllFormed, pattern.location, "'{}' needs {}", pattern.name().text,
                 kind == EventKind::Done ? "a state that has states inside it"
                                         : "a state that can be active");
    return {};
  }
  EventId &id = stateEvents[{subject, kind}];
  if (!id)
    id = model.events.add({.kind = kind, .state = subject, .location = pattern.location});
  return id;
}

std::vector<EventPatterns> Checker::trigger(const std::vector<std::vector<ast::Expr>> &syntax) {
  std::vector<EventPatterns> alternatives;
  context.unboundEvents.clear();
  for (const std::vector<ast::Expr> &patterns : syntax) {
    llvm::StringSet<> bound;
    EventPatterns events;
    for (const ast::Expr &pattern : patterns)
      events.push_back(bind(matchedEvent(pattern), pattern, bound, alternatives.empty()));
    alternatives.push_back(std::move(events));
    requireAllBound(bound, patterns.front().location);
  }
  return alternatives;
}

void Checker::requireAllBound(const llvm::StringSet<> &bound, Location location) {
  for (const Local &binder : context.locals.all().drop_front(context.scopeStart))
    if (!bound.contains(binder.name))
      diags.report(diag::IllFormed, location, "every alternative must give '{}' a value",
                   binder.name);
}

EventPattern Checker::bind(EventId matched, const ast::Expr &pattern, llvm::StringSet<> &bound,
                           bool isFirstAlternative) {
  EventPattern result{matched};
  const Event *event = result.event ? &model[result.event] : nullptr;
  if (event && event->state)
    return result;
  if (event && pattern.operands.empty())
    context.unboundEvents.push_back(result.event);
  else if (event && !checkCount(pattern.operands.size(), event->parameters.size(), event->name,
                                pattern.location, event->location))
    event = nullptr;
  for (auto [position, argument] : llvm::enumerate(pattern.operands)) {
    const ast::Name &name = argument.name();
    if (argument.path.names.size() > 1)
      diags.report(diag::Syntax, argument.location, "expected a new name for the argument");
    if (name.is("_")) {
      result.binders.emplace_back();
      continue;
    }
    TypeId type = event ? event->parameters[position].type : TypeId();
    bool isRepeated = !bound.insert(name.text).second;
    const Local *shared = isFirstAlternative || isRepeated ? nullptr : findLocal(name.text);
    if (!shared && !isFirstAlternative && !isRepeated)
      diags.report(diag::IllFormed, name.location, "every alternative must give '{}' a value",
                   name.text);
    TypeId earlier = shared ? model[shared->variable].type : TypeId();
    if (type && earlier && !sameType(model, type, earlier))
      diags.report(diag::TypeMismatch, name.location, "'{}' is {} here, but {} before", name.text,
                   shown(type), shown(earlier));
    result.binders.push_back(
        shared ? shared->variable
               : declareLocal(name, type, Storage::Bound, "an argument of the trigger"));
  }
  return result;
}

uint32_t Checker::intern(llvm::StringRef text) {
  auto [entry, isNew] = strings.try_emplace(text, model.strings.size());
  if (isNew)
    model.strings.push_back(text.str());
  return entry->second;
}

std::string Checker::shown(TypeId type) const {
  return diags.saturated() ? "" : "'" + Printer(model).text(type) + "'";
}

} // namespace ambit
