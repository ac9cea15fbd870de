#include "Search/Growth.h"

#include "IR/Printer.h"
#include "Support/Format.h"

namespace ambit {
namespace {

constexpr size_t MaxCausesShown = 3, LeastValuesShown = 8;

/// The outermost parallel state that a state lies in.
StateId outermostParallel(const Model &model, StateId state) {
  StateId found;
  for (; state; state = model[state].parent)
    found = model[state].kind == StateKind::Parallel ? state : found;
  return found;
}

} // namespace

std::string causesOfGrowth(const TransitionSystem &system, llvm::ArrayRef<Config> samples) {
  const Model &model = system.model();
  Printer printer(model);
  std::map<std::string, std::set<size_t>> values;
  for (Config config : samples) {
    for (const VariableValue &variable : system.inspector().variables(config))
      values["'" + variable.name + "'"].insert(llvm::hash_value(llvm::ArrayRef(variable.scalars)));
    std::map<StateId, size_t> regions;
    for (StateId state : system.inspector().activeStates(config))
      if (StateId parallel = outermostParallel(model, state))
        regions[parallel] = llvm::hash_combine(regions[parallel], state.index);
    for (auto [parallel, states] : regions)
      values[parallel == RootState ? "the states of the instances"
                                   : "the regions of " + printer.text(parallel)]
          .insert(states);
    values["the timers"].insert(system.timing().nextDeadline(config).value_or(0));
    std::vector<std::string> queues = system.modules().queueTexts(config);
    values["the queues"].insert(llvm::hash_value(llvm::ArrayRef(queues)));
  }
  std::vector<std::pair<size_t, std::string>> causes;
  for (const auto &[name, seen] : values)
    if (seen.size() >= LeastValuesShown)
      causes.emplace_back(seen.size(), name);
  llvm::stable_sort(causes, [](const auto &a, const auto &b) { return a.first > b.first; });
  std::vector<std::string> texts;
  for (const auto &[count, name] : llvm::ArrayRef(causes).take_front(MaxCausesShown))
    texts.push_back(fmt::format("{} ({} values or more)", name, count));
  return fmt::format("{}", fmt::join(texts, ", "));
}

} // namespace ambit
