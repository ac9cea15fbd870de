#include "Parse/Check/Scopes.h"

#include "IR/Calls.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {

Scopes::Scopes(Diagnostics &diags, Model &model, const llvm::StringSet<> &damaged,
               const Dialect &dialect, BodyId body, NameIndex *index)
    : dialect(dialect), body(body), index(index), diags(diags), model(model), damaged(damaged) {
  indexModel();
}

void Scopes::indexModel() {
  auto add = [&](llvm::StringMap<Symbol> &table, auto id, Declares kind) {
    addQualifiers(model[id].name);
    if (!body || isVisibleIn(model, model[id].owner, body))
      table[model[id].name] = {.kind = kind,
                               .location = model[id].location,
                               .index = id.index,
                               .owner = model[id].owner};
  };
  for (TypeId id : model.types.ids()) {
    if (!model[id].name.empty())
      add(model[id].module ? modules : types, id, Declares::Alias);
    for (auto [position, name] : llvm::enumerate(model[id].enumerators))
      enumerators[name].push_back({id, static_cast<int64_t>(position)});
    if (model[id].module)
      moduleTypes[model[id].module] = id;
  }
  for (Symbol &symbol : llvm::make_second_range(modules))
    symbol.index = model[TypeId(symbol.index)].module.index;
  for (ConstantId id : model.constants.ids())
    add(values, id, Declares::Constant);
  for (RoutineId id : model.routines.ids())
    add(values, id, model[id].result ? Declares::Function : Declares::Procedure);
  for (VariableId id : model.variables.ids())
    if (!model[id].isProse && model[id].storage <= Storage::Sensor && model[id].owner == body)
      add(values, id, Declares::Variable);
  if (body) {
    context.state = model[body].state;
    enterHeader(model[model[body].module]);
  }
}

Symbol *Scopes::find(llvm::StringMap<Symbol> &table, const ast::Name &name) {
  if (context.instance)
    if (auto own = table.find(qualified(name.text)); own != table.end())
      return &own->second;
  auto found = table.find(key(name.text));
  return found == table.end() || !sees(found->second.location) ? nullptr : &found->second;
}

bool Scopes::sees(Location declaration) const {
  return !context.instance || context.instance->seesChart ||
         fileLevel.contains({declaration.file, declaration.offset});
}

std::vector<std::string> Scopes::visibleNames(const llvm::StringMap<Symbol> &table) const {
  std::vector<std::string> known;
  std::string own = qualified("");
  for (const auto &entry : table)
    if (llvm::StringRef name = entry.first();
        (context.instance && name.consume_front(own)) || sees(entry.second.location))
      known.push_back(name.str());
  llvm::sort(known);
  return known;
}

void Scopes::noteHidden(Diagnostic &error, Location declaration) const {
  error.note(declaration, "component '{}' stands outside the statechart, so it cannot see this one",
             context.instance->syntax->root.name.text);
}

void Scopes::noteHidden(Diagnostic &error, const llvm::StringMap<Symbol> &table,
                        const ast::Name &name) const {
  if (auto found = table.find(name.text); found != table.end() && !sees(found->second.location))
    noteHidden(error, found->second.location);
}

void Scopes::addQualifiers(llvm::StringRef name) {
  for (; name.contains('.'); name = name.split('.').second)
    qualifiers.insert(name.take_front(name.find_first_of(".[")));
}

uint32_t Scopes::lookUp(llvm::StringMap<Symbol> &table, const ast::Name &name,
                        llvm::StringRef noun) {
  if (const Symbol *symbol = find(table, name)) {
    noteUse(name, symbol->location);
    return symbol->index;
  }
  if (!isExcused(name.text)) {
    std::vector<std::string> known(table.keys().begin(), table.keys().end());
    llvm::sort(known);
    diags.report(diag::UnknownName, name.location, "unknown {} '{}'", noun, name.text)
        .suggest(key(name.text), known);
  }
  return TypeId::Absent;
}

Symbol *Scopes::insert(llvm::StringMap<Symbol> &table, const ast::Name &name, Symbol symbol,
                       llvm::StringRef noun) {
  std::string whole = key(qualified(name.text));
  if (auto earlier = table.find(whole); earlier != table.end() && earlier->second.depth == depth) {
    reportDuplicate(diags, noun, name, earlier->second.location);
    return nullptr;
  }
  symbol.location = name.location;
  symbol.depth = depth;
  symbol.owner = body;
  symbol.instance = context.instance;
  addQualifiers(whole);
  return &(shadow(table, whole) = symbol);
}

