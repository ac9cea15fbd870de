#include "Coverage/PurposeMatcher.h"

#include "IR/Purposes.h"

namespace ambit {

PurposeMatcher::PurposeMatcher(const Model &model, const std::optional<Purpose> &purpose)
    : model(model), purpose(purpose ? &*purpose : nullptr) {
  if (purpose)
    for (const std::optional<std::string> &label : purpose->pattern)
      states.push_back(label ? statesLabelled(model, *label) : std::vector<StateId>());
}

bool PurposeMatcher::entersState(size_t position, Facts step) const {
  return llvm::any_of(states[position], [&](StateId state) {
    return llvm::is_contained(step, Fact{FactKind::Entered, state.index});
  });
}

PurposeMatcher::Progress PurposeMatcher::start(Facts facts) const {
  if (!purpose)
    return 0;
  Progress before = skipStars(1), after = before;
  for (size_t position = 0; position < states.size(); ++position)
    if ((before >> position & 1) && entersState(position, facts))
      after |= Progress{2} << position;
  return skipStars(after);
}

PurposeMatcher::Progress PurposeMatcher::skipStars(Progress progress) const {
  for (auto [position, label] : llvm::enumerate(purpose->pattern))
    if (!label && (progress >> position & 1))
      progress |= Progress{2} << position;
  return progress;
}

PurposeMatcher::Progress PurposeMatcher::advance(Progress progress, Facts step) const {
  if (!purpose || hasFact(step, FactKind::Ignored))
    return progress;
  Progress next = 0;
  for (size_t position = 0; position < purpose->pattern.size(); ++position) {
    const std::optional<std::string> &label = purpose->pattern[position];
    auto isLabel = [&](const Fact &fact) {
      return llvm::is_contained({FactKind::Input, FactKind::Output, FactKind::Condition},
                                fact.kind) &&
             model[fact.event()].name == *label;
    };
    if ((progress >> position & 1) &&
        (!label || llvm::any_of(step, isLabel) || entersState(position, step)))
      next |= Progress{label ? 2U : 1U} << position;
  }
  return skipStars(next);
}

bool PurposeMatcher::accepts(Progress progress) const {
  return !purpose || ((progress >> purpose->pattern.size() & 1) != 0) != purpose->rejects;
}

bool PurposeMatcher::isHopeless(Progress progress) const {
  if (!purpose)
    return false;
  if (!purpose->rejects)
    return progress == 0;
  size_t length = purpose->pattern.size();
  return length > 0 && !purpose->pattern.back() && (progress >> (length - 1) & 1) != 0;
}

} // namespace ambit
