// Resolves names and checks types in declarations and code, adding them to a model.
#pragma once

#include "IR/Fold.h"
#include "IR/Names.h"
#include "Parse/Check/Locals.h"
#include "Parse/Check/Lower.h"

#include <llvm/ADT/DenseSet.h>

#include <functional>
#include <map>

namespace ambit {

std::string portOf(const ast::Path &path);
/// For what is written as `done(S)`, `entered(S)` or `exited(S)`.
std::optional<EventKind> stateEventKind(const ast::Expr &pattern);

/// An absent id stands for an error that has been reported; whatever uses it stays silent.
class Checker {
public:
  /// What `model` already holds is in scope. Its states must be complete.
  /// In a system, that is what the code of `body` can see.
  Checker(Diagnostics &diags, Model &model, const llvm::StringSet<> &damaged,
          Dialect dialect = Dialect::Ambit, BodyId body = {});

  /// The declarations may use each other in any order. `afterConstants` may declare what needs
  /// types and constants, and is needed by variables.
  void declare(llvm::ArrayRef<const ast::Declaration *> declarations,
               llvm::function_ref<void()> afterConstants = nullptr);
  /// Comes after all declarations.
  void checkAcrossRoutines();

  // Claims.cpp
  void addInvariants(llvm::ArrayRef<ast::Invariant> invariants);
  /// It applies in the present state.
  void addAssumption(const ast::Occurrence &syntax);
  /// Comes after all actions, since a property may name their observations.
  void addProperties(llvm::ArrayRef<ast::Property> properties);

  TypeId type(const ast::Expr &syntax);
  /// An expression that can be assigned to `expected`.
  ExprId value(const ast::Expr &syntax, TypeId expected);
  /// A condition on the configuration alone. `what` names it in messages.
  ExprId predicate(const ast::Expr &syntax, llvm::StringRef what);
  ExprId delay(const ast::Expr &syntax);
  /// Sets the transition's `delay` and `latest`.
  void setTimer(const ast::Transition &syntax, Transition &transition);
  Block block(const ast::Block &syntax);

  /// State names are looked up from this state outwards.
  void enterState(StateId state) { context.state = state; }
  StateId state(const ast::Path &path);
  /// An input or internal event.
  EventId received(const ast::Path &path);
  /// Declares the trigger's binders in the innermost LocalScope.
  std::vector<EventPatterns> trigger(const std::vector<std::vector<ast::Expr>> &syntax);

  /// Locals that are declared while this lives go out of scope with it.
  class LocalScope {
  public:
    explicit LocalScope(Checker &checker);
    LocalScope(const LocalScope &) = delete;
    ~LocalScope();

  private:
    Checker &checker;
    size_t outerStart;
  };

  // Headers.cpp
  /// Runs `check` inside a body, whose declarations hide outer ones and then go out of scope.
  void withinBody(BodyId inner, llvm::function_ref<void()> check);
  void defineChannel(const ast::Channel &syntax);
  void defineModule(const ast::Module &syntax);
  void defineInternalPoint(const ast::Point &syntax);
  /// Finds the body's module, and lets `init` name the body.
  void introduceBody(BodyId id, const ast::Body &syntax);

  // ModuleCode.cpp
  /// Declares a variable of an `any` clause in the innermost LocalScope.
  VariableId bindAny(const ast::Binding &syntax);
  /// Sets the transition's point and trigger, declaring the binders as `trigger` does.
  void reception(const ast::ModuleTransition &syntax, Transition &transition);
  std::optional<int64_t> constantInteger(const ast::Expr &syntax);

private:
  using Kind = ast::Declaration::Kind;