void Scopes::withinScope(llvm::function_ref<void()> check) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  llvm::SaveAndRestore outerPrefix(prefix);
  size_t outerChanges = undo.size();
  check();
  for (; undo.size() > outerChanges; undo.pop_back())
    undo.back()();
}

VariableId Scopes::declareLocal(const ast::Name &name, TypeId type, Storage storage,
                                llvm::StringRef readOnlyAs) {
  if (const Local *earlier = context.locals.find(name.text, dialect, context.scopeStart))
    reportDuplicate(diags, "name", name, model[earlier->variable].location);
  VariableId id = model.variables.add(
      {.name = name.text.str(), .type = type, .storage = storage, .location = name.location});
  context.locals.push({name.text, id}, dialect);
  noteLocal(name);
  if (!readOnlyAs.empty())
    readOnlyLocals[id] = readOnlyAs;
  return id;
}

void Scopes::noteLocal(const ast::Name &name) const {
  if (index && name.location.length != 0)
    index->define({NameKind::Local, name.text.str(), name.location, name.location});
}

void Scopes::noteQualifier(const ast::Name &name, llvm::StringRef whole) {
  if (!index || name.location.length == 0)
    return;
  if (auto [first, isNew] = qualifierDefinitions.try_emplace(whole, name.location); isNew)
    index->define({NameKind::Port, name.text.str(), name.location, name.location});
  else
    noteUse(name, first->second);
}

void Scopes::noteQualifiersOf(const ast::Path &path, llvm::StringRef whole) const {
  if (!index)
    return;
  for (const ast::Name &name : llvm::reverse(llvm::ArrayRef(path.names).drop_back())) {
    noteUse(name, qualifierDefinitions.lookup(whole));
    whole.consume_back(name.text);
    whole.consume_back(".");
  }
}

/// Past the limit of messages, searching for the nearest name would be wasted too.
bool Scopes::isExcused(llvm::StringRef name) const {
  return damaged.contains(name) || diags.saturated();
}

bool Scopes::allowedHere(Location location, llvm::StringRef what) {
  if (context.needsConstant)
    diags.report(diag::NotConstant, location,
                 "a constant is needed here, so it cannot depend on {}", what);
  return !context.needsConstant;
}

/// A body sees the names of the bodies around it, but none of their variables.
bool Scopes::isInReach(const Symbol &symbol, const ast::Name &name) {
  if (symbol.isOuterLocal) {
    diags
        .report(diag::Unsupported, name.location,
                "a nested routine cannot use '{}' of the block around it; pass it as a parameter",
                name.text)
        .note(symbol.location, "it is declared here");
    return false;
  }
  if (symbol.owner == body)
    return true;
  bool isRoutine = symbol.kind >= Declares::Function;
  if (isRoutine && (statelessRoutines.contains(symbol.index) ||
                    !usesStateVariables(model, RoutineId(symbol.index)))) {
    statelessRoutines.insert(symbol.index);
    return true;
  }
  diags
      .report(diag::IllFormed, name.location, "'{}' {} of '{}', so '{}' cannot use it", name.text,
              isRoutine ? "uses variables" : "is a variable", model[symbol.owner].name,
              model[body].name)
      .note(symbol.location, "it is declared here");
  return false;
}

void Scopes::requirePurity(Location location, llvm::StringRef effect) {
  if (context.isFunction)
    diags.report(diag::Impure, location, "function '{}' cannot {}; make it a procedure",
                 model[context.routine].name, effect);
  else if (context.routine && model[context.routine].isPureProcedure)
    diags.report(diag::Impure, location, "'{}' is pure, so it cannot {}",
                 model[context.routine].name, effect);
}

void Scopes::withinBody(BodyId inner, llvm::function_ref<void()> check) {
  llvm::SaveAndRestore inside(body, inner);
  llvm::SaveAndRestore amongItsStates(context, CodeContext{.state = model[inner].state});
  llvm::StringMap<Symbol> outerPoints = std::exchange(points, {});
  withinScope([&] {
    enterHeader(model[model[inner].module]);
    check();
  });
  points = std::move(outerPoints);
}

void Scopes::enterHeader(const Module &header) {
  for (VariableId id : llvm::concat<const VariableId>(header.parameters, header.exports))
    shadow(values, key(model[id].name)) = {.kind = Declares::Variable,
                                           .location = model[id].location,
                                           .index = id.index,
                                           .depth = depth,
                                           .owner = body};
  for (PointId id : header.points)
    points[key(model[id].name)] = {
        .location = model[id].location, .index = id.index, .depth = depth};
}

} // namespace ambit
