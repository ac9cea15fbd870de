#include "Semantics/TransitionSystem.h"

#include "Semantics/LtsSystem.h"
#include "Semantics/Modules/ModuleSystem.h"
#include "Semantics/Statechart/ChartSystem.h"

#include <llvm/ADT/StringExtras.h>

namespace ambit {
namespace {

bool isAmong(const Model &model, StateId state, llvm::ArrayRef<StateId> components) {
  return llvm::any_of(components, [&](StateId component) {
    return state == component || isInside(model, state, component);
  });
}

} // namespace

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

std::vector<std::string> TransitionSystem::stateNames(Config config) const {
  if (qualifiedNames.empty())
    qualifiedNames = qualifiedStateNames(source);
  std::vector<std::string> names;
  for (StateId state : activeStates(config))
    names.push_back(qualifiedNames[state]);
  return names;
}

std::vector<VariableValue> TransitionSystem::variables(Config) const { return {}; }

std::optional<int64_t> TransitionSystem::nextDeadline(Config) const { return std::nullopt; }

std::string TransitionSystem::projection(Config config, llvm::ArrayRef<StateId> components) const {
  std::vector<std::string> kept;
  for (auto [state, name] : llvm::zip(activeStates(config), stateNames(config)))
    if (isAmong(source, state, components))
      kept.push_back(name);
  return llvm::join(kept, ", ");
}

FactList TransitionSystem::projection(Facts step, llvm::ArrayRef<StateId> components) const {
  FactList kept;
  for (const Fact &fired : factsOf(step, FactKind::Fired))
    if (isAmong(source, source[fired.transition()].source, components))
      kept.push_back(fired);
  return kept;
}

LabelId TransitionSystem::adopt(const TransitionSystem &twin, LabelId label) {
  const Fault *fault = twin.table.fault(label);
  if (!fault)
    return table.intern(twin.table[label]);
  FactList facts(twin.table[label]);
  facts.back() = table.describe(*fault);
  return table.intern(facts);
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
