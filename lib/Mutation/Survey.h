// The places in a model where operators can make a change.
#pragma once

#include "Mutation/Editor.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <set>

namespace ambit {

struct ExprSite {
  ExprId id;
  Unit unit;
  /// Null for the outermost expression of a guard or an operand.
  const ExprSite *parent = nullptr;
  /// Absent in a guard.
  StmtId stmt;
  /// It is a place that is changed, or the whole of which that is a part.
  bool isWritten = false;
  /// Its guard or statement mentions a received argument or a child's variable.
  bool isNearInterface = false;
  /// The bound and local variables in scope.
  std::vector<VariableId> locals;
};

struct StmtSite {
  StmtId id;
  BlockRef block;
  uint32_t position;
};

struct SurveyOptions {
  /// Keeps to these states, or to the bodies whose states they are. Empty for all.
  std::vector<StateId> within;
  /// Lets the operators on code reach into routines too.
  bool includesRoutines = false;
  /// A source is not changed to one that has a transition with the same trigger and guard.
  bool restrictsSources = false;
};

/// Each name by which SurveyOptions::within can be given, with a state that it stands for.
std::vector<std::pair<std::string, StateId>> scopeNames(const Model &model);

class Survey {
public:
  Survey(const Model &model, SurveyOptions options);
  Survey(const Survey &) = delete;

  bool includes(StateId state) const;
  /// The state whose children the transition moves among.
  StateId regionOf(TransitionId id) const;
  llvm::ArrayRef<TransitionId> transitionsOf(StateId region) const;
  /// The others that answer one of its events, or its delay, in the same state or one around it.
  std::vector<TransitionId> alternativesTo(TransitionId id) const;
  /// The state variables that it or one of those reads.
  std::set<VariableId> variablesDeciding(TransitionId id) const;
  /// The plain events in their triggers. The region must have a transition.
  const std::set<EventId> &alphabetOf(StateId region) const { return alphabets.at(region); }
  /// The other children of its parent, without histories.
  std::vector<StateId> siblingsOf(StateId state) const;
  BodyId bodyOf(Unit unit) const;
  /// Whether the site is a variable or a field of one, and not just the record of such a field.
  bool isVariable(const ExprSite &site) const;
  bool isInterface(const ExprSite &site) const;
  bool isNumber(const ExprSite &site) const;

  // What can stand for a value of `type` in a unit.
  std::vector<Operand> variables(Unit unit, llvm::ArrayRef<VariableId> locals, TypeId type) const;
  std::vector<Operand> constants(Unit unit, TypeId type) const;
  /// -1, 0, 1 and the largest integer, or each value of another ordinal type.
  std::vector<Operand> requiredConstants(TypeId type) const;

  const Model &model;
  const SurveyOptions options;
  std::vector<StateId> states;
  std::vector<TransitionId> transitions;
  std::vector<BodyId> bodies;
  std::deque<ExprSite> exprs;
  std::vector<StmtSite> stmts;

private:
  void addUnit(Unit unit, ExprId guard, const std::vector<VariableId> &locals);
  void addBlock(BlockRef where, const Block &block, std::vector<VariableId> locals);
  void addExpr(ExprSite site);
  void markInterface(size_t firstSite);

  std::map<StateId, std::vector<TransitionId>> byRegion, bySource;
  std::map<StateId, std::set<EventId>> alphabets;
};

bool isTriggeredBy(const Transition &transition, EventId event);

/// Takes one mutant of an operator.
using Propose = llvm::function_ref<void(Location, Change)>;

} // namespace ambit
