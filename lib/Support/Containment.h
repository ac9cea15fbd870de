// Keeps a library that calls std::terminate from ending the program.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace ambit {

/// Makes the call on a thread of its own, waits for it, and passes on what it throws. False if it
/// terminated. That thread then sleeps for good, and what it was working on must not be freed.
bool callContained(llvm::function_ref<void()> call);

} // namespace ambit
