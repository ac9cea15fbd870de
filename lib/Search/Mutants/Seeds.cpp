#include "Search/Mutants/Seeds.h"

#include "IR/Opaque.h"
#include "Search/Guided/GuidedEngine.h"
#include "Search/Objective.h"

namespace ambit {
namespace {

constexpr Work WorkForListing = secondsOfWork(0.5), WorkForTours = secondsOfWork(2),
               WorkForExtremes = secondsOfWork(2);
constexpr uint64_t QuickArcs = 300'000, LongestExtreme = 600;

/// Each number that is stored by itself, at its greatest and at its least.
class ExtremeMonitor final : public Monitor {
public:
  explicit ExtremeMonitor(TransitionSystem &system) : system(system) {
    const Model &model = system.model();
    for (VariableId id : model.variables.ids())
      if (const Type &type = model[model[id].type];
          model[id].storage == Storage::State && type.kind == TypeKind::Int)
        for (int64_t bound : {type.low, type.high})
          if (bound != Interval{type.low, type.high}.initial() || model[id].initial)
            levels.push_back({id, 0, bound});
  }

  uint64_t size() const override { return levels.size(); }
  Requirement describe(uint32_t index) const override {
    const Variable &variable = system.model()[levels[index].variable];
    return {fmt::format("{} at {}", variable.name, levels[index].value), variable.location};
  }
  Memory observe(Memory, const Move &move, Met &met) override {
    for (const ScalarReader::Scalar &scalar : reader.read(system, move.target)) {
      Aim::Level level{scalar.variable, scalar.index, scalar.value};
      if (auto found = llvm::lower_bound(levels, level); found != levels.end() && *found == level)
        met.push_back(found - levels.begin());
    }
    return 0;
  }
  Reads reads() const override { return Reads::Target; }
  void addAims(uint32_t index, std::vector<Aim> &aims) const override {
    aims.push_back({.level = levels[index]});
  }

private:
  TransitionSystem &system;
  ScalarReader reader;
  /// Sorted.
  std::vector<Aim::Level> levels;
};

/// No more than this part of the time limit goes on one kind of seed.
Work shareOf(const Budget &budget, Work most) {
  return std::min(most, secondsOfWork(budget.limits().seconds / 8));
}

llvm::BitVector reachAll(GuidedEngine &engine, const Goals &goals, Work allowance) {
  Ledger ledger(llvm::BitVector(goals.size(), true), /*seeksFailures=*/false);
  engine.solve(ledger, allowance);
  return ledger.reached();
}

} // namespace

Seeds::Listing Seeds::listing() {
  if (foundListing)
    return *foundListing;
  // Such a model is its own graph.
  if (allowsPassiveSteps(model))
    return *(foundListing = Listing::Quick);
  std::unique_ptr<TransitionSystem> system = makeSystem(model, forProducts(options.system));
  system->workLimit = WorkForListing;
  Graph graph(*system, *options.system.budget);
  graph.explore(UINT64_MAX, QuickArcs);
  if (llvm::any_of(system->gaps(), [](Gap gap) { return gap != Gap::TimeOrders; }) ||
      (hasOpaqueTypes(model) && !graph.isComplete()) || graph.expandedCount() < 2 * graph.canGrow())
    return *(foundListing = Listing::Hopeless);
  return *(foundListing = graph.canGrow() ? Listing::Slow : Listing::Quick);
}

llvm::ArrayRef<Trial> Seeds::tours() {
  if (foundTours)
    return *foundTours;
  const Budget &budget = *options.system.budget;
  Diagnostics unheard;
  std::unique_ptr<Objective> objective =
      Objective::create(model, {std::string(ThoroughCriterion)}, {.isOnline = true},
                        forProducts(options.system), budget, unheard);
  Goals goals(monitorsOf(objective->monitorParts()), objective->graph(), objective->options());
  GuidedEngine engine(objective->graph(), goals, /*seed=*/1, /*makesSuite=*/true);
  std::vector<Run> runs = engine.witnesses(reachAll(engine, goals, shareOf(budget, WorkForTours)));
  return foundTours.emplace(trialsOf(objective->system(), runs, options.seesStates));
}

llvm::ArrayRef<Trial> Seeds::extremes() {
  if (foundExtremes)
    return *foundExtremes;
  const Budget &budget = *options.system.budget;
  Diagnostics unheard;
  // The transitions lead to where the numbers change.
  std::unique_ptr<Objective> objective =
      Objective::create(model, {"all-transitions"}, {.maxLength = LongestExtreme},
                        forProducts(options.system), budget, unheard);
  ExtremeMonitor monitor(objective->system());
  Goals goals({&monitor, objective->parts().front().requirements->asMonitor()}, objective->graph(),
              objective->options());
  GuidedEngine engine(objective->graph(), goals, /*seed=*/1, /*makesSuite=*/true);
  llvm::BitVector reached =
      reachAll(engine, goals, monitor.size() == 0 ? 0 : shareOf(budget, WorkForExtremes));
  std::vector<Run> runs;
  for (uint32_t goal = 0; goal < monitor.size(); ++goal)
    if (reached[goal])
      runs.push_back(engine.witnesses(llvm::BitVector(goals.size()).set(goal)).front());
  return foundExtremes.emplace(trialsOf(objective->system(), runs, options.seesStates));
}

} // namespace ambit
