// Works out the responses to a stimulus where they depend on values that the tester does not know:
// wide choices, sensors that a log leaves out, and what earlier steps have stored of those.
#pragma once

#include "Observe/Forecast.h"
#include "Semantics/Symbolic/CaseSplitter.h"

namespace ambit {

class ValueInference {
public:
  explicit ValueInference(const TransitionSystem &system);

  struct Question {
    /// Absent for the reset.
    std::optional<ConfigSet> source;
    /// Its Picked facts are only the first values to try.
    Facts stimulus;
    bool hidesSensors = false;
    /// Without it, an argument that depends on what is not known is Unchecked in the replies.
    ReplyMatcher seen;
    /// A stored value that no range describes is listed if it has no more values than this.
    uint64_t mostListed;
  };
  /// Adds the outcomes of the step, as far as the trace's values go, to an empty forecast.
  using Stepper = llvm::function_ref<void(const PackedConfig *, Trace &, Forecast &)>;

  void addResponses(const Question &question, Stepper step, Forecast &forecast);

private:
  bool explains(const Question &question, Trace &trace, Response &response, Forecast &forecast);
  void leaveOpen(const Question &question, Trace &trace, Response &response, Forecast &forecast);
  /// Whether the path so far leaves it one value.
  bool isFixed(Trace &trace, Traced traced);

  bool hasWindows;
  std::set<Gap> gaps;
  CaseSplitter splitter;
};

} // namespace ambit
