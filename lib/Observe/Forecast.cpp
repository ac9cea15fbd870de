#include "Observe/Forecast.h"

namespace ambit {

FactList decisionsOf(Facts step) {
  FactList decisions;
  int64_t path = 0;
  for (const Fact &fact : step)
    if (fact.kind == FactKind::Acting)
      path = fact.id;
    else if (fact.kind == FactKind::Fired || fact.kind == FactKind::Raised)
      decisions.push_back({fact.kind, fact.id, path});
  std::ranges::stable_sort(decisions, {}, &Fact::value);
  return decisions;
}

llvm::SmallVector<VariableId, 4> Forecast::sensorsRead() const {
  llvm::SmallVector<VariableId, 4> sensors;
  auto addSensorsOf = [&](Facts step) {
    for (const Fact &sensor : factsOf(stimulusOf(step), FactKind::Sensor))
      if (!llvm::is_contained(sensors, sensor.variable()))
        sensors.push_back(sensor.variable());
  };
  for (const Response &response : responses)
    for (const RunStep &step : response.steps)
      addSensorsOf(step.facts);
  for (const Failure &failure : failures)
    addSensorsOf(failure.facts);
  llvm::sort(sensors);
  return sensors;
}

void Forecast::add(Forecast other) {
  std::ranges::move(other.responses, std::back_inserter(responses));
  failures.append(other.failures);
  isPartial |= other.isPartial;
  isInferred |= other.isInferred;
  hasOpenReplies |= other.hasOpenReplies;
  isApproximate |= other.isApproximate;
}

bool Forecast::isRedundant(const Response &response,
                           llvm::ArrayRef<const Response *> rivals) const {
  // Each is compared with each.
  constexpr size_t MaxRivals = 1024;
  return system && rivals.size() <= MaxRivals && llvm::any_of(rivals, [&](const Response *rival) {
           return rival != &response && rival->targets().includes(*system, response.targets()) &&
                  (rival < &response || !response.targets().includes(*system, rival->targets()));
         });
}

bool Forecast::discardUnlessAll(llvm::function_ref<bool(const Response &)> isRefuted) {
  auto *first = llvm::find_if_not(responses, isRefuted);
  if (first == responses.end())
    return false;
  responses.erase(std::remove_if(first + 1, responses.end(), isRefuted), responses.end());
  responses.erase(responses.begin(), first);
  return true;
}

llvm::SmallVector<size_t, 4> Forecast::choices() const {
  llvm::SmallVector<size_t, 4> positions;
  std::vector<FactList> decisions(responses.size());
  std::set<std::pair<FactList, PackedConfig>> seen;
  bool hasInstances = false;
  for (auto [position, response] : llvm::enumerate(responses)) {
    for (const RunStep &step : response.steps) {
      llvm::append_range(decisions[position], decisionsOf(step.facts));
      hasInstances |= hasFact(step.facts, FactKind::Acting);
    }
    if (response.origin == 0 && seen.emplace(decisions[position], response.target()).second)
      positions.push_back(position);
  }
  // The order in which interleavings are found depends on the probes.
  if (hasInstances)
    llvm::stable_sort(positions, [&](size_t a, size_t b) { return decisions[a] < decisions[b]; });
  return positions;
}

void Forecast::preferBranches(llvm::ArrayRef<int64_t> branches) {
  const Response &first = responses.front();
  auto *found = llvm::find_if(responses, [&](const Response &each) {
    Facts step = each.steps.back().facts;
    return each.origin == first.origin && each.target() == first.target() &&
           decisionsOf(step) == decisionsOf(first.steps.back().facts) &&
           llvm::equal(branchesOf(step), branches);
  });
  if (found != responses.end())
    moveToFront(found - responses.begin());
}

void Forecast::prefer(const Turn &plan) {
  if (responses.size() < 2)
    return;
  auto merit = [&](const Response &response) {
    size_t planned = llvm::count_if(response.steps, [&](const RunStep &step) {
      return llvm::any_of(plan.steps,
                          [&](Facts each) { return withoutVariantMark(each) == step.facts; });
    });
    return std::pair(planned, response.target() == plan.target);
  };
  llvm::stable_sort(responses, [&](auto &a, auto &b) { return merit(a) > merit(b); });
}

} // namespace ambit
