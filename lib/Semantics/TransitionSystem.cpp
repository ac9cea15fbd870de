#include "Semantics/TransitionSystem.h"

#include "Semantics/LtsSystem.h"
#include "Semantics/Modules/ModuleSystem.h"
#include "Semantics/Statechart/ChartSystem.h"

namespace ambit {

std::string_view explain(Gap gap) {
  switch (gap) {
  case Gap::WideValues:
    return "an argument, sensor or choice with too many values is stored, so only some values were "
           "tried; narrow its range";
  case Gap::HardConstraint: return "the solver could not decide a guard; simplify its arithmetic";
  case Gap::TooManyOutcomes:
    return "a configuration has too many steps to list; reduce its simultaneous inputs, choices or "
           "stored arguments";
  case Gap::TimeOrders:
    return "timers overlap, and only some orders of their deadlines were tried; --time-step 1 "
           "tries them all";
  case Gap::LargeTester:
    return "the modules that play the tester have too many states; lower --queue-bound, or choose "
           "more modules";
  case Gap::LongCondition: return "an invariant or a predicate takes too long to evaluate";
  }
  return {};
}

std::unique_ptr<TransitionSystem> makeSystem(const Model &model, SystemOptions options) {
  switch (model.notation) {
  case Notation::Lts: return makeLtsSystem(model, std::move(options));
  case Notation::RunToCompletion:
  case Notation::Synchronous: return makeChartSystem(model, std::move(options));
  case Notation::Modules:
    if (!options.store)
      options.store = makeWorldStore();
    return (model.harness->whole ? makeBorderSystem : makeClosedSystem)(model, std::move(options));
  }
  return nullptr;
}

} // namespace ambit
