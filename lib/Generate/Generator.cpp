#include "Generate/Generator.h"

#include "Coverage/MutantRequirements.h"
#include "Generate/SuiteMeter.h"
#include "Generate/SuitePlan.h"
#include "Search/Guided/NoveltyWalk.h"
#include "Search/Guided/ValueChooser.h"
#include "Search/Mutants/Slips.h"
#include "Support/Warnings.h"

namespace ambit {
namespace {

using Part = Objective::Part;

/// Of the time limit, where the search for monitors is not the last.
constexpr double ShareForTransitions = 0.15, ShareForMonitors = 0.25, ShareForSlips = 0.5,
                 ShareForWalks = 0.15;

class Generator {
public:
  Generator(Objective &objective, std::vector<Run> kept, const GeneratorOptions &options)
      : runs(std::move(kept)), objective(objective), graph(objective.graph()), options(options) {}

  void addPaths(Part &part) {
    llvm::BitVector open(part.requirements->size(), true);
    for (const std::vector<uint64_t> &met : objective.metBy(part, runs))
      for (uint64_t index : met)
        open.reset(index);
    uint64_t maxLength = objective.options().maxLength.value_or(UINT64_MAX);
    std::vector<Path> paths;
    SuiteMeter meter(graph.budget(), graph.arcs().size());
    part.requirements->forEachWitness(
        [&](uint64_t index) { return open[index] && meter.stopReason() == StopReason::None; },
        [&](uint64_t, const Path &path) {
          if (path.empty() || path.size() - 1 > maxLength)
            return;
          paths.push_back(path);
          meter.admit(paths, path.size());
        });
    // A limit may have ended the witnesses before the meter saw it.
    if (!part.requirements->isFullyCounted())
      meter.admit(paths, 0);
    noteStop(meter.stopReason(), meter.stopReason() != StopReason::None);
    if (options.strategy == GeneratorStrategy::Tour && part.requirements->witnessesMayBeJoined())
      paths = joined(std::move(paths), maxLength);
    std::vector<Run> added;
    added.reserve(paths.size());
    for (const Path &path : paths)
      added.push_back(graph.runOf(path));
    // Other values along the same arcs are the same paths, unless the criterion names its values.
    if (auto varied = chooseValuesOnSameArcs(graph, added);
        varied && objective.metBy(part, *varied) == objective.metBy(part, added))
      added = std::move(*varied);
    std::ranges::move(added, std::back_inserter(runs));
  }

  /// A search that has only a `share` of the time limit must be followed by one for the same parts
  /// that has none.
  void addGoals(llvm::ArrayRef<Part *> parts, std::optional<double> share) {
    llvm::BitVector unmet = objective.unmetBy(parts, runs);
    if (unmet.none() && !parts.front()->feasible.empty())
      return;
    SearchScope scope = objective.scopeFor(parts, runs);
    scope.allowance = share ? objective.shareOfWork(*share) : EndlessWork;
    std::unique_ptr<Portfolio> search =
        objective.settle(parts, unmet, Portfolio::Use::Testing, scope);
    bool isAlone =
        runs.empty() && parts.size() == objective.parts().size() && !objective.isThorough();
    PlannedSuite plan = planSuite(*search, options);
    noteStop(plan.stop, plan.isCut);
    if (auto varied = chooseValues(graph, search->goals, search->ledger.reached(), plan.runs))
      plan.runs = std::move(*varied);
    std::ranges::move(plan.runs, std::back_inserter(runs));
    if (isAlone && !isCut && options.strategy == GeneratorStrategy::Tour)
      lowerBound = plan.lowerBound;
  }

  void addMutants(Part &part) {
    Seeds &seeds = objective.seeds();
    if (objective.isThorough() && !runs.empty())
      seeds.setTours(trialsOf(graph.system(), runs, seeds.options.seesStates));
    addKillingRuns(seeds, addressesOf(part.requirements->asMutants()->mutants),
                   objective.settleMutants(part, runs), killingOptionsFor(objective, options),
                   graph.system(), runs);
    noteStop(graph.budget().check(), graph.budget().exhausted());
  }

  /// What `thorough` has beyond its criteria.
  void strengthen() {
    llvm::ArrayRef<Mutant> timerFaults;
    for (Part &part : objective.parts())
      if (const MutantRequirements *own = part.requirements->asMutants())
        timerFaults = own->mutants;
    addRunsAgainstSlips(objective.seeds(), timerFaults, objective.shareOfWork(ShareForSlips),
                        killingOptionsFor(objective, options), graph.system(), runs);
    uint64_t steps = totalLength(runs);
    addNoveltyWalks(graph.system(),
                    {std::min(2 * steps, roomInSuite(steps)),
                     objective.options().maxLength.value_or(UINT64_MAX),
                     objective.shareOfWork(ShareForWalks)},
                    options.seed, graph.budget(), runs);
    noteStop(graph.budget().check(), /*hasCut=*/false);
  }

  std::vector<Run> runs;
  std::optional<double> lowerBound;
  StopReason stop = StopReason::None;
  /// Whether tests were left out because the suite would be too long.
  bool isCut = false;

private:
  void noteStop(StopReason reason, bool hasCut) {
    if (reason != StopReason::None)
      stop = reason;
    isCut |= hasCut;
  }

