#include "Parse/Check/ChartNames.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

constexpr size_t MostListedStates = 4;

llvm::SmallVector<llvm::StringRef> textsOf(const ast::Path &path) {
  llvm::SmallVector<llvm::StringRef> texts;
  for (const ast::Name &name : path.names)
    texts.push_back(name.text);
  return texts;
}

std::string portOf(const ast::Path &path) {
  return llvm::join(llvm::ArrayRef<llvm::StringRef>(textsOf(path)).drop_back(), ".");
}

/// For what is written as `done(S)`, `entered(S)` or `exited(S)`.
std::optional<EventKind> stateEventKind(const ast::Expr &pattern) {
  if (pattern.name().isQuoted || pattern.path.names.size() > 1 || pattern.operands.size() > 1)
    return std::nullopt;
  return llvm::StringSwitch<std::optional<EventKind>>(pattern.name().text)
      .Case("done", EventKind::Done)
      .Case("entered", EventKind::Entered)
      .Case("exited", EventKind::Exited)
      .Default(std::nullopt);
}

} // namespace

ChartNames::ChartNames(Diagnostics &diags, Model &model, Scopes &names, IrBuilder &build)
    : diags(diags), model(model), names(names), context(names.context), build(build),
      states(model) {
  for (EventId id : model.events.ids())
    indexEvent(id);
  for (VariableId id : model.variables.ids())
    if (model[id].isProse)
      proseSensors[model[id].name] = id;
}

