// Translates expressions and blocks to bytecode.
#pragma once

#include "IR/Fold.h"
#include "Semantics/Bytecode.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ambit {

struct Probes;

/// Variables other than locals must have their place in the program before code uses them.
class Compiler {
public:
  /// If `probes` ask for it, code reports its branches, and outside routines its statements.
  Compiler(const Model &model, const Layout &layout, Program &program, const Probes &probes);

  /// The code leaves the value of a scalar expression. Absent if `expr` is.
  CodeId compile(ExprId expr);
  /// The same, with a fault for a value outside `allowed`.
  CodeId compile(ExprId expr, Interval allowed);
  /// The same for the milliseconds of a timer.
  CodeId compileDelay(ExprId expr);
  CodeId compile(const Block &block);
  /// The code gives a variable its initial value. Absent where zeroed memory already holds it.
  CodeId compileInitial(VariableId variable);
  /// The code tests whether the left side of a comparison exceeds the right by `difference`.
  CodeId compileDifference(ExprId comparison, int64_t difference);
  /// The code reports the cases of a value site that the sides of its comparison show.
  CodeId compileSides(ExprId comparison, uint32_t site);
  /// Where an expression lies, if that is known without running code.
  std::optional<Place> fixedPlace(ExprId id);

private:
  /// A loop whose rounds are counted.
  struct OpenLoop {
    ExprId site;
    Place rounds;
  };

  template <typename Body>
  CodeId unit(Body body);
  void compileRoutine(RoutineId id);
  void delay(ExprId expr);

  // CompileBranches.cpp. These emit nothing unless branches are reported.
  void noteWay(ExprId condition, bool truth);
  void openLoop(ExprId site);
  void countRound();
  void closeLoop();
  void noteLoop(const OpenLoop &loop);

  // CompileStatements.cpp
  void statement(StmtId id);
  void statements(const Block &block);
  /// Jumps if the condition of a branch or loop is false; returns the jump.
  size_t branch(StmtId id);
  void assign(ExprId place);
  void initialise(Place place, TypeId type, ExprId value);
  void loop(const Stmt &stmt);
  void either(const Stmt &stmt);
  void perform(StmtId id);
  /// Lays the last of `arguments` out one after another, one for each type.
  Place record(llvm::ArrayRef<TypeId> types, llvm::ArrayRef<ExprId> arguments);

  // CompileQuantifiers.cpp
  /// Emits `body` to be run for each value of a quantifier's variable.
  void forEach(VariableId variable, ExprId site, llvm::function_ref<void()> body);
  void exists(ExprId id);
  void forOne(const Stmt &stmt);
  void add(Place counter, int64_t amount, TypeId type = IntType);

  // CompileLists.cpp
  /// An Aggregate, Join or Remove.
  void makeList(ExprId id);
  /// Adds the items of `other` to the list whose address is on the stack.
  void appendItems(ExprId list, ExprId other);
  void emitOnList(Opcode opcode, ExprId list, ExprId site);
  void countMembers(ExprId set);

  // CompileExpressions.cpp
  /// Leaves a scalar's value, or another value's address.
  void value(ExprId id);
  void address(ExprId id);
  void constant(ExprId id);
  /// What keeps a constant expression from having a value.
  ExprId openPartOf(ExprId id);
  void binary(ExprId id);
  void applyTo(Operator op, ExprId right, ExprId site);
  void aggregate(ExprId id);
  void choice(ExprId id);
  void call(RoutineId routine, llvm::ArrayRef<ExprId> arguments);
  uint32_t fieldOffset(const Expr &member) const;

  /// How a `var` parameter holds its argument.
  static Encoding addressEncoding() { return Encoding(Interval{0, UINT32_MAX}); }
  /// Pops a value of `type` into `place`.
  void store(Place place, TypeId type, ExprId site);
  void load(Place place, TypeId type);
  Place allocate(uint32_t bits) { return {Space::Frame, frame.take(bits).address}; }

  size_t emit(Instruction instruction);
  size_t emit(Opcode opcode, int64_t operand = 0) {
    return emit({.opcode = opcode, .operand = operand});
  }
  void emit(Opcode opcode, Place place, Encoding encoding = {}, ExprId site = {});
  /// Makes a jump lead to the next instruction.
  void land(size_t jump) { program.code[jump].operand = program.code.size(); }

  const Model &model;
  const Layout &layout;
  Program &program;
  bool noteStatements, noteBranches;
  llvm::SmallVector<OpenLoop, 2> openLoops;
  Folder folder{model};
  BitAllocator frame;
  RoutineId currentRoutine;
  std::vector<RoutineId> uncompiled;
};

} // namespace ambit