  /// A path that comes back to the start can lead straight into the next, and save a reset.
  std::vector<Path> joined(std::vector<Path> paths, uint64_t maxLength) const {
    if (objective.options().purpose)
      return paths;
    std::stable_partition(paths.begin(), paths.end(), [](const Path &path) {
      return path.back().target == path.front().target;
    });
    std::vector<Path> result;
    for (Path &path : paths)
      if (!result.empty() && result.back().back().target == path.front().target &&
          result.back().size() + path.size() - 2 <= maxLength)
        llvm::append_range(result.back(), llvm::drop_begin(path));
      else
        result.push_back(std::move(path));
    return result;
  }

  Objective &objective;
  Graph &graph;
  const GeneratorOptions &options;
};

bool isTooLarge(const Part &part) {
  return part.requirements->arePaths() &&
         (!part.requirements->isFullyCounted() || part.requirements->size() > MaxWitnesses);
}

std::string describeSize(const Part &part) {
  if (part.requirements->size() <= MaxWitnesses)
    return fmt::format("the requirements of {} cannot be counted within the search limits",
                       part.criterion->name);
  return fmt::format("{} has {}{} requirements, and Ambit makes tests for at most {} paths",
                     part.criterion->name, part.requirements->isFullyCounted() ? "" : "more than ",
                     part.requirements->size(), MaxWitnesses);
}

struct Stage {
  /// Without any, it strengthens the suite.
  std::vector<Part *> parts;
  /// Of the time limit, if a later stage goes on with the same parts.
  std::optional<double> share;
};

/// Paths first, since their tests are fixed; then all monitors in one tour; then mutants, many of
/// which those tests kill. Proofs add no tests, so they get the time that is left after that.
std::vector<Stage> planStages(Objective &objective) {
  std::vector<Stage> stages, killing;
  std::vector<Part *> together;
  for (Part &part : objective.parts())
    if (part.requirements->asMutants())
      killing.push_back({{&part}});
    else if (objective.isIncremental() || part.requirements->arePaths())
      stages.push_back({{&part}});
    else
      together.push_back(&part);
  if (objective.isThorough() && !objective.options().purpose)
    killing.emplace_back();
  // A search for much else may stray where the last transitions are out of reach.
  auto addMonitors = [&](std::optional<double> forTransitions, std::optional<double> forAll) {
    for (Part *part : together)
      if (objective.isThorough() && part->criterion->name == "all-transitions")
        stages.push_back({{part}, forTransitions});
    if (!together.empty())
      stages.push_back({together, forAll});
  };
  if (!killing.empty())
    addMonitors(ShareForTransitions, ShareForMonitors);
  llvm::append_range(stages, killing);
  addMonitors({}, {});
  return stages;
}

} // namespace

KillingOptions killingOptionsFor(const Objective &objective, const GeneratorOptions &options) {
  return {options.strategy == GeneratorStrategy::Tour, options.resetCost,
          objective.options().maxLength.value_or(UINT64_MAX)};
}

std::optional<Generated> generate(Objective &objective, std::vector<Run> kept,
                                  const GeneratorOptions &options, Diagnostics &diags) {
  Location model = objective.graph().model().location;
  if (const Part *large = llvm::find_if(objective.parts(), isTooLarge);
      large != objective.parts().end()) {
    if (!objective.isIncremental()) {
      diags.report(diag::TooManyRequirements, model, "{}; try {}", describeSize(*large),
                   large->criterion->cheaper);
      return std::nullopt;
    }
    diags.report(diag::LimitReached, model, "the strategy ends here: {}", describeSize(*large));
    objective.dropPartsFrom(large);
  }

  Generator generator(objective, std::move(kept), options);
  std::map<const Part *, std::pair<uint64_t, uint64_t>> sizeAfter;
  for (const auto &[parts, share] : planStages(objective)) {
    if (parts.empty())
      generator.strengthen();
    else if (parts.front()->requirements->asMonitor())
      generator.addGoals(parts, share);
    else if (parts.front()->requirements->asMutants())
      generator.addMutants(*parts.front());
    else
      generator.addPaths(*parts.front());
    uint64_t steps = totalLength(generator.runs);
    for (const Part *part : parts)
      sizeAfter.try_emplace(part, generator.runs.size(), steps);
  }

  Summary summary = summarise(objective, scoreAll(objective, generator.runs), diags.sources);
  summary.resetCost = options.resetCost;
  summary.lowerBound = generator.lowerBound;
  summary.couldMergeWaits = summary.lowerBound && objective.graph().isComplete() &&
                            objective.graph().hasSuccessiveWaits();
  for (auto [stage, part] : llvm::zip(summary.stages, objective.parts()))
    std::tie(stage.tests, stage.steps) = sizeAfter[&part];
  auto addOnce = [&](const std::string &reason) {
    if (!reason.empty() && !llvm::is_contained(summary.limits, reason))
      summary.limits.push_back(reason);
  };
  addOnce(objective.graph().budget().explain(generator.stop));
  if (summary.total().missed() != 0 && !generator.isCut && objective.options().maxLength)
    addOnce(NeedsLongerTests);
  if (objective.options().purpose && generator.runs.empty())
    diags.report(diag::EmptyPurpose, objective.options().purpose->location,
                 "no test realises this purpose");
  return Generated{std::move(generator.runs), std::move(summary)};
}

} // namespace ambit
