#include "Observe/Observation.h"

#include "Observe/Reply.h"
#include "Observe/Turn.h"

namespace ambit {

std::vector<Observation::Piece> Observation::pieces(bool listens) const {
  FactList last = listens ? FactList{EndOfReply} : reply;
  llvm::append_range(last, aftermath);
  if (!listens)
    return {{stimulus, last}};
  std::vector<Piece> all = {{stimulus, {}}};
  for (const Fact &output : reply)
    all.push_back({{}, {output}});
  if (!isUnfinished)
    all.push_back({{}, last});
  return all;
}

void appendPiece(std::vector<Observation> &observations, Facts stimulus, Facts seen, bool listens) {
  if (observations.empty() || !observations.back().isUnfinished)
    observations.push_back({.stimulus = stimulus, .isUnfinished = listens});
  Observation &open = observations.back();
  for (const Fact &fact : seen)
    if (fact == EndOfReply)
      open.isUnfinished = false;
    else
      (fact.isOutput() || fact.kind == FactKind::Condition ? open.reply : open.aftermath)
          .push_back(fact);
}

void addAftermath(const TransitionSystem &system, Facts last, Config target, bool seesStates,
                  FactList &facts) {
  if (seesStates)
    for (StateId state : system.inspector().activeStates(target))
      facts.push_back({FactKind::Entered, state.index});
  if (showsRefusals(system.model()) && hasFact(last, FactKind::Ignored) &&
      !hasFact(last, FactKind::Wait))
    facts.push_back({FactKind::Ignored});
}

std::vector<Observation> observationsOf(const TransitionSystem &system, const Run &run,
                                        bool seesStates) {
  std::vector<Turn> turns = turnsOf(system, run);
  std::vector<Observation> observations(turns.size());
  for (auto [at, turn, observation] : llvm::enumerate(turns, observations)) {
    if (at != 0)
      observation.stimulus = withSensors(stimulusOf(turn.facts()), observations[at - 1].stimulus);
    // The conditions of the next turn come to hold before its stimulus.
    size_t end = at + 1 < turns.size() ? turns[at + 1].number : run.size();
    for (size_t step = turn.number; step < end; ++step) {
      llvm::append_range(observation.reply, factsOf(run.facts(step), FactKind::Condition));
      llvm::append_range(observation.reply,
                         orderedByPort(system.model(), outputsOf(run.facts(step))));
    }
    addAftermath(system, run.facts(end - 1), run.target(end - 1), seesStates,
                 observation.aftermath);
  }
  return observations;
}

} // namespace ambit
