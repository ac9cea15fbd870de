// What robustness tests know of one implementation: where a debugger finds its state, and C++ that
// supplies test data.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

#include <map>

namespace ambit {

struct Fixture {
  struct Snippet {
    /// It runs before this input, or any transition with the name of this one.
    EventId input;
    TransitionId transition;
    Location code;
  };

  struct Binding {
    std::string expression;
    /// Absent for a state.
    TypeId type;
  };

  /// By the names that a suite gives them: each basic state or none, and any variables.
  std::map<std::string, Binding> states, variables;
  /// Each may be absent.
  Location global, setUp, tearDown;
  std::vector<Snippet> snippets;
};

std::optional<Fixture> parseFixture(Diagnostics &diags, FileId file, const Model &model);

} // namespace ambit
