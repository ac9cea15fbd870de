// Splits the text on an arrow, or in a state, into trigger, guard and action.
#pragma once

#include "Import/Uml/Chart.h"

namespace ambit::uml {

/// Whether most of a drawing's labels are several words, and no slash. Among those, a slash that
/// joins two words means "or", as in `buyer/seller cancels`.
bool areProse(llvm::ArrayRef<Snippet> labels);

/// Where the action starts, or npos.
size_t findActionSlash(llvm::StringRef text, bool isProse);

struct LabelContext {
  /// Then a label without brackets is a guard.
  bool leavesChoice = false;
  bool isProse = false;
};

/// Reads `event [guard] / action`.
void applyLabel(const Snippet &label, LabelContext context, Arrow &arrow);

/// Reads the text in a state's box, which is behaviour if it has the form of any. Warns of text
/// that only comes near.
void applyDescription(Diagnostics &diags, const Snippet &text, VertexId state, Chart &chart);

} // namespace ambit::uml
