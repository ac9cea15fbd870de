// Makes a system ready to run.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

namespace ambit {

namespace diag {
inline constexpr DiagnosticKind BadBorder{"bad-border"};
}

struct Choice {
  /// Of an instance, or for all its instances of a module variable, a module or a body.
  std::string name;
  Location location;
};

/// Whether chosen instances are only looked at, or are cut out to be tested.
enum class Purview { Projection, Border };

/// Gives the model its harness and the events of that, and a name to each transition. With a
/// border, it takes out the transitions of the tester. False after an error.
bool addHarness(Diagnostics &diags, Model &model, llvm::ArrayRef<Choice> chosen = {},
                Purview purview = Purview::Border);

} // namespace ambit
