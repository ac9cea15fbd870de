#include "Run/Refusals.h"

#include <llvm/ADT/Hashing.h>

namespace ambit {
namespace {

/// Where data makes each configuration new, a step is given up in all that have the same states,
/// after this many times as many refusals.
constexpr uint64_t StatesFactor = 8;

} // namespace

std::pair<uint64_t, uint64_t> Refusals::keysOf(Config source, Facts step) const {
  FactList behaviour(step);
  std::erase_if(behaviour, [](const Fact &fact) {
    return fact.kind == FactKind::InputArgument || fact.kind == FactKind::Sensor;
  });
  uint64_t hash = hashFacts(behaviour);
  if (!source)
    return {hash, ~hash};
  llvm::hash_code inStates = hash;
  for (StateId state : system.inspector().activeStates(source))
    inStates = llvm::hash_combine(inStates, state.index);
  return {llvm::hash_combine(~hash, llvm::hash_combine_range(source, source + system.words())),
          inStates};
}

void Refusals::noteTaken(Config source, Facts step) {
  if (counts.empty())
    return;
  auto [here, inStates] = keysOf(source, step);
  counts.erase(here);
  counts.erase(inStates);
}

void Refusals::add(Config source, Facts step, uint64_t times) {
  auto [here, inStates] = keysOf(source, step);
  counts[here] += times;
  counts[inStates] += times;
}

bool Refusals::isGivenUp(Config source, Facts step) const {
  if (counts.empty())
    return false;
  auto countOf = [&](uint64_t key) {
    auto found = counts.find(key);
    return found == counts.end() ? 0 : found->second;
  };
  auto [here, inStates] = keysOf(source, step);
  return countOf(here) >= retries || countOf(inStates) >= StatesFactor * retries;
}

} // namespace ambit
