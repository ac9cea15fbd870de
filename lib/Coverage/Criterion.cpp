#include "Coverage/Criterion.h"

#include "Support/Text.h"

namespace ambit {
namespace {

constexpr Probes GuardProbes{.guards = true};
constexpr Probes ClauseProbes{.guards = true, .clauses = true};
constexpr Probes FlowProbes{.guards = true, .statements = true};
constexpr Probes IgnoredProbes{.ignoredInputs = true};

template <Logic Which, bool UnguardedToo>
MadeRequirements guards(const CoverageSubject &subject) {
  return guardCoverage(subject, Which, UnguardedToo);
}
template <Logic Which>
MadeRequirements pairs(const CoverageSubject &subject) {
  return pairCoverage(subject, Which);
}
template <FlowGoal Which>
MadeRequirements flow(const CoverageSubject &subject) {
  return dataFlow(subject, Which);
}

constexpr auto OnModel = Criterion::Basis::Model;
constexpr auto OnGraph = Criterion::Basis::Graph;

constexpr Criterion Criteria[] = {
    {"all-states", OnModel, allStates},
    {"all-transitions", OnModel, allTransitions, {}, "all-states"},
    {"all-transition-pairs", OnModel, pairs<Logic::Fires>},
    {"all-requirements", OnModel, allTags, {.properties = true}},
    {"all-properties", OnModel, allProperties, {.properties = true}},

    {"all-configurations", OnGraph, allConfigurations},
    {"all-arcs", OnGraph, allArcs},
    {"all-broadcasts", OnGraph, allBroadcasts},
    {"all-history-configurations", OnGraph, allHistoryConfigurations},

    {"all-loop-free-paths", OnGraph, allLoopFreePaths, {}, "all-arcs"},
    {"all-simple-paths", OnGraph, allSimplePaths, {}, "all-loop-free-paths"},
    {"all-one-loop-paths", OnGraph, allOneLoopPaths, {}, "all-simple-paths"},
    {"all-k-configuration-paths", OnGraph, allKConfigurationPaths, {}, "all-one-loop-paths"},
    {"all-k-c0-paths", OnGraph, allKC0Paths, {}, "all-one-loop-paths"},
    {"all-paths", OnGraph, allPaths, {}, "all-one-loop-paths"},
    {"all-scenarios", OnGraph, allScenarios, {}, "all-transition-pairs"},
    {"all-round-trips", OnGraph, allRoundTrips, {}, "all-transition-pairs"},

    {"predicate", OnModel, guards<Logic::Predicate, false>, GuardProbes},
    {"combinatorial", OnModel, guards<Logic::Combinatorial, false>, ClauseProbes, "mcdc"},
    {"mcdc", OnModel, guards<Logic::Mcdc, false>, ClauseProbes},
    {"all-transitions:predicate", OnModel, guards<Logic::Predicate, true>, GuardProbes},
    {"all-transitions:combinatorial", OnModel, guards<Logic::Combinatorial, true>, ClauseProbes},
    {"all-transitions:mcdc", OnModel, guards<Logic::Mcdc, true>, ClauseProbes},
    {"all-transition-pairs:predicate", OnModel, pairs<Logic::Predicate>, GuardProbes},
    {"all-transition-pairs:combinatorial", OnModel, pairs<Logic::Combinatorial>, ClauseProbes},
    {"all-transition-pairs:mcdc", OnModel, pairs<Logic::Mcdc>, ClauseProbes},
    {"boundary-values", OnModel, boundaryValues, {.guards = true, .boundaries = true}},
    {"all-branches", OnModel, allBranches, {.guards = true, .branches = true}},
    {"all-values", OnModel, allValues, {.guards = true, .values = true}},
    {"deadlines", OnModel, deadlines},
    {"complete", OnGraph, completeSuite, IgnoredProbes},
    {"robustness", OnModel, robustness, IgnoredProbes},
    {"all-transition-pairs:robustness", OnModel, pairRobustness, IgnoredProbes, "robustness"},

    {"all-defs", OnModel, flow<FlowGoal::Defs>, FlowProbes},
    {"all-def-use-pairs", OnModel, flow<FlowGoal::DefUsePairs>, FlowProbes},
    {"all-uses", OnModel, flow<FlowGoal::Uses>, FlowProbes},
    {"serial-chains", OnModel, flow<FlowGoal::SerialChains>, FlowProbes, "all-uses"},
    {"parallel-chains", OnModel, flow<FlowGoal::ParallelChains>, FlowProbes, "all-uses"},
};

} // namespace

bool isStrategy(std::string_view name) { return name == "fccs" || name == "fcce"; }

std::vector<std::string> criterionNames() {
  std::vector<std::string> names = namesOf(Criteria);
  names.insert(names.end(), {std::string(ThoroughCriterion), "fccs", "fcce"});
  return names;
}

std::vector<const Criterion *> criteriaNamed(std::string_view name, const Model &model) {
  std::vector<const Criterion *> criteria;
  auto add = [&](std::string_view each) { criteria.push_back(findNamed(Criteria, each)); };
  if (name == ThoroughCriterion) {
    for (const char *part : {"all-transitions", "mcdc", "boundary-values", "all-branches",
                             "all-values", "robustness", "deadlines", "all-properties"})
      add(part);
    return criteria;
  }
  if (!isStrategy(name)) {
    add(name);
    return criteria;
  }
  add("all-configurations");
  if (name == "fccs" && llvm::any_of(model.states, [](const State &s) { return s.isHistory(); }))
    add("all-history-configurations");
  if (name == "fccs" &&
      llvm::any_of(model.events, [](const Event &e) { return e.kind == EventKind::Internal; }))
    add("all-broadcasts");
  for (const char *stage :
       {"all-arcs", "all-loop-free-paths", "all-simple-paths", "all-one-loop-paths",
        "all-k-configuration-paths", "all-k-c0-paths", "all-paths"})
    add(stage);
  return criteria;
}

} // namespace ambit
