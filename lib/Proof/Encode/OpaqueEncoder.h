// OpaqueNumbering on formulas. It lets a tester send any reference that has been shown, whatever
// its type.
#pragma once

#include "Proof/Encode/SymbolicStore.h"
#include "Semantics/Statechart/OpaqueNumbering.h"

namespace ambit {

class OpaqueEncoder {
public:
  /// The store must have all other parts.
  OpaqueEncoder(SymbolicStore &store, const Layout &layout, const OpaqueNumbering &numbering);

  /// What holds between steps.
  FormulaId isLegal();
  /// Whether each opaque argument has been shown.
  FormulaId areShown(const SymbolicSignal &input);
  /// With its references as variables hold them.
  SymbolicSignal asStored(SymbolicSignal input);
  void renumber();

private:
  void showOutputs();

  SymbolicStore &store;
  Formulas &formulas;
  const Layout &layout;
  std::vector<CellId> held;
  CellId shown;
};

} // namespace ambit