void ChartNames::indexEvent(EventId id) {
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

void ChartNames::addEvent(Event event, const ast::Name &name) {
  for (auto [table, exempt] :
       {std::pair{&receivable, EventKind::Output}, {&emittable, EventKind::Input}})
    if (EventId earlier = table->find(event.port, event.name); earlier && event.kind != exempt)
      return reportDuplicate(diags, "event", name, model[earlier].location);
  indexEvent(model.events.add(std::move(event)));
}

std::string ChartNames::portWithin(llvm::StringRef port) const {
  return context.instance && port.empty() ? context.instance->name : names.qualified(port);
}

EventId ChartNames::lookUp(const EventTable &table, llvm::StringRef port,
                           llvm::StringRef name) const {
  if (EventId own = context.instance ? table.find(portWithin(port), name) : EventId())
    return own;
  EventId found = table.find(port, name);
  return found && names.sees(model[found].location) ? found : EventId();
}

std::string ChartNames::proseName(llvm::StringRef text) const {
  return context.instance ? fmt::format("{}: {}", context.instance->name, text) : text.str();
}

EventId ChartNames::observation(llvm::StringRef written, Location location) {
  std::string text = proseName(written);
  EventId &id = proseOutputs[text];
  if (!id)
    id = model.events.add(
        {.name = text, .kind = EventKind::Output, .isProse = true, .location = location});
  return id;
}

VariableId ChartNames::proseSensor(llvm::StringRef written, Location location) {
  std::string text = proseName(written);
  VariableId &id = proseSensors[text];
  if (!id)
    id = model.variables.add({text, BoolType, Storage::Sensor, {}, true, location});
  return id;
}

StateId ChartNames::stateNamed(llvm::StringRef name) const {
  std::vector<StateId> found = states.endingWith(name, 1);
  return found.empty() ? StateId() : found.front();
}

std::vector<StateId> ChartNames::ownStates(const ast::Path &path) const {
  llvm::SmallVector<llvm::StringRef> parts = textsOf(path);
  StateId top = context.instance ? context.instance->state : RootState;
  for (StateId scope = path.isAbsolute ? top : context.state; scope != model[top].parent;
       scope = model[scope].parent)
    if (StateId found = states.descend(scope, parts))
      return {found};
  if (path.isAbsolute)
    return {};
  if (!context.instance)
    return states.endingWith(parts, MostListedStates);
  std::vector<StateId> matches;
  for (StateId scope = top; scope <= context.instance->lastState; ++scope.index)
    if (StateId found = states.descend(scope, parts); found && matches.size() < MostListedStates)
      matches.push_back(found);
  return matches;
}

StateId ChartNames::state(const ast::Path &path) {
  if (!path.subscripts.empty()) {
    std::optional<ast::Path> plain = spellOut(path);
    return plain ? state(*plain) : StateId();
  }
  std::vector<StateId> matches = ownStates(path);
  if (matches.empty() && context.instance && context.instance->seesChart) {
    llvm::SaveAndRestore outside(context, CodeContext());
    matches = ownStates(path);
  }
  if (matches.size() == 1) {
    StateId named = matches.front();
    for (const ast::Name &name : llvm::reverse(path.names))
      names.noteUse(name, model[std::exchange(named, model[named].parent)].location);
    return matches.front();
  }
  if (llvm::none_of(textsOf(path), [&](llvm::StringRef name) { return names.isExcused(name); }))
    reportUnknownState(path, matches);
  return {};
}

void ChartNames::reportUnknownState(const ast::Path &path, llvm::ArrayRef<StateId> matches) {
  std::string written = llvm::join(textsOf(path), ".");
  IdVector<StateId, std::string> qualified = qualifiedStateNames(model);
  if (!matches.empty()) {
    Diagnostic &error = diags.report(diag::AmbiguousName, path.location(),
                                     "several states are named '{}'", written);
    for (StateId match : matches)
      error.note(model[match].location, "write '{}' for this one", qualified[match]);
    return;
  }
  if (std::vector<StateId> hidden = states.endingWith(textsOf(path), 1);
      !hidden.empty() && !names.sees(model[hidden[0]].location))
    return names.noteHidden(
        diags.report(diag::UnknownName, path.location(), "unknown state '{}'", written),
        model[hidden[0]].location);
  std::vector<std::string> known = namesOf(model.states);
  for (const State &state : llvm::drop_begin(model.states))
    if (path.names.size() > 1 && state.parent != RootState)
      known.push_back(model[state.parent].name + "." + state.name);
  llvm::append_range(known, qualified);
  diags.report(diag::UnknownName, path.location(), "unknown state '{}'", written)
      .suggest(written, known);
}

void ChartNames::noteEvent(const ast::Path &path, EventId event) const {
  if (model[event].isProse)
    return;
  names.noteUse(path.names.back(), model[event].location);
  names.noteQualifiersOf(path, model[event].port);
}

EventId ChartNames::received(const ast::Path &path) { return findEvent(path, /*isEmitted=*/false); }

EventId ChartNames::findEvent(const ast::Path &path, bool isEmitted) {
  if (!path.subscripts.empty()) {
    std::optional<ast::Path> plain = spellOut(path);
    return plain ? findEvent(*plain, isEmitted) : EventId();
  }
  const EventTable &table = isEmitted ? emittable : receivable;
  const EventTable &opposite = isEmitted ? receivable : emittable;
  std::string port = portOf(path);
  llvm::StringRef name = path.names.back().text;
  if (EventId found = lookUp(table, port, name)) {
    noteEvent(path, found);
    return found;
  }
  std::string written = llvm::join(textsOf(path), ".");
  if (EventId found = lookUp(opposite, port, name)) {
    noteEvent(path, found);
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

void ChartNames::reportUnknownEvent(const ast::Path &path, llvm::StringRef noun,
                                    llvm::ArrayRef<const EventTable *> tables) {
  if (names.isExcused(path.names.back().text))
    return;
  std::vector<std::string> known;
  for (const EventTable *table : tables)
    for (const auto &[port, events] : table->events)
      for (llvm::StringRef event : events.keys())
        known.push_back(port.empty() || port == portWithin("") ? event.str()
                                                               : fmt::format("{}.{}", port, event));
  llvm::sort(known);
  std::string written = llvm::join(textsOf(path), ".");
  Diagnostic &error =
      diags.report(diag::UnknownName, path.location(), "unknown {} '{}'", noun, written);
  for (const EventTable *table : tables)
    if (EventId hidden = table->find(portOf(path), path.names.back().text))
      return names.noteHidden(error, model[hidden].location);
  error.suggest(written, known);
}

EventId ChartNames::matchedEvent(const ast::Expr &pattern) {
  const ast::Name &name = pattern.name();
  std::optional<EventKind> kind = stateEventKind(pattern);
  if (!kind)
    return received(pattern.path);
  // A model may have an input of the same name.
  bool namesState = !pattern.operands.empty() &&
                    (!pattern.operands[0].path.subscripts.empty() ||
                     !states.endingWith(textsOf(pattern.operands[0].path), 1).empty());
  if (!namesState && lookUp(receivable, "", name.text))
    return received(pattern.path);
  return stateEvent(*kind, pattern);
}

EventId ChartNames::stateEvent(EventKind kind, const ast::Expr &pattern) {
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

std::vector<EventPatterns> ChartNames::trigger(const std::vector<std::vector<ast::Expr>> &syntax) {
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

void ChartNames::requireAllBound(const llvm::StringSet<> &bound, Location location) {
  for (const Local &binder : context.locals.all().drop_front(context.scopeStart))
    if (!bound.contains(binder.name))
      diags.report(diag::IllFormed, location, "every alternative must give '{}' a value",
                   binder.name);
}

EventPattern ChartNames::bind(EventId matched, const ast::Expr &pattern, llvm::StringSet<> &bound,
                              bool isFirstAlternative) {
  EventPattern result{matched};
  const Event *event = result.event ? &model[result.event] : nullptr;
  if (event && event->state)
    return result;
  if (event && pattern.operands.empty())
    context.unboundEvents.push_back(result.event);
  else if (event && !build.checkCount(pattern.operands.size(), event->parameters.size(),
                                      event->name, pattern.location, event->location))
    event = nullptr;
  for (auto [position, argument] : llvm::enumerate(pattern.operands)) {
    const ast::Name &name = argument.name();
    if (argument.path.names.size() > 1 || !argument.path.subscripts.empty())
      diags.report(diag::Syntax, argument.location, "expected a new name for the argument");
    if (name.is("_")) {
      result.binders.emplace_back();
      continue;
    }
    TypeId type = event ? event->parameters[position].type : TypeId();
    bool isRepeated = !bound.insert(name.text).second;
    const Local *shared = isFirstAlternative || isRepeated ? nullptr : names.findLocal(name.text);
    if (!shared && !isFirstAlternative && !isRepeated)
      diags.report(diag::IllFormed, name.location, "every alternative must give '{}' a value",
                   name.text);
    if (shared)
      names.noteUse(name, model[shared->variable].location);
    TypeId earlier = shared ? model[shared->variable].type : TypeId();
    if (type && earlier && !sameType(model, type, earlier))
      diags.report(diag::TypeMismatch, name.location, "'{}' is {} here, but {} before", name.text,
                   build.shown(type), build.shown(earlier));
    result.binders.push_back(
        shared ? shared->variable
               : names.declareLocal(name, type, Storage::Bound, "an argument of the trigger"));
  }
  return result;
}

EventId ChartNames::assumedInput(const ast::Expr &pattern) {
  EventId id = matchedEvent(pattern);
  if (!id || model[id].kind == EventKind::Input)
    return id;
  diags.report(diag::TypeMismatch, pattern.location,
               "an assumption is about what the tester sends, and '{}' is not an input",
               pattern.path.names.back().text);
  return {};
}

/// After an error, one absent id.
std::vector<EventId> ChartNames::observedEvents(const ast::Expr &pattern) {
  std::optional<ast::Path> path = spellOut(pattern.path);
  if (!path)
    return {EventId()};
  std::string port = portOf(*path);
  llvm::StringRef name = pattern.path.names.back().text;
  std::vector<EventId> found = {lookUp(receivable, port, name), lookUp(emittable, port, name)};
  if (!found[0] && !found[1] && port.empty())
    found = {proseOutputs.lookup(proseName(name))};
  std::erase(found, EventId());
  bool isOfState = found.empty() && stateEventKind(pattern);
  if (isOfState || (!found.empty() && model[found[0]].kind == EventKind::Internal)) {
    diags.report(diag::TypeMismatch, pattern.location,
                 "a property is about inputs and outputs, and '{}' is neither", name);
    return {EventId()};
  }
  if (found.empty()) {
    reportUnknownEvent(*path, "input or output", {&receivable, &emittable});
    return {EventId()};
  }
  // An input and an output of one name may differ in their arguments.
  auto differs = [&](EventId id) { return model[id].parameters.size() != pattern.operands.size(); };
  if (!pattern.operands.empty() && !llvm::all_of(found, differs))
    std::erase_if(found, differs);
  for (EventId event : found)
    noteEvent(*path, event);
  return found;
}

} // namespace ambit
