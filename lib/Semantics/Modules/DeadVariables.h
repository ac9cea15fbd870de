// Finds the variables, and the parts of them, whose values cannot matter any more.
#pragma once

#include "Semantics/Modules/BodyLayout.h"

#include <llvm/ADT/BitVector.h>

namespace ambit {

/// For each state that an instance can rest in, the bits that every run writes before it reads
/// them.
std::map<StateId, llvm::BitVector> findDeadBits(const Model &model, const Layout &layout,
                                                const BodyLayout &variables, BodyId body);

} // namespace ambit