  /// A name at model level. `index` is absent until the declaration is checked, or if that failed.
  struct Symbol {
    enum class Progress { Waiting, Open, Done };
    Kind kind = Kind::Constant;
    Location location;
    uint32_t index = TypeId::Absent;
    const ast::Declaration *syntax = nullptr;
    Progress progress = Progress::Done;
    /// Of the scope that declares it.
    unsigned depth = 0;
    BodyId owner;
    /// Stands for a local of an enclosing routine, which a nested one cannot reach.
    bool isOuterLocal = false;
  };
  struct Enumerator {
    TypeId type;
    int64_t position;
  };
  /// The names outside code, each under its key.
  struct Tables {
    llvm::StringMap<Symbol> types, values, channels, modules, bodies, points;
    llvm::StringMap<llvm::SmallVector<Enumerator, 1>> enumerators;
    unsigned depth = 0;
    /// Goes before the names that a Pascal block declares, since they move out to the body.
    std::string prefix;
    /// Takes back the changes that the open scopes have made.
    std::vector<std::function<void()>> undo;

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
  };
  /// Where the code that is being checked stands.
  struct Context {
    StateId state = RootState;
    RoutineId routine;
    bool isFunction = false;
    bool needsConstant = false;
    bool admitsModules = false;
    Locals locals;
    size_t scopeStart = 0;
    /// The events whose arguments the present trigger does not name.
    std::vector<EventId> unboundEvents;
  };
  struct EventTable {
    /// By port, and then by name.
    llvm::StringMap<llvm::StringMap<EventId>> events;

    EventId find(llvm::StringRef port, llvm::StringRef name) const {
      auto ofPort = events.find(port);
      return ofPort == events.end() ? EventId() : ofPort->second.lookup(name);
    }
  };

  // Names.cpp
  void indexModel();
  std::string key(llvm::StringRef name) const { return keyOf(name, dialect); }
  bool isSame(llvm::StringRef a, llvm::StringRef b) const {
    return dialect == Dialect::Pascal ? a.equals_insensitive(b) : a == b;
  }
  Symbol *find(llvm::StringMap<Symbol> &table, const ast::Name &name);
  /// Reports a name that is not there.
  uint32_t lookUp(llvm::StringMap<Symbol> &table, const ast::Name &name, llvm::StringRef noun);
  /// Reports a name that this scope has already.
  Symbol *insert(llvm::StringMap<Symbol> &table, const ast::Name &name, Symbol symbol,
                 llvm::StringRef noun);
  void withinScope(llvm::function_ref<void()> check);
  void indexEvent(EventId event);
  const Local *findLocal(llvm::StringRef name) const { return context.locals.find(name, dialect); }
  VariableId declareLocal(const ast::Name &name, TypeId type, Storage storage,
                          llvm::StringRef readOnlyAs = {});
  bool isExcused(llvm::StringRef name) const;
  void reportUnknownValue(const ast::Name &name);
  void reportUnknownState(const ast::Path &path, llvm::ArrayRef<StateId> matches);
  EventId findEvent(const ast::Path &path, bool isEmitted);
  void reportUnknownEvent(const ast::Path &path, llvm::StringRef noun,
                          llvm::ArrayRef<const EventTable *> tables);
  EventId matchedEvent(const ast::Expr &pattern);
  EventId stateEvent(EventKind kind, const ast::Expr &pattern);
  EventPattern bind(EventId matched, const ast::Expr &pattern, llvm::StringSet<> &bound,
                    bool isFirstAlternative);
  uint32_t intern(llvm::StringRef text);
  std::string shown(TypeId type) const;

  void requireAllBound(const llvm::StringSet<> &bound, Location location);

  // Claims.cpp
  EventId assumedInput(const ast::Expr &pattern);
  std::vector<EventId> observedEvents(const ast::Expr &pattern);
  Occurrence occurrence(const ast::Occurrence &syntax, bool areInputs);

  // Declarations.cpp
  Symbol *enter(const ast::Declaration &syntax);
  uint32_t resolve(Symbol &symbol, Location use);
  uint32_t define(const ast::Declaration &syntax);
  ConstantId defineConstant(const ast::Declaration &syntax);
  VariableId defineVariable(const ast::Declaration &syntax);
  RoutineId defineSignature(const ast::Declaration &syntax);
  void defineEvent(const ast::Declaration &syntax);
  void defineBody(RoutineId routine, const ast::Declaration &syntax);
  std::pair<TypeId, ExprId> typeAndValue(const ast::Name &name, const ast::Expr &type,
                                         const ast::Expr &value);
  std::string declaredName(const ast::Name &name) const { return names.prefix + name.text.str(); }
  bool fits(ExprId expr, TypeId type);

