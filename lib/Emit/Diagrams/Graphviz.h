// Lays out DOT with the program `dot`. In a process of its own, a layout can be given a time limit.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace ambit {

class Diagnostics;

/// Each from top to bottom or from left to right, whichever fits a screen better. Several become
/// `svg` elements within one, in rows.
llvm::Expected<std::string> layOutAsSvg(llvm::ArrayRef<std::string> graphs);

/// Reports an error, and writes nothing, if that fails.
void writeAsSvg(Diagnostics &diags, llvm::StringRef dot, llvm::raw_ostream &out);

} // namespace ambit
