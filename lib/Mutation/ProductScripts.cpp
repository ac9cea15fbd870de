// Tries sequences of stimuli on a model and its mutant, whatever the replies turn out to be.
#include "Mutation/Product.h"

namespace ambit {

Product::Script Product::scriptOf(llvm::ArrayRef<Observation> turns) {
  Script script;
  for (const Observation &turn : turns)
    script.push_back({reference.stimuli.intern(turn.stimulus),
                      reference.observations.intern(turn.pieces(/*listens=*/false).front().seen)});
  return script;
}

std::optional<Product::Script> Product::follow(Origin from, llvm::ArrayRef<Move> script,
                                               llvm::function_ref<void(Pair)> visit) {
  Script taken;
  if (visit)
    visit(from.pair);
  for (const Move &move : script) {
    StimulusId stimulus = move.stimulus;
    if (hasFact(from.lastStimulus, FactKind::Sensor))
      stimulus =
          reference.stimuli.intern(withSensors(reference.stimuli[stimulus], from.lastStimulus));
    if (StimulusId part = findEarlyAction(from.pair, reference.stimuli[stimulus]))
      stimulus = part;
    const Comparison &comparison = compare(from.pair, stimulus);
    if (comparison.kills) {
      taken.push_back({stimulus, {}, from.pair.model});
      return taken;
    }
    if (comparison.shared.empty() || isSpent())
      break;
    const Branch *branch = std::ranges::find(comparison.shared, move.observed, &Branch::observed);
    if (branch == comparison.shared.end())
      branch = comparison.shared.begin();
    taken.push_back({stimulus, branch->observed});
    from = {branch->next, reference.stimuli[stimulus]};
    if (visit)
      visit(from.pair);
  }
  return std::nullopt;
}

Product::Script Product::shorten(Origin from, Script script) {
  constexpr Work MostWork = secondsOfWork(0.02);
  Work end = work() + MostWork;
  // A test keeps its reset.
  size_t first = from.pair.model == BeforeStart;
  auto drop = [&](size_t begin, size_t count) {
    Script rest = script;
    rest.erase(rest.begin() + begin, rest.begin() + begin + count);
    std::optional<Script> shorter = work() < end ? follow(from, rest) : std::nullopt;
    if (shorter)
      script = std::move(*shorter);
    return shorter.has_value();
  };
  // Most of a long test was for something else, so its end alone often does.
  for (size_t kept = 1; first + kept < script.size(); kept *= 2)
    if (drop(first, script.size() - first - kept))
      break;
  for (size_t count = std::bit_floor(script.size() / 2); count > 0 && work() < end; count /= 2)
    for (size_t begin = first; begin + count < script.size() && work() < end;)
      begin += drop(begin, count) ? 0 : count;
  return script;
}

} // namespace ambit
