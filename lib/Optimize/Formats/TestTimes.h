// Finds the time of a test, whose name a coverage tool and a JUnit report each spell their own way.
#pragma once

#include "Optimize/Matrix.h"

#include <llvm/ADT/StringMap.h>

namespace ambit {

class TestTimes {
public:
  /// A <testcase>.
  void add(llvm::StringRef className, llvm::StringRef name, Cost time);
  /// By the name in a matrix. 0 if there is none.
  Cost find(llvm::StringRef test) const;

private:
  llvm::StringMap<Cost> byName;
  /// Of the JUnit Platform, as `p.Outer$Inner.method[2]`: the tools disagree on parameter types. A
  /// class or method has the sum of what it holds.
  llvm::StringMap<Cost> byPlatformName;
};

} // namespace ambit
