#include "Proof/Encode/PropertyEncoder.h"

namespace ambit {

void PropertyEncoder::see(llvm::ArrayRef<SymbolicSignal> signals) {
  for (uint32_t index = 0; index < runner.mentions.size(); ++index) {
    const Mention &mention = runner.mentions[index];
    for (const SymbolicSignal &signal : signals)
      if (signal.event == mention.pattern.event && runner.isFollowed(mention))
        store.when(signal.occurs, [&] {
          code.bind(mention.pattern, signal.arguments);
          if (watch)
            return follow(index);
          store.note({FactKind::Occurred, index},
                     mention.isCorrelated ? Always : comesOut(mention.guard, true));
        });
  }
}

FormulaId PropertyEncoder::comesOut(ExprId guard, bool truth) {
  return code.probe([&] { return formulas.equal(guard ? code.scalar(guard) : Always, truth); });
}

void PropertyEncoder::follow(uint32_t index) {
  const Mention &mention = runner.mentions[index];
  store.when(mention.role == EventRole::Trigger ? Always : get(watch->pending), [&] {
    FormulaId holds = comesOut(mention.guard, true);
    FormulaId fails = formulas.butNot(formulas.negation(holds), comesOut(mention.guard, false));
    store.when(fails,
               [&] { violate(PropertyWatch::Unevaluable + static_cast<int64_t>(mention.role)); });
    store.when(holds, [&] {
      store.note({FactKind::Occurred, index});
      if (mention.role == EventRole::Trigger)
        beginObligation();
      else if (mention.role == EventRole::Release || runner.watchesExpectation())
        endObligation();
      else
        violate(PropertyWatch::Violated);
    });
  });
}

void PropertyEncoder::beginObligation() {
  if (watch->clock && watch->duration == 0)
    return;
  bool isChosen = !watch->copies.empty();
  FormulaId isBusy = isChosen || runner.watchesExpectation() ? get(watch->pending) : Never;
  store.when(formulas.butNot(isChosen ? store.choose() : Always, isBusy), [&] {
    set(watch->pending, true);
    for (auto [argument, copy] : watch->copies)
      code.set(copy, code.variable(argument));
    if (watch->clock)
      set(watch->clock, watch->duration);
  });
}

void PropertyEncoder::endObligation() {
  set(watch->pending, false);
  for (auto [argument, copy] : watch->copies)
    code.set(copy, store.initialValue(store.model[copy].type));
  if (watch->clock)
    set(watch->clock, 0);
}

void PropertyEncoder::violate(int64_t breach) {
  set(watch->breach, breach);
  store.note({FactKind::Breached});
}

void PropertyEncoder::elapse(FormulaId milliseconds) {
  if (!watch || !watch->clock)
    return;
  FormulaId left = get(watch->clock);
  FormulaId lasts = formulas.less(milliseconds, left);
  FormulaId later =
      formulas.narrowed(formulas.difference(left, milliseconds), {0, watch->duration});
  code.set(watch->clock, {formulas.choice(lasts, later, Never)});
  store.when(formulas.butNot(formulas.less(Never, left), lasts), [&] {
    runner.watchesExpectation() ? violate(PropertyWatch::Violated) : endObligation();
  });
}

} // namespace ambit
