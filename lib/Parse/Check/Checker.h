// Resolves names and checks types in declarations and code, adding them to a model.
#pragma once

#include "IR/Fold.h"
#include "IR/Names.h"
#include "Parse/Ast.h"
#include "Parse/Parser.h"

#include <map>

namespace ambit {

/// An absent id stands for an error that has been reported; whatever uses it stays silent.
class Checker {
public:
  /// What `model` already holds is in scope. Its states must be complete.
  Checker(Diagnostics &diags, Model &model, const llvm::StringSet<> &damaged);

  /// The declarations may use each other in any order.
  void declare(llvm::ArrayRef<const ast::Declaration *> declarations);

  TypeId type(const ast::Expr &syntax);
  /// An expression that can be assigned to `expected`.
  ExprId value(const ast::Expr &syntax, TypeId expected);
  /// A condition on the configuration alone. `what` names it in messages.
  ExprId predicate(const ast::Expr &syntax, llvm::StringRef what);
  ExprId delay(const ast::Expr &syntax);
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
  };
  struct Enumerator {
    TypeId type;
    int64_t position;
  };
  struct Local {
    llvm::StringRef name;
    VariableId variable;
    /// What it is, if it cannot be assigned.
    llvm::StringRef readOnlyAs;
  };
  /// Where the code that is being checked stands.
  struct Context {
    StateId state = RootState;
    RoutineId routine;
    bool isFunction = false;
    bool needsConstant = false;
    std::vector<Local> locals;
    size_t scopeStart = 0;
    /// The events whose arguments the present trigger does not name.
    std::vector<EventId> unboundEvents;
  };
  /// Port and name.
  using EventTable = std::map<std::pair<std::string, std::string>, EventId>;

  // Names.cpp
  void indexModel();
  void indexEvent(EventId event);
  const Local *findLocal(llvm::StringRef name) const;
  VariableId declareLocal(const ast::Name &name, TypeId type, Storage storage,
                          llvm::StringRef readOnlyAs = {});
  bool isExcused(llvm::StringRef name) const;
  void reportUnknownValue(const ast::Name &name);
  void reportUnknownState(const ast::Path &path, llvm::ArrayRef<StateId> matches);
  EventId findEvent(const ast::Path &path, bool isEmitted);
  EventId matchedEvent(const ast::Expr &pattern);
  EventId stateEvent(EventKind kind, const ast::Expr &pattern);
  EventPattern bind(const ast::Expr &pattern, llvm::StringSet<> &bound, bool isFirstAlternative);
  uint32_t intern(llvm::StringRef text);
  std::string shown(TypeId type) const;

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
  void checkAcrossRoutines();
  bool fits(ExprId expr, TypeId type);

  // Types.cpp
  TypeId defineType(const ast::Declaration &syntax);
  TypeId defineEnum(const ast::Declaration &syntax);
  TypeId namedType(const ast::Name &name);
  TypeId indexType(const ast::Expr &syntax);
  TypeId ordinal(TypeId type, Location location);
  TypeId rangeType(int64_t low, int64_t high, Location location);
  TypeId arrayType(TypeId index, TypeId element, Location location);
  TypeId setType(TypeId element, Location location);
  TypeId addType(Type type);
  TypeId typeOfMember(const ast::Binding &member);
  std::vector<Field> fields(const ast::Declaration &syntax, llvm::StringRef noun);
  std::optional<int64_t> constantInteger(const ast::Expr &syntax);

  // Expressions.cpp
  /// `hint` gives a type to what has none of its own.
  ExprId infer(const ast::Expr &syntax, TypeId hint = {});
  ExprId inferForm(const ast::Expr &syntax, TypeId hint);
  ExprId add(ExprKind kind, TypeId type, Location location, std::vector<ExprId> operands = {},
             int64_t value = 0, Operator op = Operator::Add);
  ExprId require(ExprId expr, TypeId expected);
  bool allowedHere(Location location, llvm::StringRef what);
  bool needsHint(const ast::Expr &syntax) const;
  ExprId text(const ast::Expr &syntax, TypeId hint);
  ExprId reference(const ast::Name &name, TypeId hint);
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
  ExprId member(const ast::Expr &syntax);
  TypeId qualifyingEnum(const ast::Expr &syntax);
  ExprId aggregate(const ast::Expr &syntax, TypeId type);
  ExprId untypedAggregate(const ast::Expr &syntax);
  ExprId labelledRecord(const ast::Expr &syntax, TypeId type);
  ExprId contains(const ast::Expr &syntax);
  ExprId listedMembership(const ast::Expr &syntax, ExprId element);
  ExprId copy(ExprId original);

  // Statements.cpp
  StmtId statement(const ast::Stmt &syntax);
  void declaration(const ast::Stmt &syntax, Stmt &stmt);
  void assignment(const ast::Stmt &syntax, Stmt &stmt);
  ExprId place(const ast::Expr &syntax);
  void loop(const ast::Stmt &syntax, Stmt &stmt);
  void emit(const ast::Stmt &syntax, Stmt &stmt);
  void returnValue(const ast::Stmt &syntax, Stmt &stmt);
  void requirePurity(const ast::Stmt &syntax);
  void reportTooDeep(Location location);

  Diagnostics &diags;
  Model &model;
  const llvm::StringSet<> &damaged;
  StateIndex states;
  Folder folder;
  Context context;

  llvm::StringMap<Symbol> types;
  llvm::StringMap<Symbol> values;
  llvm::StringMap<llvm::SmallVector<Enumerator, 1>> enumerators;
  EventTable receivable;
  EventTable emittable;
  std::map<std::pair<StateId, EventKind>, EventId> stateEvents;
  llvm::StringMap<EventId> proseOutputs;
  llvm::StringMap<VariableId> proseSensors;
  llvm::StringMap<uint32_t> strings;

  /// The levels in each tree, counting those of the constants that it names.
  IdVector<ExprId, unsigned> exprHeights;
  IdVector<TypeId, unsigned> typeHeights;
  unsigned blockDepth = 0;
  /// Of expressions and types, through all declarations that wait for each other.
  unsigned checkDepth = 0;
  uint64_t variableScalars = 0;
  size_t copies = 0;
  bool reportedTooDeep = false;
};

} // namespace ambit