  // Types.cpp
  TypeId defineType(const ast::Declaration &syntax);
  TypeId defineEnum(const ast::Declaration &syntax);
  TypeId addNamedType(Type type, const ast::Declaration &syntax);
  TypeId namedType(const ast::Name &name);
  TypeId indexType(const ast::Expr &syntax);
  TypeId ordinal(TypeId type, Location location);
  TypeId rangeType(int64_t low, int64_t high, Location location, bool isHexadecimal = false);
  TypeId arrayType(TypeId index, TypeId element, Location location);
  TypeId setType(TypeId element, Location location);
  TypeId addType(Type type);
  TypeId typeOfMember(const ast::Binding &member);
  std::vector<Field> fields(const ast::Declaration &syntax, llvm::StringRef noun);

  // Expressions.cpp
  /// `hint` gives a type to what has none of its own.
  ExprId infer(const ast::Expr &syntax, TypeId hint = {});
  ExprId inferForm(const ast::Expr &syntax, TypeId hint);
  ExprId add(ExprKind kind, TypeId type, Location location, std::vector<ExprId> operands = {},
             int64_t value = 0, Operator op = Operator::Add);
  ExprId require(ExprId expr, TypeId expected);
  bool allowedHere(Location location, llvm::StringRef what);
  bool needsHint(const ast::Expr &syntax);
  ExprId text(const ast::Expr &syntax, TypeId hint);
  ExprId reference(const ast::Name &name, TypeId hint);
  bool isInReach(const Symbol &symbol, const ast::Name &name);
  ExprId enumerator(const ast::Name &name, TypeId hint);
  ExprId unary(const ast::Expr &syntax);
  ExprId binary(const ast::Expr &syntax, TypeId hint);
  std::pair<ExprId, ExprId> pair(const ast::Expr &left, const ast::Expr &right, TypeId hint);
  std::optional<Operator> operatorOn(Operator op, ExprId left, ExprId right, Location location);
  ExprId conditional(const ast::Expr &syntax, TypeId hint);
  ExprId call(const ast::Expr &syntax, TypeId hint);
  RoutineId callee(const ast::Name &name, Kind kind);
  std::vector<ExprId> arguments(RoutineId routine, llvm::ArrayRef<ast::Expr> syntax, Location call);
  bool checkCount(size_t given, size_t wanted, llvm::StringRef name, Location use,
                  Location declaration);
  TypeId typeOf(ExprId expr) const { return expr ? model[expr].type : TypeId(); }

  // Aggregates.cpp
  ExprId index(const ast::Expr &syntax);
  /// The fields of a record, the enumerators of an enumeration, or what a module exports.
  std::vector<std::string> memberNames(TypeId type) const;
  std::optional<size_t> findMember(TypeId type, llvm::StringRef name);
  ExprId member(const ast::Expr &syntax);
  TypeId qualifyingEnum(const ast::Expr &syntax);
  ExprId aggregate(const ast::Expr &syntax, TypeId type);
  ExprId untypedAggregate(const ast::Expr &syntax);
  ExprId labelledRecord(const ast::Expr &syntax, TypeId type);
  ExprId contains(const ast::Expr &syntax);
  ExprId listedMembership(const ast::Expr &syntax, ExprId element);
  ExprId characters(llvm::StringRef text, TypeId type, Location location);
  ExprId copy(ExprId original);

  // Statements.cpp
  void append(const ast::Block &syntax, Block &result);
  StmtId statement(const ast::Stmt &syntax);
  void declaration(const ast::Stmt &syntax, Stmt &stmt);
  void assignment(const ast::Stmt &syntax, Stmt &stmt);
  /// Choice or Fresh, if that is what the whole right side of an assignment says.
  std::optional<ExprKind> choiceOf(const ast::Expr &syntax);
  ExprId assigned(const ast::Expr &syntax, TypeId type);
  ExprId place(const ast::Expr &syntax);
  void loop(const ast::Stmt &syntax, Stmt &stmt);
  void emit(const ast::Stmt &syntax, Stmt &stmt);
  void returnValue(const ast::Stmt &syntax, Stmt &stmt);
  void requirePurity(Location location, llvm::StringRef effect);
  void reportTooDeep(Location location);

