// Runs guards and actions on formulas, as Machine does on values.
#pragma once

#include "IR/Fold.h"
#include "Proof/Encode/SymbolicStore.h"
#include "Semantics/Machine.h"

namespace ambit {

/// What code asks of the chart that it runs in.
class SymbolicHost {
public:
  virtual CellId activityOf(StateId state) const = 0;
  virtual FormulaId hasOccurred(EventId event) = 0;
  /// Carries out an Emit, Send or Cancel.
  virtual void perform(const Stmt &stmt, const SymbolicValue &arguments, FormulaId delay) = 0;

protected:
  ~SymbolicHost() = default;
};

/// Names each scalar of a value that lies at `address` in a configuration, and says how to read it.
std::vector<StepRelation::Part> scalarPartsOf(const Machine &machine, const std::string &name,
                                              TypeId type, BitAddress address);

class CodeEncoder {
public:
  /// Adds cells for all variables. `machine` says where they lie in a configuration.
  CodeEncoder(SymbolicStore &store, SymbolicHost &host, const Machine &machine,
              const Probes &probes);

  SymbolicValue value(ExprId id);
  SymbolicValue variable(VariableId id);
  FormulaId scalar(ExprId id) { return value(id).front(); }
  /// For a condition that the model itself might not have run, so that an error makes it false.
  FormulaId probe(llvm::function_ref<FormulaId()> condition);
  /// Whether the left side of a comparison exceeds the right by so much.
  FormulaId differsBy(ExprId comparison, int64_t difference);

  /// If values are probed, reports the near misses in the guard of a transition that is tried.
  void probeEqualities(TransitionId id);
  /// The same for the arguments of an input that a transition has taken.
  void probeInput(EventId input, const SymbolicValue &arguments);

  void run(const Block &block);
  /// Gives the state variables and the sensors their first values.
  void initialise();
  void set(VariableId variable, const SymbolicValue &value) { store.write(homes[variable], value); }
  /// Gives the pattern's binders these arguments of its event.
  void bind(const EventPattern &pattern, llvm::ArrayRef<FormulaId> arguments);

  /// If it is set, the cells that code reads state variables and states from, outside `current`.
  const IdVector<CellId, FormulaId> *past = nullptr;

private:
  /// The cells at which a place may start, each under a condition.
  using Places = llvm::SmallVector<std::pair<FormulaId, CellId>, 1>;

  /// Where a loop has run for at least one round, and for at least two.
  struct Rounds {
    FormulaId one = Never, many = Never;
  };

  // EncodeProbes.cpp
  void noteWays(ExprId condition, FormulaId truth);
  void noteRounds(const Stmt &loop, Rounds rounds);
  void probeScalars(llvm::ArrayRef<ValueSiteId> sites, llvm::ArrayRef<Field> parts,
                    const SymbolicValue &scalars);
  /// `other` is the right side of a comparison.
  void probeScalar(ValueSiteId site, FormulaId value, FormulaId other = {});

  // EncodeExpressions.cpp
  size_t sizeOf(TypeId type) const { return scalarCount(model, type); }
  size_t offsetOf(const Expr &member) const;
  SymbolicValue select(FormulaId condition, SymbolicValue ifTrue, const SymbolicValue &ifFalse);
  /// The value, which is an error unless it suits the type. Without an expression, the initial one.
  SymbolicValue valueAs(ExprId id, TypeId type);
  /// The position of an Index's element.
  FormulaId positionOf(const Expr &index);
  SymbolicValue element(const Expr &index);
  FormulaId operate(Operator op, FormulaId a, FormulaId b);
  FormulaId binary(const Expr &expr);
  FormulaId areEqual(TypeId type, const SymbolicValue &a, const SymbolicValue &b);
  SymbolicValue aggregate(const Expr &expr);
  FormulaId contains(const Expr &expr);
  SymbolicValue choice(ExprId id);

  // EncodeLists.cpp
  /// A list of `type` that holds the items of the others. More than it has room for are an error.
  SymbolicValue join(TypeId type, llvm::ArrayRef<ExprId> lists);
  SymbolicValue remove(const Expr &expr);
  FormulaId find(const Expr &contains);
  FormulaId countMembers(ExprId set);
  /// The index, which is an error unless a list of this size and type has an item there.
  FormulaId itemIndex(ExprId index, FormulaId size, TypeId list);

  // EncodeStatements.cpp
  Places placesOf(ExprId id);
  void assign(ExprId place, SymbolicValue value);
  SymbolicValue call(RoutineId id, llvm::ArrayRef<ExprId> arguments);
  void statements(llvm::ArrayRef<StmtId> block);
  void statement(StmtId id);
  /// Where the code has not returned.
  void runRound(const Stmt &loop, Rounds &rounds);
  void count(const Stmt &loop, Rounds &rounds);
  void perform(StmtId id);
  FormulaId goesOn() { return formulas.negation(store[hasReturned]); }

  SymbolicStore &store;
  SymbolicHost &host;
  const Model &model;
  Formulas &formulas;
  const Layout &layout;
  Folder folder;
  /// Null unless values are probed.
  const ValueSites *valueSites;
  bool notesBranches;
  /// Whether the code is no part of the step.
  bool isProbing = false;
  IdVector<VariableId, CellId> homes;
  std::map<VariableId, Places> references;
  IdVector<RoutineId, CellId> results;
  CellId hasReturned;
  std::vector<RoutineId> callers;
  int64_t freshValues = 0;
};

} // namespace ambit
