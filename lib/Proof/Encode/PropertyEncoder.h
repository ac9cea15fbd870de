// Follows PropertyRunner on formulas, method by method.
#pragma once

#include "Proof/Encode/CodeEncoder.h"
#include "Semantics/Properties/PropertyRunner.h"

namespace ambit {

class PropertyEncoder {
public:
  PropertyEncoder(const PropertyRunner &runner, SymbolicStore &store, CodeEncoder &code)
      : runner(runner), watch(runner.watch), store(store), formulas(store.formulas), code(code) {}

  /// For inputs that come together, or for one output.
  void see(llvm::ArrayRef<SymbolicSignal> signals);
  /// Before anything that happens at the end of that time.
  void elapse(FormulaId milliseconds);

private:
  /// Whether the guard can be evaluated, and has this truth.
  FormulaId comesOut(ExprId guard, bool truth);
  void follow(uint32_t mention);
  void beginObligation();
  void endObligation();
  void violate(int64_t breach);
  FormulaId get(VariableId variable) { return code.variable(variable).front(); }
  void set(VariableId variable, int64_t value) { code.set(variable, {formulas.number(value)}); }

  const PropertyRunner &runner;
  const std::optional<PropertyWatch> &watch;
  SymbolicStore &store;
  Formulas &formulas;
  CodeEncoder &code;
};

} // namespace ambit
