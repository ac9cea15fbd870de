#include "Semantics/Modules/DeadVariables.h"

#include "IR/Fold.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Walks code in the order that it runs, into the routines that it calls and through short loops.
class Accesses {
public:
  Accesses(const Model &model, const Layout &layout, const BodyLayout &body)
      : exposed(body.bits), written(body.bits), model(model), layout(layout), folder(model) {
    for (auto [variable, bits] : body.variables)
      bindings.regions[variable] = {bits, true};
  }

  void read(ExprId id) {
    if (!id)
      return;
    const Expr &expr = model[id];
    if (expr.kind == ExprKind::Call)
      return call(expr.routine(), expr.operands);
    if (isPlace(expr))
      return expose(regionOf(id).bits);
    for (ExprId operand : expr.operands)
      read(operand);
  }

  void run(const Block &block) {
    for (StmtId id : block)
      if (hasFuel())
        run(model[id]);
  }

  /// May be read before they are written.
  llvm::BitVector exposed;
  /// Are certainly written.
  llvm::BitVector written;

private:
  /// Empty for what is no state variable. Unless it is exact, it only holds the place.
  struct Region {
    BitSpan bits;
    bool isExact = false;
  };
  struct Bindings {
    std::map<VariableId, Region> regions;
    std::map<VariableId, int64_t> counters;
  };

  static bool isPlace(const Expr &expr) {
    return expr.kind == ExprKind::Variable || expr.kind == ExprKind::Index ||
           expr.kind == ExprKind::Member;
  }

  /// Where the walk has to give up, as in a recursion, everything counts as read.
  bool hasFuel() {
    if (fuel > 0 && depth < MaxNesting)
      return --fuel, true;
    fuel = 0;
    expose({0, exposed.size()});
    return false;
  }

  void expose(BitSpan bits) {
    for (BitAddress bit = bits.address; bit < bits.end() && !exposed.all(); ++bit)
      if (!written[bit])
        exposed.set(bit);
  }

  std::optional<int64_t> known(ExprId id) {
    auto counter = model[id].kind == ExprKind::Variable
                       ? bindings.counters.find(model[id].variable())
                       : bindings.counters.end();
    return counter != bindings.counters.end() ? counter->second : folder.foldScalar(id);
  }

  /// Reads the indices on the way.
  Region regionOf(ExprId id) {
    const Expr &expr = model[id];
    if (expr.kind == ExprKind::Variable)
      return bindings.regions[expr.variable()];
    if (!isPlace(expr))
      return read(id), Region();
    Region whole = regionOf(expr.operands[0]);
    const Type &type = model[model[expr.operands[0]].type];
    uint32_t size = layout.size(expr.type);
    if (expr.kind == ExprKind::Index)
      read(expr.operands[1]);
    if (!whole.isExact)
      return whole;
    // Whether a list has an item depends on its size, and its unused items must stay as they are.
    if (type.isList()) {
      expose(whole.bits);
      return {whole.bits, false};
    }
    if (expr.kind == ExprKind::Member)
      return {{whole.bits.address + layout.size(llvm::ArrayRef(type.fields).take_front(expr.value)),
               size},
              true};
    std::optional<int64_t> index = known(expr.operands[1]);
    if (!index || !valuesOf(model, type.index).contains(*index))
      return {whole.bits, false};
    return {BitSpan(whole.bits.address + (*index - model[type.index].low) * size, size), true};
  }

  void call(RoutineId id, llvm::ArrayRef<ExprId> arguments) {
    Bindings inner = bindings;
    for (auto [parameter, argument] : llvm::zip(model[id].parameters, arguments))
      if (model[parameter].storage == Storage::Reference)
        inner.regions[parameter] = regionOf(argument);
      else
        read(argument);
    llvm::SaveAndRestore inside(bindings, inner);
    llvm::SaveAndRestore deeper(depth, depth + 8);
    llvm::SaveAndRestore returning(mayHaveReturned);
    run(model[id].body);
  }

  void run(const Stmt &stmt) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    if (stmt.kind == StmtKind::Call)
      return call(stmt.routine(), stmt.operands);
    if (stmt.kind == StmtKind::Assign) {
      read(stmt.operands[1]);
      if (Region target = regionOf(stmt.operands[0]); target.isExact && !mayHaveReturned)
        written.set(target.bits.address, target.bits.end());
      return;
    }
    for (ExprId operand : stmt.operands)
      read(operand);
    mayHaveReturned |= stmt.kind == StmtKind::Return;
    if ((stmt.kind == StmtKind::For || stmt.kind == StmtKind::ForDown) && unroll(stmt))
      return;
    // A statement with one block is a loop, which may not run at all.
    llvm::BitVector before = written;
    llvm::BitVector onAllPaths(written.size(), true);
    for (const Block &block : stmt.blocks) {
      run(block);
      onAllPaths &= std::exchange(written, before);
    }
    if (stmt.blocks.size() > 1)
      written = onAllPaths;
  }

  bool unroll(const Stmt &loop) {
    constexpr int64_t MaxRounds = 256;
    std::optional<int64_t> first = known(loop.operands[0]);
    std::optional<int64_t> last = known(loop.operands[1]);
    Interval small{-INT32_MAX, INT32_MAX};
    if (!first || !last || !small.contains(*first) || !small.contains(*last) ||
        std::abs(*last - *first) > MaxRounds)
      return false;
    int64_t step = loop.kind == StmtKind::For ? 1 : -1;
    for (int64_t counter = *first; (*last - counter) * step >= 0; counter += step) {
      bindings.counters[loop.variable()] = counter;
      run(loop.blocks[0]);
    }
    bindings.counters.erase(loop.variable());
    return true;
  }

  const Model &model;
  const Layout &layout;
  Folder folder;
  Bindings bindings;
  bool mayHaveReturned = false;
  unsigned depth = 0;
  unsigned fuel = 20'000;
};

} // namespace

std::map<StateId, llvm::BitVector> findDeadBits(const Model &model, const Layout &layout,
                                                const BodyLayout &variables, BodyId body) {
  Accesses always(model, layout, variables);
  for (const Invariant &invariant : model.invariants)
    if (invariant.owner == body)
      always.read(invariant.condition);
  for (auto [variable, bits] : variables.variables)
    if (!model[variable].owner || moduleOfType(model, model[variable].type))
      always.exposed.set(bits.address, bits.end());

  std::map<StateId, llvm::BitVector> live;
  for (StateId state : restingStatesOf(model, body))
    live[state] = always.exposed;
  std::vector<std::pair<const Transition *, Accesses>> transitions;
  for (const Transition &transition : model.transitions) {
    if (transition.owner != body)
      continue;
    Accesses &accesses =
        transitions.emplace_back(&transition, Accesses(model, layout, variables)).second;
    for (ExprId clause : {transition.point, transition.guard, transition.delay, transition.latest})
      accesses.read(clause);
    accesses.run(transition.action);
  }
  for (bool changed = true; std::exchange(changed, false);)
    for (const auto &[transition, accesses] : transitions)
      for (auto &[state, bits] : live) {
        if (!transition->from.empty() && !llvm::binary_search(transition->from, state))
          continue;
        llvm::BitVector needed = live[transition->targets.empty() ? state : transition->targets[0]];
        needed.reset(accesses.written) |= accesses.exposed;
        changed |= needed.test(bits);
        bits |= needed;
      }
  for (auto &[state, bits] : live)
    bits.flip();
  return live;
}

} // namespace ambit
