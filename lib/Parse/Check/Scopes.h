// What the names of types, values and modules mean where the checker stands.
#pragma once

#include "Parse/Check/Locals.h"

#include <llvm/ADT/DenseSet.h>

#include <functional>
#include <map>
#include <set>

namespace ambit {

using Declares = ast::Declaration::Kind;

/// One use of a component. All that it declares joins the statechart, under longer names.
struct ComponentInstance {
  const ast::Component *syntax;
  /// `Rear[1]`, or `Rear[1].Window` for one within that.
  std::string name;
  StateId state;
  /// Its states have the ids from that one up to this.
  StateId lastState;
  /// The component is declared inside the statechart, and so sees the names there.
  bool seesChart = false;
};

/// A name at model level. `index` is absent until the declaration is checked, or if that failed.
struct Symbol {
  enum class Progress { Waiting, Open, Done };
  Declares kind = Declares::Constant;
  Location location;
  uint32_t index = TypeId::Absent;
  const ast::Declaration *syntax = nullptr;
  Progress progress = Progress::Done;
  /// Of the scope that declares it.
  unsigned depth = 0;
  BodyId owner;
  /// Stands for a local of an enclosing routine, which a nested one cannot reach.
  bool isOuterLocal = false;
  /// The instance that declares it, if one does.
  const ComponentInstance *instance = nullptr;
};

struct Enumerator {
  TypeId type;
  int64_t position;
};

/// Where the code that is being checked stands.
struct CodeContext {
  /// State names are looked up from this state outwards.
  StateId state = RootState;
  RoutineId routine;
  bool isFunction = false;
  bool needsConstant = false;
  bool admitsModules = false;
  Locals locals;
  size_t scopeStart = 0;
  /// The events whose arguments the present trigger does not name.
  std::vector<EventId> unboundEvents;
  /// Null outside components.
  const ComponentInstance *instance = nullptr;
};

class Scopes {
public:
  /// What `model` already holds is in scope. In a system, that is what the code of `body` can see.
  Scopes(Diagnostics &diags, Model &model, const llvm::StringSet<> &damaged, const Dialect &dialect,
         BodyId body, NameIndex *index);

  std::string key(llvm::StringRef name) const { return dialect.keyOf(name); }
  bool isSame(llvm::StringRef a, llvm::StringRef b) const { return key(a) == key(b); }
  Symbol *find(llvm::StringMap<Symbol> &table, const ast::Name &name);
  /// Whether the code here can use what is declared at this place, outside its own component.
  bool sees(Location declaration) const;
  /// Sorted, and as they are written here.
  std::vector<std::string> visibleNames(const llvm::StringMap<Symbol> &table) const;
  /// Explains an unknown name that is declared out of the component's sight.
  void noteHidden(Diagnostic &error, Location declaration) const;
  void noteHidden(Diagnostic &error, const llvm::StringMap<Symbol> &table,
                  const ast::Name &name) const;
  /// The name that the model has for something of the present instance.
  std::string qualified(llvm::StringRef name) const {
    return context.instance ? context.instance->name + "." + name.str() : name.str();
  }
  ast::Name qualified(const ast::Name &name) {
    return {name && context.instance ? keep(qualified(name.text)) : name.text, name.location,
            name.isQuoted};
  }
  /// Whether some value has this before a dot in its name, as `Rear[1].slams` has `Rear`.
  bool isQualifier(llvm::StringRef name) const { return qualifiers.contains(name); }
  /// Reports a name that is not there.
  uint32_t lookUp(llvm::StringMap<Symbol> &table, const ast::Name &name, llvm::StringRef noun);
  /// Reports a name that this scope has already.
  Symbol *insert(llvm::StringMap<Symbol> &table, const ast::Name &name, Symbol symbol,
                 llvm::StringRef noun);
  void withinScope(llvm::function_ref<void()> check);
  const Local *findLocal(llvm::StringRef name) const { return context.locals.find(name, dialect); }
  VariableId declareLocal(const ast::Name &name, TypeId type, Storage storage,
                          llvm::StringRef readOnlyAs = {});
  bool isExcused(llvm::StringRef name) const;
  std::string declaredName(const ast::Name &name) const { return prefix + qualified(name.text); }
  bool allowedHere(Location location, llvm::StringRef what);
  void requirePurity(Location location, llvm::StringRef effect);
  bool isInReach(const Symbol &symbol, const ast::Name &name);
  /// Runs `check` inside a body, whose declarations hide outer ones and then go out of scope.
  void withinBody(BodyId inner, llvm::function_ref<void()> check);
  /// For a name that the source does not spell out.
  llvm::StringRef keep(llvm::StringRef name) { return keptNames.insert(name).first->first(); }

