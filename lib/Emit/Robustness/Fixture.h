// What robustness tests know of one implementation: where a debugger finds its state, and C++ that
// supplies test data.
#pragma once

#include "IR/Model.h"
#include "Support/Diagnostics.h"

#include <map>

namespace ambit {

struct Fixture {
  struct Snippet {
    /// It runs before this input or this transition.
    EventId input;
    TransitionId transition;
    Location code;
  };

  /// C++ expressions: for each basic state or for none, and for any variables.
  std::map<StateId, std::string> states;
  std::map<VariableId, std::string> variables;
  /// Each may be absent.
  Location global, setUp, tearDown;
  std::vector<Snippet> snippets;
};

std::optional<Fixture> parseFixture(Diagnostics &diags, FileId file, const Model &model);

} // namespace ambit
