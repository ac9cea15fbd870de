#include "Mutation/Observer.h"

#include "Observe/Reply.h"

namespace ambit {

Observer::Observer(TransitionSystem &system, LabelTable &sights, Sensitivity sensitivity)
    : system(system), sights(sights), sensitivity(sensitivity),
      seesRefusals(system.model().harness && !system.model().harness->whole),
      members(system.words() + 1), steps(system.words()) {
  sets.intern({});
}

KnowledgeId Observer::intern(Numbers list) {
  llvm::sort(list);
  list.erase(llvm::unique(list), list.end());
  return sets.intern(list);
}

bool Observer::isListening(KnowledgeId knowledge) const {
  return knowledge != BeforeStart && members[NodeId(sets[knowledge].front())][system.words()] != 0;
}

std::optional<int64_t> Observer::deadlineOf(KnowledgeId knowledge) const {
  std::optional<int64_t> first;
  for (uint32_t id : sets[knowledge])
    if (std::optional<int64_t> deadline = system.nextDeadline(members[NodeId(id)]))
      first = std::min(*deadline, first.value_or(*deadline));
  return first;
}

KnowledgeId Observer::unite(KnowledgeId a, KnowledgeId b) {
  Numbers both(sets[a]);
  llvm::append_range(both, sets[b]);
  return intern(both);
}

KnowledgeId Observer::adopt(const Observer &other, KnowledgeId knowledge) {
  Numbers list;
  for (uint32_t member : other.sets[knowledge])
    list.push_back(members.insert(other.members[NodeId(member)]).first.index);
  return intern(list);
}

void Observer::addStates(Config config, FactList &facts) const {
  if (sensitivity.seesStates)
    for (StateId state : system.activeStates(config))
      facts.push_back({FactKind::Entered, state.index});
}

/// Hears the first of some outputs of an LTS, which have no arguments, and keeps the rest.
Observer::Move Observer::firstOf(Facts outputs, Member target) {
  target.back() = 1 + sights.intern(outputs.drop_front()).index;
  return {sights.intern(outputs.take_front()), std::move(target)};
}

void Observer::addHeard(const Member &member, std::vector<Move> &moves) {
  if (Facts due = sights[Sight(member.back() - 1)]; !due.empty())
    return moves.push_back(firstOf(due, member));
  // Each of these has got to its target by steps that show nothing.
  std::vector<Move> silent = {{{}, member}};
  size_t before = moves.size();
  auto rest = [&](Move move) {
    FactList facts = {EndOfReply};
    addStates(move.target.data(), facts);
    move.sight = sights.intern(facts);
    move.target.back() = 0;
    moves.push_back(std::move(move));
  };
  for (size_t at = 0; at < silent.size(); ++at) {
    steps.clear();
    system.successors(silent[at].target.data(), steps);
    bool takesInput = false;
    bool mustGoOn = false;
    for (size_t step = 0; step < steps.size(); ++step) {
      Facts facts = system.labels()[steps.label(step)];
      takesInput |= facts.front().kind == FactKind::Input;
      if (facts.front().kind == FactKind::Input)
        continue;
      // A test states the conditions that it relies on, so they count as seen.
      bool isCondition = facts.front().kind == FactKind::Condition;
      mustGoOn |= !isCondition;
      FactList shown = isCondition ? FactList{facts.front()} : outputsOf(facts);
      Member target(steps.targetWords(step));
      target.push_back(member.back());
      Move move = shown.empty() ? Move{{}, target} : firstOf(shown, target);
      move.steps = silent[at].steps;
      move.steps.emplace_back(steps.label(step), target);
      if (!shown.empty())
        moves.push_back(std::move(move));
      else if (llvm::none_of(silent, [&](const Move &each) { return each.target == target; }))
        silent.push_back(std::move(move));
    }
    if (takesInput || !mustGoOn)
      rest(silent[at]);
  }
  if (moves.size() == before)
    rest(silent.front());
}

/// An absent member is the one before the start.
void Observer::addMoves(NodeId id, Facts stimulus, Trace *trace, Answers &answers,
                        std::vector<Move> &moves) {
  if (id && members[id][system.words()] != 0)
    return addHeard(memberAt(id), moves);
  steps.clear();
  id ? system.step(members[id], stimulus, steps, trace) : system.start(steps);
  for (size_t step = 0; step < steps.size(); ++step) {
    LabelId label = steps.label(step);
    Facts facts = system.labels()[label];
    if (trace)
      answers.values = withSensors(stimulusOf(facts), answers.values);
    if (const Fault *fault = system.labels().fault(label)) {
      if (fault->kind == FaultKind::Error)
        answers.hasError = true;
      else
        answers.fault = std::min(answers.fault.value_or(fault->kind), fault->kind);
      continue;
    }
    FactList shown = orderedByPort(system.model(), outputsOf(facts));
    Member target(steps.targetWords(step));
    target.push_back(sensitivity.listens ? 1 + sights.intern(shown).index : 0);
    if (sensitivity.listens)
      shown.clear();
    else
      addStates(target.data(), shown);
    if (seesRefusals && system.labels().isIgnored(label) && !hasFact(facts, FactKind::Wait))
      shown.push_back({FactKind::Ignored});
    moves.push_back({sights.intern(shown), target, {{label, target}}});
  }
}

Observer::Answers Observer::respond(KnowledgeId from, Facts stimulus, Trace *trace) {
  Answers answers;
  std::vector<Move> moves;
  if (from == BeforeStart)
    addMoves({}, {}, nullptr, answers, moves);
  for (uint32_t member : Numbers(sets[from]))
    addMoves(NodeId(member), stimulus, trace, answers, moves);
  llvm::stable_sort(moves, [&](const Move &a, const Move &b) {
    return std::ranges::lexicographical_compare(sights[a.sight], sights[b.sight]);
  });
  for (size_t at = 0; at < moves.size();) {
    Sight sight = moves[at].sight;
    Numbers list;
    for (; at < moves.size() && moves[at].sight == sight; ++at)
      list.push_back(members.insert(moves[at].target.data()).first.index);
    answers.list.push_back({sight, intern(list)});
  }
  return answers;
}

Observer::Openings Observer::openings(KnowledgeId from) {
  Openings found;
  const Model &model = system.model();
  auto touch = [&](StateId state) {
    for (; state; state = model[state].parent)
      found.states.push_back(state);
  };
  auto inspect = [&](Config config) {
    steps.clear();
    config ? system.successors(config, steps) : system.start(steps);
    for (size_t step = 0; step < steps.size(); ++step) {
      Facts facts = system.labels()[steps.label(step)];
      for (const Fact &entered : factsOf(facts, FactKind::Entered))
        touch(entered.state());
      FactList stimulus(stimulusOf(facts));
      std::erase_if(stimulus, [&](const Fact &fact) {
        return !model.harness && fact.kind != FactKind::Input && fact.kind != FactKind::Wait;
      });
      const Fault *fault = system.labels().fault(steps.label(step));
      if (fault && fault->kind == FaultKind::Bound)
        found.cutOff.insert(stimulus);
      else if (!stimulus.empty() || (model.notation != Notation::Lts && !model.harness))
        found.stimuli.insert(stimulus);
    }
  };
  if (from == BeforeStart)
    inspect(nullptr);
  for (uint32_t id : sets[from]) {
    Config config = members[NodeId(id)];
    inspect(config);
    llvm::for_each(system.activeStates(config), touch);
  }
  found.deadline = deadlineOf(from);
  if (from == BeforeStart || isListening(from))
    found.stimuli = {{}};
  llvm::sort(found.states);
  found.states.erase(llvm::unique(found.states), found.states.end());
  return found;
}

Run Observer::realise(llvm::ArrayRef<std::pair<FactList, Sight>> shown) {
  struct Visit {
    Move move;
    size_t previous;
  };
  std::vector<Visit> visits = {{}};
  size_t first = 0;
  for (const auto &[stimulus, sight] : shown) {
    size_t end = visits.size();
    std::set<Member> seen;
    for (size_t at = first; at < end; ++at) {
      Answers unused;
      std::vector<Move> moves;
      addMoves(at == 0 ? NodeId() : members.insert(visits[at].move.target.data()).first, stimulus,
               nullptr, unused, moves);
      for (Move &move : moves)
        if (move.sight == sight && seen.insert(move.target).second)
          visits.push_back({std::move(move), at});
    }
    if (visits.size() == end)
      break;
    first = end;
  }
  std::vector<size_t> order;
  for (size_t at = first; at != 0; at = visits[at].previous)
    order.push_back(at);
  Run run(system.words());
  for (size_t at : llvm::reverse(order))
    for (const auto &[label, target] : visits[at].move.steps)
      run.add(system.labels()[label], target.data());
  return run;
}

} // namespace ambit