  // These five tell the index what a name means, if there is an index.
  void noteUse(const ast::Name &name, Location definition) const {
    if (index)
      index->use(name.location, definition);
  }
  void noteMember(const ast::Name &name, Location owner) const {
    if (index)
      index->useMember(name, owner);
  }
  void noteLocal(const ast::Name &name) const;
  /// An instance or a port, whose `whole` name is the start of other names.
  void noteQualifier(const ast::Name &name, llvm::StringRef whole);
  /// For the names before the last dot, which have led to this instance or port.
  void noteQualifiersOf(const ast::Path &path, llvm::StringRef whole) const;

  /// Gives a copy of the entry, or a new one, that lasts until the innermost scope ends. The
  /// original then comes back at its old address.
  template <typename Value>
  Value &shadow(llvm::StringMap<Value> &table, const std::string &key) {
    if (depth == 0)
      return table[key];
    auto found = table.find(key);
    llvm::StringMapEntry<Value> *outer = found == table.end() ? nullptr : &*found;
    if (outer)
      table.remove(outer);
    undo.push_back([&table, key, outer] {
      table.erase(key);
      if (outer)
        table.insert(outer);
    });
    return table[key] = outer ? outer->second : Value();
  }

  const Dialect &dialect;
  BodyId body;
  /// May be null.
  NameIndex *const index;
  CodeContext context;
  /// The names outside code, each under its key.
  llvm::StringMap<Symbol> types, values, channels, modules, bodies, points;
  llvm::StringMap<llvm::SmallVector<Enumerator, 1>> enumerators;
  unsigned depth = 0;
  /// Goes before the names that a Pascal block declares, since they move out to the body.
  std::string prefix;
  /// What each local is that cannot be assigned.
  std::map<VariableId, llvm::StringRef> readOnlyLocals;
  std::map<ModuleId, TypeId> moduleTypes;
  llvm::DenseSet<const ast::Declaration *> hidingTypes;
  /// Where the names are declared that stand outside the statechart.
  std::set<std::pair<FileId, uint32_t>> fileLevel;

private:
  void indexModel();
  void addQualifiers(llvm::StringRef name);
  void enterHeader(const Module &header);

  Diagnostics &diags;
  Model &model;
  const llvm::StringSet<> &damaged;
  /// Takes back the changes that the open scopes have made.
  std::vector<std::function<void()>> undo;
  /// Routines that are known to use no state variable, and so may be called from an inner body.
  llvm::DenseSet<uint32_t> statelessRoutines;
  llvm::StringSet<> keptNames, qualifiers;
  llvm::StringMap<Location> qualifierDefinitions;
};

/// Locals that are declared while this lives go out of scope with it.
class LocalScope {
public:
  explicit LocalScope(Scopes &names)
      : names(names),
        outerStart(std::exchange(names.context.scopeStart, names.context.locals.all().size())) {}
  LocalScope(const LocalScope &) = delete;
  ~LocalScope() {
    names.context.locals.truncate(std::exchange(names.context.scopeStart, outerStart),
                                  names.dialect);
  }

private:
  Scopes &names;
  size_t outerStart;
};

} // namespace ambit
