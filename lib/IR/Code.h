// Expressions and statements. Both are trees whose nodes live in the model and have one parent
// each, so an id names one site in the source and a mutant can replace one node.
#pragma once

#include "IR/Ids.h"
#include "IR/Operator.h"
#include "Support/Source.h"

namespace ambit {

enum class ExprKind : uint8_t {
  Literal,     ///< The scalar `value` of `type`.
  Constant,    ///< A named constant.
  Variable,    ///< In a synchronous guard, a state variable's value at the start of the step.
  Current,     ///< `current(e)`: its operand, read on present values.
  Unary,       ///< `op`, on one operand.
  Binary,      ///< `op`, on two. `&&` and `||` short-circuit; `==` and `!=` take any type.
  Conditional, ///< Condition, value if true, value if false.
  Index,       ///< Array, index. IR/Lists.h has that of a list.
  Member,      ///< Field number `value` of its operand.
  Call,        ///< A function, on its operands.
  Aggregate,   ///< Every element of an array or field of a record, or all in a set or list.
  Contains,    ///< `x in s`: element, set or list. False for a value outside the element type.
  Count,       ///< `size(s)`: the number of members of a set.
  Join,        ///< The items of two lists, or of one, as a list of `type`. Too many are an error.
  Remove,      ///< List, index: the list without that item.
  InState,     ///< `in(S)`.
  NotYet,      ///< `not_yet(e)`. Under run-to-completion: e is not the event being handled.
  Any,         ///< An unchecked argument of an output.
  Choice,      ///< `x = any`: the implementation chooses a value of `type`.
  Fresh,       ///< `x = fresh`. Like a Choice, only the whole value of an Assign or Declare.
  Unbound,     ///< `...`: the value of a constant that has been left open.
  Exists,      ///< Whether its operand holds for some value of the local `variable()`.
  Exported,    ///< The `variable()` of the child that its operand names.
  Point,       ///< The interaction `point()`, with an index for each dimension. Not a value.
  ChildPoint,  ///< The same, of the child that a first operand names.
};

struct Expr {
  ExprKind kind = ExprKind::Literal;
  Operator op = Operator::Add;
  TypeId type;
  /// A literal's value, a field's number, or the index of what the expression names.
  int64_t value = 0;
  std::vector<ExprId> operands;
  Location location;

  ConstantId constant() const { return ConstantId(value); }
  VariableId variable() const { return VariableId(value); }
  RoutineId routine() const { return RoutineId(value); }
  StateId state() const { return StateId(value); }
  EventId event() const { return EventId(value); }
  PointId point() const { return PointId(value); }
  bool isPoint() const { return kind >= ExprKind::Point; }
};

using Block = std::vector<StmtId>;

enum class StmtKind : uint8_t {
  Declare, ///< Sets the local `variable()` to its operand, or without one to its initial value.
  Assign,  ///< Place, value. A place is a variable, or an Index or Member of a place.
  Update,  ///< `place op= value`. With Add, a list takes the items of another.
  If,      ///< A condition; a block for true, and one for false, which may be empty.
  While,   ///< A condition and a block.
  For,     ///< Runs a block with the local `variable()` from the first operand up to the second.
  ForDown, ///< The same, downwards. Both evaluate their inclusive bounds once.
  Either,  ///< The implementation runs any one of the blocks.
  Emit,    ///< `event()`, an output or an internal event, with its arguments.
  Send,    ///< Queues `event()` for the machine itself: a delay in ms, then the arguments.
  Cancel,  ///< Withdraws the pending Sends that have this `tag`.
  Call,    ///< The procedure `routine()`, with its arguments.
  Return,  ///< Has an operand in a function.
  Unbound, ///< `...;`: code that has been left open. Reaching it is a run-time error.
  Fail,    ///< A run-time error.

  // Only in systems.
  All,        ///< Runs a block with the local `variable()` naming each child of its module.
  ForOne,     ///< A block for any one value of `variable()` that meets a condition; one for none.
  Output,     ///< Sends `event()`: a point, then the arguments.
  Init,       ///< Creates a child with `body()`: a module variable, then the arguments.
  Connect,    ///< Two points.
  Attach,     ///< An external point, and a child's.
  Disconnect, ///< A point or a child.
  Detach,     ///< A point or a child.
  Release,    ///< A child.
  Terminate,  ///< A child.
};

inline bool changesStructure(StmtKind kind) { return kind >= StmtKind::Init; }

/// Of a statement that changes the structure.
inline std::string_view keywordOf(StmtKind kind) {
  constexpr std::string_view Keywords[] = {"init",   "connect", "attach",   "disconnect",
                                           "detach", "release", "terminate"};
  return Keywords[static_cast<int>(kind) - static_cast<int>(StmtKind::Init)];
}

struct Stmt {
  StmtKind kind = StmtKind::Assign;
  Operator op = Operator::Add;
  /// The index of what the statement names.
  uint32_t subject = 0;
  /// Of a Send or Cancel: an index into Model::strings, or 0 for none.
  uint32_t tag = 0;
  std::vector<ExprId> operands;
  std::vector<Block> blocks;
  Location location;

  VariableId variable() const { return VariableId(subject); }
  RoutineId routine() const { return RoutineId(subject); }
  EventId event() const { return EventId(subject); }
  BodyId body() const { return BodyId(subject); }
};

} // namespace ambit
