// The values that the implementation chooses or makes up.
#include "IR/Opaque.h"
#include "Semantics/Machine.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr unsigned Samples = 3;

/// Counts from the plainest value, and wraps around.
int64_t nthValue(Interval values, uint64_t number) {
  uint64_t start = values.initial() - values.low;
  return values.low + static_cast<int64_t>((start + number) % values.size());
}

} // namespace

bool hasWideChoices(const Model &model) {
  auto isChoice = [](const Expr &expr) { return expr.kind == ExprKind::Choice; };
  if (model.harness || llvm::none_of(model.exprs, isChoice))
    return false;
  Layout layout(model);
  return llvm::any_of(llvm::make_filter_range(model.exprs, isChoice), [&](const Expr &choice) {
    return layout.countValues(choice.type) > MaxListedChoice;
  });
}

Traced Machine::pick(const Instruction &instruction) {
  Interval values = instruction.encoding.values;
  ExprId site = instruction.site;
  if (instruction.operand <= (model.harness ? MaxChoiceInModule : MaxListedChoice)) {
    unsigned number = choices.choose(values.size());
    if (notesChoices)
      note(FactKind::Chose, 0, number);
    return {nthValue(values, number)};
  }
  if (model.harness) {
    failLimit(model[site].location,
              fmt::format("a module chooses among more than {} values", MaxChoiceInModule));
    return {};
  }
  auto isOfSite = [&](const Fact &fact) {
    return fact.kind == FactKind::Picked && fact.id == site.index;
  };
  constexpr size_t MaxPicks = 4096;
  if (picked.size() == MaxPicks)
    failLimit(model[site].location, fmt::format("{} values have been chosen", MaxPicks));
  size_t scalar = llvm::count_if(picked, isOfSite);
  Facts given = stimulus.drop_until(isOfSite).take_while(isOfSite);
  Traced value;
  if (trace && trace->follows.picks)
    value = trace->pick(site, scalar, values);
  else if (scalar < given.size() && values.contains(given[scalar].value))
    value = {given[scalar].value};
  else
    value = {sample(values)};
  picked.push_back({FactKind::Picked, site.index, value.value});
  return value;
}

/// The plainest value, the highest, or one that differs from the step's other choices.
int64_t Machine::sample(Interval values) {
  if (!sampleNumber)
    sampleNumber = choices.choose(Samples);
  return sampleNumber == 0U   ? values.initial()
         : sampleNumber == 1U ? values.high
                              : nthValue(values, values.size() / 3 + picked.size());
}

/// The values that a configuration holds unshown are numbered from the other end.
Traced Machine::makeUp(const Instruction &instruction) {
  if (freshValues == -OpaqueValues.low / 2)
    failLimit(model[instruction.site].location,
              fmt::format("{} fresh values have been made", freshValues));
  return {OpaqueValues.low + freshValues++};
}

} // namespace ambit
