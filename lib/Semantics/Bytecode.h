// The instructions that guards and actions are compiled to: a stack machine over packed memory.
// A scalar travels on the stack as its value, an array or record as its address.
#pragma once

#include "IR/Operator.h"
#include "Semantics/Layout.h"

namespace ambit {

/// What an address in an instruction is relative to.
enum class Space : uint8_t { Absolute, State, Frame };

enum class Opcode : uint8_t {
  Push,       ///< -> operand
  Address,    ///< -> the address `operand` in `space`
  Offset,     ///< address -> address + operand
  Index,      ///< address, index -> the element's address; elements have `operand` bits
  Load,       ///< address -> the value at address + operand
  LoadFrom,   ///< -> the value at `operand` in `space`
  Store,      ///< value, address ->
  StoreTo,    ///< value -> ; at `operand` in `space`
  Copy,       ///< source, destination -> ; `operand` bits
  Clear,      ///< address -> ; `operand` bits
  Same,       ///< address, address -> whether `operand` bits are equal
  Check,      ///< value -> value; faults outside the encoding's values
  Delay,      ///< The same for the milliseconds of a timer, which also sets Machine::lastDelay.
  Unary,      ///< a -> op a
  Binary,     ///< a, b -> a op b
  BinaryWith, ///< a -> a op operand
  Contains,   ///< element, set -> bool
  // On a list of the type whose index is `operand`.
  Item,       ///< address, index -> the item's address
  Append,     ///< address, another list's address, that one's type ->
  Remove,     ///< address, index ->
  Find,       ///< value, address -> whether that is an item
  Jump,       ///< To instruction `operand`.
  JumpUnless, ///< bool ->
  /// Ends a round of a `for` loop, whose counter and then last value lie at `operand` in `space`.
  /// Unless they are equal, it applies `op` and 1 to the counter, and takes the Jump after it.
  Count,
  Choose,    ///< count -> any number below it
  Pick,      ///< -> any of the encoding's values, for a Choice that has `operand` values in all
  Fresh,     ///< -> an opaque value that is not held and has not been shown
  Enter,     ///< Opens a frame of `operand` bits.
  Call,      ///< Routine `operand`, which pops its arguments.
  Return,    ///< Closes the frame, and leaves any result on the stack.
  Present,   ///< Reads present values from here on if `operand` is 1, and undoes that if it is -1.
  InState,   ///< -> whether state `operand` is active
  NotYet,    ///< -> whether event `operand` has not occurred
  Sense,     ///< Makes the value of sensor `operand` available.
  Perform,   ///< Hands statement `operand` and all that is on the stack to the host.
  Exports,   ///< child -> the address of its variables
  NextChild, ///< cursor -> the next cursor over the children of module `operand`; see Host
  Stop,      ///< Faults at statement `operand`, or at the open constant that is the `site`.
  Note,      ///< value -> ; records that statement `operand` ran with this outcome
  Branch,    ///< way -> ; records that the condition or loop `site` went that way
  Compare,   ///< a, b -> ; records the cases of value site `operand` that they show
};

struct Instruction {
  Opcode opcode;
  Operator op = Operator::Add;
  Space space = Space::Absolute;
  /// The expression to blame for a fault.
  ExprId site;
  int64_t operand = 0;
  Encoding encoding;
};

/// The first instruction of a compiled expression or block. An empty block has none.
using CodeId = Id<struct CodeTag>;

struct Place {
  Space space = Space::Absolute;
  BitAddress address = 0;

  Place displaced(uint32_t offset) const { return {space, address + offset}; }
};

struct Program {
  /// Unlike std::vector it grows by realloc, which does not copy large blocks.
  llvm::SmallVector<Instruction, 0> code;
  /// The most instructions of one expression, block or routine.
  size_t longestUnit = 0;
  IdVector<RoutineId, CodeId> routines;
  IdVector<VariableId, Place> places;
};

} // namespace ambit
