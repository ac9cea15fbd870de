// Writing a selection, for people and for test runners.
#pragma once

#include "Optimize/Method.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace ambit {

class Diagnostics;
struct Impact;

struct SelectionReport {
  const Matrix &matrix;
  const Method &method;
  const Selection &selection;
  /// For what a format cannot say.
  Diagnostics &diags;
  /// Name the kept tests that replace each dropped one.
  bool explain = false;
  /// If the tests were chosen for a change.
  const Impact *impact = nullptr;
};

struct ResultFormat {
  std::string_view name;
  std::string_view extension;
  void (*write)(llvm::raw_ostream &, const SelectionReport &);
};

/// The first is the default.
llvm::ArrayRef<ResultFormat> resultFormats();

/// Names the requirements that no test of the matrix covers.
void warnOfUncovered(Diagnostics &diags, const Matrix &matrix);

/// Says so if no test is chosen, and what a runner makes of that in this format.
void warnIfEmpty(const SelectionReport &report, std::string_view format);

/// What was kept and lost, without the list of tests.
void writeSelectionSummary(llvm::raw_ostream &out, const SelectionReport &report);

/// The first few of `names[items]`, and how many more there are.
std::string sampleOf(llvm::ArrayRef<std::string> names, llvm::ArrayRef<uint32_t> items);

} // namespace ambit
