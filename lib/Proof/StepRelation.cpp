#include "Proof/StepRelation.h"

#include "Semantics/Statechart/ChartRunner.h"

namespace ambit {
namespace {

/// With more clauses than this, any evaluation of a guard is taken to show any case.
constexpr size_t MaxExpandedClauses = 12;

/// Whether a number with these bits, and those of `known` above them, is accepted.
FormulaId isAccepted(Formulas &formulas, llvm::ArrayRef<FormulaId> bits, int64_t known,
                     llvm::function_ref<bool(int64_t)> accepts) {
  if (bits.empty())
    return accepts(known) ? Always : Never;
  FormulaId ifSet = isAccepted(formulas, bits.drop_back(), 2 * known + 1, accepts);
  return formulas.choice(bits.back(), ifSet,
                         isAccepted(formulas, bits.drop_back(), 2 * known, accepts));
}

} // namespace

FormulaId StepRelation::shows(const Sign &sign) const {
  auto has = [&](Fact fact) {
    auto found = facts.find(fact);
    return found == facts.end() ? Never : found->second;
  };
  auto isTried = [&](const sign::IsTried &wanted) {
    FormulaId found = Never, fires = has({FactKind::Fired, wanted.transition.index});
    if (auto own = trials.find(wanted.transition); own != trials.end())
      for (const auto &[occurs, bits] : own->second) {
        FormulaId counts = formulas.both(occurs, formulas.implies(bits.front(), fires));
        if (bits.size() <= 1 + MaxExpandedClauses)
          counts = formulas.both(counts, isAccepted(formulas, bits, 0, wanted.accepts));
        found = formulas.either(found, counts);
      }
    return found;
  };
  auto ignores = [&](const sign::Ignores &wanted) {
    FormulaList needs = {isActive[wanted.state], afterStep(isActive[wanted.state])};
    FormulaList reactions = {fails, passesBound, has({FactKind::Entered, wanted.state.index})};
    for (const SymbolicSignal &input : stimulus.inputs)
      (input.event == wanted.input ? needs : reactions).push_back(input.occurs);
    for (const SymbolicSignal &output : outputs)
      reactions.push_back(output.occurs);
    for (StateId state = wanted.state; state; state = runner->plan[state].parent)
      for (TransitionId own : runner->plan[state].transitions)
        reactions.push_back(has({FactKind::Fired, own.index}));
    return formulas.butNot(formulas.all(needs), formulas.any(reactions));
  };
  auto endsWhere = [&](const sign::EndsWhere &wanted) {
    auto [holds, isUnknown] = conditions.at(wanted.condition);
    return formulas.both(isActive[RootState],
                         formulas.either(formulas.equal(holds, wanted.truth), isUnknown));
  };
  return std::visit(
      llvm::makeVisitor(
          [&](const sign::Fires &each) { return has({FactKind::Fired, each.transition.index}); },
          [&](const sign::Enters &each) { return has({FactKind::Entered, each.state.index}); },
          [&](const sign::IsHidden &each) {
            return has({FactKind::Hidden, each.transition.index});
          },
          [&](const sign::IsAtBoundary &each) { return has(each.boundary); },
          [&](const sign::Reports &each) { return has(each.fact); },
          [](const sign::IsLost &) { return Never; }, isTried, ignores, endsWhere),
      sign);
}

FormulaId StepRelation::afterStep(FormulaId truth) const {
  return formulas.substitute(truth, [&](FormulaId now) { return parts[*partOf(now)].next; })
      .front();
}

FormulaId StepRelation::succeeds() const {
  FormulaId isCutShort = formulas.any({fails, passesBound, isUnencoded});
  return formulas.butNot(formulas.both(stimulusFits, choicesFit), isCutShort);
}

std::vector<int64_t> StepRelation::valuesIn(Config config) const {
  std::vector<int64_t> values;
  values.reserve(parts.size());
  for (const Part &part : parts) {
    ExactRange range = formulas[part.now].range;
    values.push_back(config ? part.read(config) : std::clamp<Exact>(0, range.low, range.high));
  }
  return values;
}

FactList StepRelation::stimulusWith(llvm::function_ref<FormulaId(FormulaId)> valueOf) const {
  auto evaluate = [&](FormulaId formula) -> int64_t {
    return *formulas.valueOf(formulas.substitute(formula, valueOf).front());
  };
  FactList given;
  if (evaluate(stimulus.isWait))
    given.push_back({FactKind::Wait, 0, evaluate(stimulus.wait)});
  for (const auto &[occurs, event, arguments] : stimulus.inputs) {
    if (!evaluate(occurs))
      continue;
    given.push_back({FactKind::Input, event.index});
    for (FormulaId argument : arguments)
      given.push_back({FactKind::InputArgument, 0, evaluate(argument)});
  }
  size_t firstPick = given.size();
  for (auto [occurs, value, choice] : stimulus.picks)
    if (evaluate(occurs))
      given.push_back({FactKind::Picked, choice.index, evaluate(value)});
  std::ranges::stable_sort(given.begin() + firstPick, given.end(), {}, &Fact::id);
  for (const auto &[sensor, scalars] : stimulus.sensors)
    for (FormulaId scalar : scalars)
      given.push_back({FactKind::Sensor, sensor.index, evaluate(scalar)});
  return given;
}

std::optional<size_t> StepRelation::partOf(FormulaId variable) const {
  auto found = partIndex.find(variable.index);
  return found == partIndex.end() ? std::nullopt : std::optional<size_t>(found->second);
}

bool StepRelation::isAboutConfiguration(FormulaId truth) const {
  return llvm::all_of(formulas.variablesIn(truth), [&](FormulaId each) { return partOf(each); });
}

} // namespace ambit
