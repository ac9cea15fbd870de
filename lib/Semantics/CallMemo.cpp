#include "Semantics/CallMemo.h"

#include "IR/Walk.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

/// To compare more could cost more than the call.
constexpr uint32_t MaxComparedBits = 256 * WordBits;

bool dependsOnlyOnVariables(const Model &model, const Expr &expr) {
  using enum ExprKind;
  if (expr.kind == Variable)
    return llvm::is_contained({Storage::State, Storage::Local}, model[expr.variable()].storage);
  return llvm::is_contained({Literal, Constant, Unary, Binary, Conditional, Index, Member,
                             Aggregate, Contains, Count, Join, Remove},
                            expr.kind);
}

} // namespace

std::optional<CallMemo> CallMemo::of(const Model &model, const Layout &layout,
                                     const Program &program, RoutineId id) {
  const Routine &routine = model[id];
  bool loops = false;
  bool isSimple = routine.result && model[routine.result].isScalar() &&
                  llvm::all_of(routine.parameters,
                               [&](VariableId each) { return model[model[each].type].isScalar(); });
  walkStmts(model, routine.body, [&](StmtId each) {
    using enum StmtKind;
    loops |= llvm::is_contained({For, ForDown, While}, model[each].kind);
    isSimple &= model[each].kind != Call;
  });
  BitAddress first = UINT32_MAX, end = 0;
  walkExprs(model, routine.body, [&](ExprId each) {
    const Expr &expr = model[each];
    isSimple &= dependsOnlyOnVariables(model, expr);
    if (expr.kind != ExprKind::Variable || model[expr.variable()].storage != Storage::State)
      return;
    BitAddress address = program.places[expr.variable()].address;
    first = std::min(first, address);
    end = std::max<BitAddress>(end, address + layout.size(model[expr.variable()].type));
  });
  CallMemo memo;
  if (first < end)
    memo.reads = {first, end - first};
  return loops && isSimple && memo.reads.size <= MaxComparedBits ? std::optional(memo)
                                                                 : std::nullopt;
}

bool CallMemo::recalls(llvm::ArrayRef<Traced> arguments, const Word *memory, BitAddress base) {
  auto values = llvm::map_range(arguments, [](Traced each) { return each.value; });
  llvm::ArrayRef<Word> words(memory + (base + reads.address) / WordBits,
                             memory + wordsFor(base + reads.end()));
  if (isFinished && base == lastBase && llvm::equal(values, lastArguments) &&
      words == llvm::ArrayRef(lastWords))
    return true;
  isFinished = false;
  branches.clear();
  lastBase = base;
  lastArguments.assign(values.begin(), values.end());
  lastWords.assign(words.begin(), words.end());
  return false;
}

void CallMemo::finish(int64_t value, uint64_t fuelBurnt) {
  isFinished = true;
  result = value;
  fuel = fuelBurnt;
}

} // namespace ambit
