// The last call of a function that loops. A step's guards and actions often repeat it.
#pragma once

#include "Semantics/Bytecode.h"
#include "Semantics/Symbolic/Trace.h"

namespace ambit {

class CallMemo {
public:
  /// Absent unless the routine loops, calls no other, and has a scalar result that follows from
  /// scalar arguments and a few state variables.
  static std::optional<CallMemo> of(const Model &model, const Layout &layout,
                                    const Program &program, RoutineId id);

  /// Whether the call is the last one again, with the state variables at `base`. If not, it takes
  /// that one's place, and `finish` is due when it returns.
  bool recalls(llvm::ArrayRef<Traced> arguments, const Word *memory, BitAddress base);
  void finish(int64_t value, uint64_t fuelBurnt);
  void forget() { isFinished = false; }

  int64_t result = 0;
  /// A call that is recalled burns it again, so that limits do not depend on earlier steps.
  uint64_t fuel = 0;
  /// Its Branch facts, each once.
  FactList branches;

private:
  /// From the first state variable that it reads to the last.
  BitSpan reads;
  bool isFinished = false;
  BitAddress lastBase = 0;
  std::vector<int64_t> lastArguments;
  std::vector<Word> lastWords;
};

} // namespace ambit
