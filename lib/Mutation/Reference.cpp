#include "Mutation/Reference.h"

namespace ambit {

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
    : model(system.model()), sensitivity(sensitivity),
      isDeterministic(!sensitivity.listens && system.determinism() == Determinism::OneTransition),
      observer(system, observations, sensitivity), splitter(model, system.options().budget, gaps),
      waits(model, system.options().timeStep) {
  hasSensors = llvm::any_of(model.variables,
                            [](const Variable &each) { return each.storage == Storage::Sensor; });
}

Reference::Node &Reference::node(KnowledgeId knowledge) {
  if (knowledge >= nodes.size())
    nodes.resize(knowledge + 1);
  return nodes[knowledge] ? *nodes[knowledge]
                          : nodes[knowledge].emplace(Node{observer.openings(knowledge),
                                                          observer.activeStates(knowledge)});
}

const std::vector<StateId> &Reference::statesInReach(KnowledgeId knowledge) {
  std::optional<std::vector<StateId>> &states = node(knowledge).inReach;
  return states ? *states : states.emplace(observer.statesInReach(knowledge));
}

const Observer::Answers &Reference::respond(KnowledgeId from, StimulusId stimulus) {
  const Observer::Answers *&found = known[{from, stimulus.index}];
  if (!found)
    found = &answers.emplace_back(observer.respond(from, stimuli[stimulus]));
  return *found;
}

const std::vector<Reference::Exchange> &Reference::exchanges(KnowledgeId knowledge) {
  std::optional<std::vector<Exchange>> &found = node(knowledge).exchanges;
  if (found)
    return *found;
  found.emplace();
  JointStimuli joint(side(knowledge), waits);
  while (std::optional<FactList> next = joint.next()) {
    StimulusId stimulus = stimuli.intern(*next);
    found->push_back({stimulus, &respond(knowledge, stimulus)});
  }
  return *found;
}

bool Reference::leavesValuesOpen(Facts stimulus) const {
  return !dictatesValues(model) &&
         (hasSensors || llvm::any_of(factsOf(stimulus, FactKind::Input), [&](const Fact &input) {
            return !model[input.event()].parameters.empty();
          }));
}

const std::vector<Reference::Arc> &Reference::arcs(KnowledgeId knowledge) {
  Node &from = node(knowledge);
  if (from.arcs)
    return *from.arcs;
  std::vector<Arc> found;
  std::set<KnowledgeId> targets;
  JointStimuli joint(side(knowledge), waits);
  auto add = [&](Facts stimulus, const Observer::Answers &given) {
    joint.noteTried(stimulus);
    from.isPartial |= given.fault == FaultKind::Limit || given.isApproximate;
    for (auto [observed, target] : given.list)
      if (!given.fault && !given.hasError && targets.insert(target).second)
        found.push_back({stimuli.intern(stimulus), observed, target});
  };
  while (std::optional<FactList> next = joint.next()) {
    Facts stimulus = *next;
    if (knowledge == BeforeStart || !leavesValuesOpen(stimulus))
      add(stimulus, respond(knowledge, stimuli.intern(stimulus)));
    else
      from.isPartial |= !splitter.forEachCase([&](Trace &trace) {
        Observer::Answers given = observer.respond(knowledge, stimulus, &trace);
        add(withValues(stimulus, given.values), given);
        return true;
      });
  }
  from.isPartial |= !joint.areEnough();
  return from.arcs.emplace(std::move(found));
}

} // namespace ambit
