#include "Proof/Encode/OpaqueEncoder.h"

namespace ambit {

OpaqueEncoder::OpaqueEncoder(SymbolicStore &store, const Layout &layout,
                             const OpaqueNumbering &numbering)
    : store(store), formulas(store.formulas), layout(layout),
      held(store.partsOfKind(TypeKind::Opaque)),
      shown(store.addPart("shown", {0, MaxReference},
                          {.name = "the number of opaque values shown",
                           .read = [&](Config config) { return numbering.shownValues(config); }})) {
  store.relation.shownValues = store[shown];
}

FormulaId OpaqueEncoder::isLegal() {
  FormulaId highest = formulas.sum(store[shown], formulas.number(storedOpaque(0)));
  FormulaList rules;
  for (CellId cell : held)
    rules.push_back(formulas.both(formulas.atMost(formulas.number(-std::ssize(held)), store[cell]),
                                  formulas.atMost(store[cell], highest)));
  return formulas.all(rules);
}

FormulaId OpaqueEncoder::areShown(const SymbolicSignal &input) {
  FormulaId all = Always;
  for (auto [slot, argument] : llvm::zip_equal(layout.argumentSlots(input.event), input.arguments))
    if (slot.opaque)
      all = formulas.both(all, formulas.atMost(argument, store[shown]));
  return all;
}

SymbolicSignal OpaqueEncoder::asStored(SymbolicSignal input) {
  FormulaList uses = store.usesOf(store.model[input.event].parameters, input.arguments);
  for (auto [slot, argument, isUsed] :
       llvm::zip_equal(layout.argumentSlots(input.event), input.arguments, uses))
    if (slot.opaque)
      argument = formulas.choice(isUsed, formulas.sum(argument, formulas.number(storedOpaque(0))),
                                 argument);
  return input;
}

void OpaqueEncoder::showOutputs() {
  std::vector<std::pair<FormulaId, FormulaId *>> arguments;
  for (SymbolicSignal &output : store.relation.outputs)
    for (auto [slot, argument] :
         llvm::zip_equal(layout.argumentSlots(output.event), output.arguments))
      if (slot.opaque && argument != formulas.number(Unchecked))
        arguments.emplace_back(output.occurs, &argument);

  FormulaId offset = formulas.number(storedOpaque(0));
  for (auto [position, each] : llvm::enumerate(arguments)) {
    auto [occurs, argument] = each;
    FormulaId value = *argument, isNew = formulas.both(occurs, formulas.less(value, Never));
    store[shown] = formulas.sum(store[shown], isNew);
    auto rename = [&](FormulaId &other) {
      other = formulas.choice(formulas.both(isNew, formulas.equal(other, value)),
                              formulas.sum(store[shown], offset), other);
    };
    for (CellId cell : held)
      rename(store[cell]);
    for (auto [laterOccurs, later] : llvm::drop_begin(arguments, position))
      rename(*later);
    *argument = formulas.choice(formulas.equal(value, Never), formulas.number(Unchecked),
                                formulas.difference(*argument, offset));
    if (store.isExhausted(1))
      return;
  }
  // No claim is about runs that show more.
  FormulaId &fits = store.relation.stimulusFits;
  fits = formulas.both(fits, formulas.atMost(store[shown], formulas.number(MaxReference)));
}

void OpaqueEncoder::renumber() {
  showOutputs();
  FormulaList before;
  FormulaId lowest = Never;
  for (CellId cell : held) {
    FormulaId value = store[cell], isUnshown = formulas.less(value, Never), isNew = isUnshown;
    FormulaId number = formulas.difference(lowest, Always);
    for (auto [earlier, home] : llvm::zip(before, held)) {
      FormulaId isSame = formulas.equal(earlier, value);
      number = formulas.choice(isSame, store[home], number);
      isNew = formulas.butNot(isNew, isSame);
    }
    before.push_back(value);
    store[cell] = formulas.choice(isUnshown, number, value);
    lowest = formulas.difference(lowest, isNew);
    if (store.isExhausted(1))
      return;
  }
}

} // namespace ambit