  // Headers.cpp
  PointId definePoint(const ast::Point &syntax);
  void checkPointCount(llvm::ArrayRef<PointId> points);
  std::vector<VariableId> headerVariables(llvm::ArrayRef<ast::Binding> syntax, UniqueNames &taken);
  void enterHeader(const Module &header);
  std::optional<unsigned> role(ChannelId channel, const ast::Name &name);
  void checkClass(ModuleClass child, Location location);

  // ModuleCode.cpp
  VariableId quantified(const ast::Name &name, const ast::Expr &domain);
  void quantifiedStatement(const ast::Stmt &syntax, Stmt &stmt);
  ExprId exists(const ast::Expr &syntax);
  ExprId exported(ExprId owner, const ast::Expr &syntax);
  ExprId asChild(ExprId expr);
  bool namesPoint(const ast::Expr &syntax);
  ExprId point(const ast::Expr &syntax);
  ExprId ownPoint(const ast::Expr &syntax);
  EventId interaction(ExprId at, const ast::Name &name, bool isSent);
  void moduleStatement(const ast::Stmt &syntax, Stmt &stmt);
  void output(const ast::Stmt &syntax, Stmt &stmt);
  void init(const ast::Stmt &syntax, Stmt &stmt);
  void link(const ast::Stmt &syntax, Stmt &stmt);

  // Pascal.cpp
  TypeId pascalType(const ast::Name &name);
  /// Reports a standard name that is not supported, and says if this is one.
  bool refuseLeftOut(const ast::Name &name);
  /// Nothing if the name is not built in.
  std::optional<ExprId> pascalBuiltIn(const ast::Name &name, llvm::ArrayRef<ast::Expr> arguments,
                                      Location location);
  ExprId ordinalNumber(ExprId operand, Location location);
  ExprId neighbour(ExprId operand, Operator direction, Location location);
  ExprId modulo(const ast::Expr &syntax);
  ExprId subset(ExprId smaller, ExprId larger, Location location);
  ExprId membershipInRanges(const ast::Expr &syntax, ExprId element);
  void appendRange(const ast::Expr &syntax, TypeId element, std::vector<ExprId> &members);
  TypeId pascalCounter(const ast::Name &name);
  void openRecord(const ast::Stmt &syntax, Block &result);
  void openDeclarations(const ast::Stmt &syntax, Block &result);
  ExprId number(int64_t value, Location location) {
    return add(ExprKind::Literal, IntType, location, {}, value);
  }
  ExprId operation(Operator op, ExprId left, ExprId right, Location location);

  Diagnostics &diags;
  Model &model;
  const llvm::StringSet<> &damaged;
  Dialect dialect;
  BodyId body;
  StateIndex states;
  Folder folder;
  Context context;

  Tables names;
  /// The two directions of a channel may share a name.
  IdVector<ChannelId, llvm::StringMap<llvm::SmallVector<EventId, 2>>> interactions;
  /// For each type that has been looked into, the position of each member.
  std::map<TypeId, llvm::StringMap<size_t>> memberPositions;
  /// What each local is that cannot be assigned.
  std::map<VariableId, llvm::StringRef> readOnlyLocals;
  std::map<ModuleId, TypeId> moduleTypes;
  llvm::DenseSet<const ast::Declaration *> hidingTypes;
  /// State variables that Pascal loops count in, each with one such loop.
  std::map<VariableId, Location> stateCounters;
  /// Routines that are known to use no state variable, and so may be called from an inner body.
  llvm::DenseSet<uint32_t> statelessRoutines;
  EventTable receivable;
  EventTable emittable;
  std::map<std::pair<StateId, EventKind>, EventId> stateEvents;
  llvm::StringMap<EventId> proseOutputs;
  llvm::StringMap<VariableId> proseSensors;
  llvm::StringMap<uint32_t> strings;
  /// Of locals that the source does not spell out.
  llvm::StringSet<> keptNames;

  /// The levels in each tree, counting those of the constants that it names.
  IdVector<ExprId, unsigned> exprHeights;
  IdVector<TypeId, unsigned> typeHeights;
  unsigned blockDepth = 0;
  /// Of expressions and types, through all declarations that wait for each other.
  unsigned checkDepth = 0;
  uint64_t variableScalars = 0;
  size_t copies = 0;
  unsigned temporaries = 0;
  bool reportedTooDeep = false;
};

} // namespace ambit
