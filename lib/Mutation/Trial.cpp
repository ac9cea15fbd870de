#include "Mutation/Trial.h"

#include "Mutation/Observer.h"

namespace ambit {

void addRound(Trial &trial, Round round) {
  if (!trial.empty())
    round.stimulus = withSensors(round.stimulus, trial.back().stimulus);
  trial.push_back(std::move(round));
}

std::vector<std::pair<FactList, FactList>> stepsOf(const Round &round, bool listens) {
  FactList last = listens ? FactList{EndOfReply} : round.reply;
  llvm::append_range(last, round.aftermath);
  if (!listens)
    return {{round.stimulus, last}};
  std::vector<std::pair<FactList, FactList>> steps = {{round.stimulus, {}}};
  for (const Fact &output : round.reply)
    steps.push_back({{}, {output}});
  if (!round.isUnfinished)
    steps.push_back({{}, last});
  return steps;
}

} // namespace ambit
