#include "Emit/Robustness/Probes.h"

#include "Emit/Robustness/RobustSuite.h"
#include "Observe/Turn.h"
#include "Suite/TestBuilder.h"

namespace ambit {
namespace {

using Role = ProbedSuite::Role;

Role roleOf(Facts step) {
  auto inputs = factsOf(step, FactKind::Input);
  if (!hasFact(step, FactKind::Ignored) || !llvm::hasSingleElement(inputs))
    return Role::Step;
  return hasFact(step, FactKind::Guard) ? Role::BlockedCall : Role::UndefinedCall;
}

class ProbeAdder {
public:
  ProbeAdder(TransitionSystem &system, bool isPerTransition)
      : system(system), isPerTransition(isPerTransition), steps(system.words()) {}

  void extend(const Run &run, ProbedSuite &suite) {
    Run &probed = suite.runs.emplace_back(system.words());
    std::vector<Role> &roles = suite.roles.emplace_back();
    for (size_t at = 0; at < run.size(); ++at) {
      Facts facts = run.facts(at);
      probed.add(facts, run.target(at));
      // An input that waits in a module's queue fires nothing now, but later steps need it.
      bool changesNothing = at != 0 && std::equal(run.target(at), run.target(at) + system.words(),
                                                  run.target(at - 1));
      roles.push_back(changesNothing ? roleOf(facts) : Role::Step);
      if (!hasFact(facts, FactKind::Ignored))
        notePlaces(facts, run.target(at), at == 0);
      if (roles.back() != Role::Step)
        isNew(facts);
      if (at < run.length() && hasFact(run.facts(at + 1), FactKind::Ignored))
        continue;
      for (Facts probe : probesAt(run.target(at)))
        if (isNew(probe)) {
          probed.add(probe, run.target(at));
          roles.push_back(roleOf(probe));
        }
    }
  }

private:
  void notePlaces(Facts step, Config target, bool isStart) {
    places.clear();
    if (!isPerTransition)
      for (StateId state : system.inspector().activeStates(target))
        places.push_back(state.index);
    else if (isStart)
      places.push_back(TransitionId::Absent);
    else
      for (const Fact &fired : factsOf(step, FactKind::Fired))
        places.push_back(fired.id);
  }

  bool isNew(Facts probe) {
    size_t before = tried.size();
    for (uint32_t place : places)
      tried.emplace(place, factsOf(probe, FactKind::Input).begin()->event(), roleOf(probe));
    return tried.size() > before;
  }

  const std::vector<Facts> &probesAt(Config config) {
    auto [entry, isFirst] = probes.try_emplace(PackedConfig(config, config + system.words()));
    if (!isFirst)
      return entry->second;
    steps.clear();
    system.successors(config, steps);
    for (size_t step = 0; step < steps.size(); ++step) {
      Facts facts = system.labels()[steps.label(step)];
      // A probe's reply could not be told from an output that was still due.
      if (isPassive(system, facts))
        return entry->second = {};
      if (roleOf(facts) != Role::Step)
        entry->second.push_back(facts);
    }
    return entry->second;
  }

  TransitionSystem &system;
  bool isPerTransition;
  Steps steps;
  /// The active states, or the transitions that led here.
  std::vector<uint32_t> places;
  std::set<std::tuple<uint32_t, EventId, Role>> tried;
  std::map<PackedConfig, std::vector<Facts>> probes;
};

/// Drops the probes that the model need not ignore, given the implementation's unseen choices. They
/// would only make the test inconclusive.
bool dropUnsureProbes(const Test &test, Run &run, std::vector<Role> &roles, unsigned words) {
  Run kept(words);
  std::vector<Role> keptRoles;
  for (size_t at = 0; at < run.size(); ++at) {
    const Alternatives &others = test.at(at).alternatives;
    if (roles[at] != Role::Step && (others.anything || !others.replies.empty() ||
                                    !others.continuations.empty() || !others.states.empty()))
      continue;
    kept.add(run.facts(at), run.target(at));
    keptRoles.push_back(roles[at]);
  }
  roles = std::move(keptRoles);
  return std::exchange(run, std::move(kept)).size() != roles.size();
}

} // namespace

ProbedSuite addProbes(const SuiteJob &job) {
  ProbedSuite suite;
  std::vector<Run> runs = replayTests(job, {.guards = true, .ignoredInputs = true}, suite.system);
  ProbeAdder adder(*suite.system, job.robustness->probesAfterEachTransition);
  TestBuilder builder(job.model, job.options, job.diags.sources);
  builder.listsAllVariables = true;
  for (auto [original, run] : llvm::zip(job.suite.tests, runs)) {
    adder.extend(run, suite);
    auto build = [&] {
      std::set<size_t> undone;
      for (auto [position, role] : llvm::enumerate(suite.roles.back()))
        if (role != Role::Step)
          undone.insert(position);
      return builder.build(suite.runs.back(), undone);
    };
    Test &test = suite.tests.emplace_back(build());
    if (dropUnsureProbes(test, suite.runs.back(), suite.roles.back(), suite.system->words()))
      test = build();
    test.id = original.id;
    test.title = original.title;
  }
  return suite;
}

} // namespace ambit
