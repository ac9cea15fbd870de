#include "Mutation/Reference.h"

#include "IR/Fold.h"

#include <numeric>

namespace ambit {
namespace {

constexpr size_t MaxSimultaneousInputs = 12;

} // namespace

FactList withValues(Facts stimulus, Facts values, Facts moreValues) {
  FactList whole;
  for (const Fact &fact : stimulus) {
    whole.push_back(fact);
    if (fact.kind == FactKind::Input)
      llvm::append_range(whole, values.drop_until([&](const Fact &each) { return each == fact; })
                                    .drop_while([&](const Fact &each) { return each == fact; })
                                    .take_while([](const Fact &each) {
                                      return each.kind == FactKind::InputArgument;
                                    }));
  }
  return withSensors(withSensors(whole, values), moreValues);
}

Reference::Reference(TransitionSystem &system, Sensitivity sensitivity)
    : model(system.model()), sensitivity(sensitivity), observer(system, sights, sensitivity),
      splitter(model, system.options().budget, gaps) {
  hasSensors = llvm::any_of(model.variables,
                            [](const Variable &each) { return each.storage == Storage::Sensor; });
  for (const Expr &expr : model.exprs)
    if (expr.kind == ExprKind::NotYet && model[expr.event()].kind == EventKind::Input)
      watchedInputs.insert({FactKind::Input, expr.event().index});
  Folder folder(model);
  for (const Transition &transition : model.transitions)
    if (transition.delay)
      grain = std::gcd(grain, folder.foldScalar(transition.delay).value_or(0));
}

Reference::Node &Reference::node(KnowledgeId knowledge) {
  if (knowledge >= nodes.size())
    nodes.resize(knowledge + 1);
  return nodes[knowledge] ? *nodes[knowledge]
                          : nodes[knowledge].emplace(Node{observer.openings(knowledge)});
}

const Observer::Answers &Reference::respond(KnowledgeId from, StimulusId stimulus) {
  const Observer::Answers *&found = known[{from, stimulus.index}];
  if (!found)
    found = &answers.emplace_back(observer.respond(from, stimuli[stimulus]));
  return *found;
}

bool Reference::leavesValuesOpen(Facts stimulus) const {
  return !dictatesValues(model) &&
         (hasSensors || llvm::any_of(factsOf(stimulus, FactKind::Input), [&](const Fact &input) {
            return !model[input.event()].parameters.empty();
          }));
}

std::vector<FactList> Reference::stimuliFor(const Observer::Openings &own,
                                            const Observer::Openings &other,
                                            bool &isPartial) const {
  std::set<FactList> all = own.stimuli;
  all.insert(other.stimuli.begin(), other.stimuli.end());
  if (allowsSimultaneousInputs(model) && !dictatesValues(model) && !all.contains({})) {
    std::set<Fact> inputs = watchedInputs;
    for (const FactList &stimulus : all)
      inputs.insert(factsOf(stimulus, FactKind::Input).begin(),
                    factsOf(stimulus, FactKind::Input).end());
    isPartial |= inputs.size() > MaxSimultaneousInputs;
    for (size_t set = 1; inputs.size() <= MaxSimultaneousInputs && set < size_t{1} << inputs.size();
         ++set) {
      FactList stimulus;
      for (auto [bit, input] : llvm::enumerate(inputs))
        if (set >> bit & 1)
          stimulus.push_back(input);
      all.insert(std::move(stimulus));
    }
  }
  if (own.deadline || other.deadline) {
    // Waiting past a deadline of either side would hide when it fell.
    int64_t deadline =
        std::min(own.deadline.value_or(INT64_MAX), other.deadline.value_or(INT64_MAX));
    std::erase_if(all, [&](const FactList &stimulus) { return waitOf(stimulus) > deadline; });
    all.insert({{FactKind::Wait, 0, deadline}});
    // Only after some time has passed does it show whether an input restarts a timer.
    if (grain > 1 && deadline % grain == 0 && deadline > 0)
      all.insert({{FactKind::Wait, 0, grain % 2 == 0 ? grain / 2 : 1}});
  }
  std::erase_if(all, [&](const FactList &stimulus) { return own.cutOff.contains(stimulus); });
  std::vector<FactList> ordered(all.begin(), all.end());
  llvm::stable_sort(ordered,
                    [](const FactList &a, const FactList &b) { return a.size() < b.size(); });
  return ordered;
}

const std::vector<Reference::Edge> &Reference::edges(KnowledgeId knowledge) {
  Node &from = node(knowledge);
  if (from.edges)
    return *from.edges;
  std::vector<Edge> found;
  std::set<KnowledgeId> targets;
  auto add = [&](Facts stimulus, const Observer::Answers &given) {
    from.isPartial |= given.fault == FaultKind::Limit;
    for (auto [sight, next] : given.list)
      if (!given.fault && !given.hasError && targets.insert(next).second)
        found.push_back({stimuli.intern(stimulus), sight, next});
  };
  for (const FactList &stimulus : stimuliFor(from, {}, from.isPartial)) {
    if (knowledge == BeforeStart || !leavesValuesOpen(stimulus))
      add(stimulus, respond(knowledge, stimuli.intern(stimulus)));
    else
      from.isPartial |= !splitter.forEachCase([&](Trace &trace) {
        Observer::Answers given = observer.respond(knowledge, stimulus, &trace);
        add(withValues(stimulus, given.values), given);
        return true;
      });
  }
  return from.edges.emplace(std::move(found));
}

} // namespace ambit
