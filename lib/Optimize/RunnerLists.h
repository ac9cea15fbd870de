// A selection in the forms that test runners take.
#pragma once

#include "Optimize/Result.h"

namespace ambit {

void writeNames(llvm::raw_ostream &out, const SelectionReport &report);
void writePytestArguments(llvm::raw_ostream &out, const SelectionReport &report);
/// A module for `pytest -p`, which unlike arguments can name any test exactly.
void writePytestPlugin(llvm::raw_ostream &out, const SelectionReport &report);
void writeCTestCustom(llvm::raw_ostream &out, const SelectionReport &report);
void writeGTestFlags(llvm::raw_ostream &out, const SelectionReport &report);

} // namespace ambit
