#include "Search/Objective.h"

#include "Coverage/MutantRequirements.h"
#include "Support/Watchdog.h"

namespace ambit {
namespace {

void include(Probes &probes, const Probes &more) {
  for (bool Probes::*probe :
       {&Probes::exits, &Probes::guards, &Probes::clauses, &Probes::boundaries, &Probes::hiding,
        &Probes::statements, &Probes::branches, &Probes::values, &Probes::ignoredInputs,
        &Probes::properties})
    probes.*probe |= more.*probe;
}

/// With nodes and arcs only if `inGraph`.
Walk walkOf(const Run &run, const Graph &graph, ArcFinder &arcs, bool inGraph) {
  Walk walk;
  walk.reserve(run.size());
  for (size_t step = 0; step < run.size(); ++step) {
    Move move{.facts = run.facts(step), .target = run.target(step), .isStart = step == 0};
    if (inGraph)
      move.node = graph.find(move.target);
    if (inGraph && step > 0)
      move.arc = arcs.find(walk.back().node, move.facts, move.node);
    walk.push_back(move);
  }
  return walk;
}

} // namespace

Objective::Objective(const Model &model, CriterionOptions options, SystemOptions systemOptions,
                     const Budget &budget)
    : settings(std::move(options)), printer(model),
      source(makeSystem(model, std::move(systemOptions))), explored(*source, budget),
      judgeOptions{source->options(), seesStatesByDefault(model)},
      mutantSeeds(model, judgeOptions) {
  judgeOptions.system.budget = &budget;
}

std::unique_ptr<Objective> Objective::create(const Model &model, llvm::ArrayRef<std::string> names,
                                             CriterionOptions options, SystemOptions systemOptions,
                                             const Budget &budget, Diagnostics &diags,
                                             SearchOptions search) {
  std::vector<const Criterion *> criteria;
  for (const std::string &name : names)
    for (const Criterion *criterion : criteriaNamed(name, model))
      if (!llvm::is_contained(criteria, criterion)) {
        criteria.push_back(criterion);
        include(systemOptions.probes, criterion->probes);
      }
  // A property counts an input even where it is ignored.
  systemOptions.probes.properties &= !model.properties.empty();
  systemOptions.probes.ignoredInputs |= systemOptions.probes.properties;
  std::unique_ptr<Objective> self(
      new Objective(model, std::move(options), std::move(systemOptions), budget));
  self->searchOptions = search;
  self->incremental = llvm::any_of(names, isStrategy);
  self->thorough = llvm::is_contained(names, ThoroughCriterion);
  std::vector<std::pair<const Criterion *, std::string>> refusals;
  for (const Criterion *criterion : criteria) {
    if (criterion->basis == Criterion::Basis::Graph && !self->view) {
      exploreForViewing(self->explored);
      self->view.emplace(self->explored, self->settings.components);
    }
    std::optional<Phase> listing;
    if (criterion->basis == Criterion::Basis::Model)
      listing.emplace(Phase::Kind::Preparing, "listing the requirements");
    bool isOptional = !llvm::is_contained(names, criterion->name);
    Diagnostics unheard;
    std::string refusal;
    MadeRequirements requirements =
        criterion->make({model, self->printer, *self->source, self->view ? &*self->view : nullptr,
                         self->settings, isOptional ? unheard : diags, refusal});
    if (requirements && self->settings.isOnline && !requirements->asMonitor())
      refusals.emplace_back(
          criterion,
          fmt::format("{} asks for whole paths; generate a suite, and give it to --suite",
                      criterion->name));
    else if (requirements)
      self->allParts.push_back({criterion, std::move(requirements)});
    else if (!isOptional && refusal.empty())
      return nullptr;
    else if (!isOptional)
      refusals.emplace_back(criterion, refusal);
  }
  bool hasOthers = !self->allParts.empty() || self->settings.isSupplemented;
  for (const auto &[criterion, why] : refusals)
    if (hasOthers)
      diags.report(diag::SkippedCriterion, model.location, "{} is skipped: {}", criterion->name,
                   why);
    else
      diags.report(diag::Inapplicable, model.location, "{}", why);
  return hasOthers || refusals.empty() ? std::move(self) : nullptr;
}

std::vector<Walk> Objective::walksOf(const Part &part, llvm::ArrayRef<Run> runs) {
  ArcFinder arcs(explored);
  std::vector<Walk> walks;
  for (const Run &run : runs)
    walks.push_back(walkOf(run, explored, arcs, part.criterion->basis == Criterion::Basis::Graph));
  return walks;
}

std::vector<std::vector<uint64_t>> Objective::metBy(Part &part, llvm::ArrayRef<Run> runs) {
  return part.requirements->metBy(walksOf(part, runs));
}

std::vector<Objective::Part *> Objective::monitorParts() {
  std::vector<Part *> found;
  for (Part &part : allParts)
    if (part.requirements->asMonitor())
      found.push_back(&part);
  return found;
}

std::vector<Monitor *> monitorsOf(llvm::ArrayRef<Objective::Part *> parts) {
  std::vector<Monitor *> monitors;
  for (Objective::Part *part : parts)
    monitors.push_back(part->requirements->asMonitor());
  return monitors;
}

llvm::BitVector Objective::unmetBy(llvm::ArrayRef<Part *> parts, llvm::ArrayRef<Run> runs) {
  llvm::BitVector unmet;
  for (Part *part : parts) {
    size_t offset = unmet.size();
    unmet.resize(offset + part->requirements->size(), true);
    for (const std::vector<uint64_t> &met : metBy(*part, runs))
      for (uint64_t index : met)
        unmet.reset(offset + index);
    for (uint32_t index : part->infeasible.set_bits())
      unmet.reset(offset + index);
  }
  return unmet;
}

SearchScope Objective::scopeFor(llvm::ArrayRef<Part *> parts, llvm::ArrayRef<Run> runs) const {
  // The bound of a total may be 100,000 steps away, and would then be most of a thorough suite.
  constexpr uint32_t LongestDetour = 400;
  return {.knownRuns = runs,
          .longestDetour =
              thorough && parts.size() > 1 ? std::optional(LongestDetour) : std::nullopt};
}

std::unique_ptr<Portfolio> Objective::settle(llvm::ArrayRef<Part *> parts,
                                             const llvm::BitVector &wanted, Portfolio::Use use,
                                             const SearchScope &scope) {
  auto search = std::make_unique<Portfolio>(explored, monitorsOf(parts), settings, wanted,
                                            searchOptions, use);
  search->scope = scope;
  search->solve(nullptr, scope.allowance);
  search->scope.knownRuns = {};
  // A search that has only had its allowance is followed by one that goes on to the end.
  if (scope.allowance == EndlessWork || explored.budget().exhausted()) {
    for (std::string &limit : search->limits())
      searchLimits.insert(std::move(limit));
    if (scope.longestDetour && !search->ledger.isSettled())
      searchLimits.insert(fmt::format("{} takes at most {} steps for one requirement, unless that "
                                      "is a transition; its criteria alone go further",
                                      ThoroughCriterion, *scope.longestDetour));
  }
  const Ledger &ledger = search->ledger;
  llvm::append_range(foundFaults, ledger.faults);
  uint32_t goal = 0;
  for (Part *part : parts) {
    part->feasible.resize(part->requirements->size());
    part->infeasible.resize(part->requirements->size());
    for (uint32_t index = 0; index < part->feasible.size(); ++index, ++goal) {
      if (part->infeasible[index])
        continue;
      part->feasible[index] = !wanted[goal] || ledger.reached()[goal];
      part->infeasible[index] = ledger.infeasible()[goal];
      part->reasons.erase(index);
      if (searchOptions.explains && !part->feasible[index] && part->reasons.size() < MaxExplained)
        part->reasons[index] = search->explain(goal);
    }
  }
  return search;
}

std::vector<Judgement> Objective::settleMutants(Part &part, llvm::ArrayRef<Run> runs) {
  std::vector<const Mutant *> mutants = addressesOf(part.requirements->asMutants()->mutants);
  std::vector<Judgement> judgements(mutants.size());
  for (const std::vector<uint64_t> &met : metBy(part, runs))
    for (uint64_t index : met)
      judgements[index] = {Fate::Killed, /*isFinal=*/true};
  // Time is left for the tests that kill them.
  StopReason stop = judgeMutants(mutantSeeds, {.mutants = mutants,
                                               .judgements = judgements,
                                               .shareOfTime = allParts.size() > 1 ? 0.25 : 0.8,
                                               .isPatient = !thorough});
  for (auto [index, judgement] : llvm::enumerate(judgements)) {
    part.feasible.push_back(judgement.fate == Fate::Killed);
    part.infeasible.push_back(judgement.fate == Fate::Equivalent ||
                              judgement.fate == Fate::Narrowed);
    if (searchOptions.explains && judgement.fate != Fate::Killed &&
        part.reasons.size() < MaxExplained)
      part.reasons[index] = part.infeasible.back() ? "no reply would show the difference"
                                                   : "no reply that was tried shows the difference";
    if (judgement.fate == Fate::Undecided)
      searchLimits.insert(stop != StopReason::None
                              ? explored.budget().explain(stop)
                              : fmt::format("no test was found for some of {}, and no proof that "
                                            "there is none",
                                            part.criterion->name));
  }
  return judgements;
}

bool Objective::isFullyListed() const {
  // Orders of deadlines that were not tried are no part of the graph that criteria refer to.
  bool hasWholeGraph = !view || explored.isComplete() || explored.lacksOnlyTimeOrders();
  return hasWholeGraph && llvm::all_of(allParts, [](const Part &part) {
           return part.requirements->isFullyCounted();
         });
}

std::vector<std::string> Objective::limits() const {
  std::vector<std::string> reasons = explored.limitations();
  std::set<std::string> others = searchLimits;
  for (const Part &part : allParts)
    if (!part.requirements->isFullyCounted()) {
      StopReason stop = explored.budget().check();
      others.insert(stop == StopReason::None
                        ? fmt::format("{} has too many requirements to count", part.criterion->name)
                        : explored.budget().explain(stop));
    }
  for (const std::string &reason : others)
    if (!llvm::is_contained(reasons, reason))
      reasons.push_back(reason);
  return reasons;
}

} // namespace ambit
