// The table of mutation operators.
#pragma once

#include "Mutation/Survey.h"

namespace ambit {

struct MutationOperator {
  void (*propose)(const Survey &, Propose);
  std::string_view name;
  /// Words with spaces between them.
  std::string_view groups, aliases;
};

/// Names, aliases and groups.
std::vector<std::string> operatorWords();

/// In the order of the table. With no words, the published set for the model's notation.
std::vector<const MutationOperator *> operatorsNamed(llvm::ArrayRef<std::string> words,
                                                     const Model &model);

namespace mutate {

#define OPERATOR(function, name, groups, aliases) void function(const Survey &, Propose);
#include "Mutation/Operators.def"
#undef OPERATOR

// Changes that several operators make.
void replaceByEach(const Survey &survey, const ExprSite &site, llvm::ArrayRef<Operand> operands,
                   Propose propose);
/// By each variable, constant and required constant that fits.
void replaceByAnything(const Survey &survey, const ExprSite &site, Propose propose);
void nudge(const Survey &survey, const ExprSite &site, Propose propose);
void wrapIn(Operator op, const Survey &survey, const ExprSite &site, Propose propose);
/// If it is a `true` or `false` that is assigned.
void flipIfAssigned(const Survey &survey, const ExprSite &site, Propose propose);
/// Leaves a condition out of the one around it, or out of its guard.
void dropCondition(const Survey &survey, const ExprSite &site, Propose propose);
void dropStatement(const Survey &survey, const StmtSite &site, Propose propose);
/// Moves the first moment at which a timer may expire one millisecond sooner, or else the last one
/// later. A timer is a transition with a delay, or a statement that sends with one.
Change shiftDeadline(TransitionId timer, bool isSooner);
Change shiftDeadline(const StmtSite &send, bool isSooner);
/// For each transition, state and initializer that stores data, the change after which it does not.
std::map<Unit, Change> effectRemovals(const Survey &survey);
/// Each event of each trigger for which `isWanted` holds.
void dropEvents(const Survey &survey, llvm::function_ref<bool(const Event &)> isWanted,
                Propose propose);

} // namespace mutate
} // namespace ambit
