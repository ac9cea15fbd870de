// The Branch and Value facts of code that is run on formulas.
#include "IR/Clauses.h"
#include "IR/Opaque.h"
#include "Proof/Encode/CodeEncoder.h"

namespace ambit {
namespace {

FormulaId encodeNearMiss(Formulas &formulas, FormulaId left, FormulaId right, int64_t byte) {
  auto from = [&](FormulaId side, int64_t lowest) {
    return formulas.quotient(side, formulas.number(Exact{1} << 8 * lowest));
  };
  // The bytes below are the same if the whole difference lies in those from here on.
  FormulaId rest = formulas.difference(from(left, byte), from(right, byte));
  return formulas.all(
      {formulas.negation(formulas.equal(left, right)),
       formulas.equal(from(left, byte + 1), from(right, byte + 1)),
       formulas.equal(formulas.difference(left, right),
                      formulas.product(rest, formulas.number(Exact{1} << 8 * byte)))});
}

FormulaId encodeStaleness(SymbolicStore &store, FormulaId value) {
  Formulas &formulas = store.formulas;
  FormulaId isKnown = formulas.equal(value, storedOpaque(NeverIssued));
  for (CellId cell : store.partsOfKind(TypeKind::Opaque))
    isKnown = formulas.either(isKnown, formulas.equal(value, store[cell]));
  return formulas.negation(isKnown);
}

/// `other` is the right side of a comparison.
FormulaId encodeValueCase(SymbolicStore &store, ValueCase wanted, FormulaId value,
                          FormulaId other) {
  Formulas &formulas = store.formulas;
  switch (wanted.kind) {
  case ValueCase::Kind::Is: return formulas.equal(value, wanted.number);
  case ValueCase::Kind::HasBit: return formulas.bit(value, wanted.number);
  case ValueCase::Kind::LacksBit: return formulas.negation(formulas.bit(value, wanted.number));
  case ValueCase::Kind::MissesInByte: return encodeNearMiss(formulas, value, other, wanted.number);
  case ValueCase::Kind::IsStale: return encodeStaleness(store, value);
  }
  llvm_unreachable("every case is handled");
}

} // namespace

void CodeEncoder::noteWays(ExprId condition, FormulaId truth) {
  if (!notesBranches || isProbing)
    return;
  store.note({FactKind::Branch, condition.index, 1}, truth);
  store.note({FactKind::Branch, condition.index, 0}, formulas.negation(truth));
}

void CodeEncoder::noteRounds(const Stmt &loop, Rounds rounds) {
  if (!notesBranches || isProbing)
    return;
  uint32_t site = loop.operands[0].index;
  store.note({FactKind::Branch, site, 0}, formulas.negation(rounds.one));
  store.note({FactKind::Branch, site, 1}, formulas.butNot(rounds.one, rounds.many));
  store.note({FactKind::Branch, site, ManyRounds}, rounds.many);
}

void CodeEncoder::probeScalar(ValueSiteId site, FormulaId value, FormulaId other) {
  if (store.here() == Never)
    return;
  for (int64_t number = 0; ValueCase each : (*valueSites)[site].cases)
    store.note({FactKind::Value, site.index, number++}, encodeValueCase(store, each, value, other));
}

void CodeEncoder::probeScalars(llvm::ArrayRef<ValueSiteId> sites, llvm::ArrayRef<Field> parts,
                               const SymbolicValue &scalars) {
  FormulaList uses = store.usesOf(parts, scalars);
  for (size_t at = 0; at < sites.size(); ++at)
    store.under(uses[at], [&] { probeScalar(sites[at], scalars[at]); });
}

void CodeEncoder::probeInput(EventId input, const SymbolicValue &arguments) {
  if (valueSites)
    probeScalars(valueSites->ofInput(input, {}), model[input].parameters, arguments);
}

void CodeEncoder::probeEqualities(TransitionId id) {
  if (!valueSites)
    return;
  for (ValueSiteId site : valueSites->ofGuard(id)) {
    ExprId comparison = (*valueSites)[site].expr;
    FormulaList needs;
    for (auto [part, truth] : decidingContextOf(model, model[id].guard, comparison))
      needs.push_back(formulas.equal(probe([&, part = part] { return scalar(part); }), truth));
    FormulaId left, right;
    needs.push_back(probe([&] {
      left = scalar(model[comparison].operands[0]);
      right = scalar(model[comparison].operands[1]);
      return Always;
    }));
    store.under(formulas.all(needs), [&] { probeScalar(site, left, right); });
  }
}

} // namespace ambit
