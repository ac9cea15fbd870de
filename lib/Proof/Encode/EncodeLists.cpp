// The operations on lists. The first scalar of one is its size, and its items follow.
#include "Proof/Encode/CodeEncoder.h"

namespace ambit {

SymbolicValue CodeEncoder::join(TypeId type, llvm::ArrayRef<ExprId> lists) {
  size_t stride = sizeOf(model[type].element);
  int64_t capacity = model[type].capacity;
  SymbolicValue whole = store.initialValue(type);
  for (ExprId list : lists) {
    SymbolicValue more = value(list);
    FormulaId size = whole.front();
    ExactRange starts = formulas[size].range;
    // Its unused items are copied too, since they are what the whole has there already.
    for (Exact start = starts.low; start <= starts.high && !store.isExhausted(1); ++start) {
      FormulaId startsHere = formulas.equal(size, start);
      for (auto [own, added] :
           llvm::zip(llvm::drop_begin(whole, 1 + start * stride), llvm::drop_begin(more)))
        own = formulas.choice(startsHere, added, own);
    }
    whole.front() = store.checked(formulas.sum(size, more.front()), {0, capacity});
  }
  if (store.isExhausted())
    store.giveUpIf(Always);
  return whole;
}

FormulaId CodeEncoder::itemIndex(ExprId index, FormulaId size, TypeId list) {
  FormulaId given = scalar(index);
  store.failUnless(formulas.negation(formulas.atMost(size, given)));
  return store.checked(given, {0, int64_t{model[list].capacity} - 1});
}

SymbolicValue CodeEncoder::remove(const Expr &expr) {
  SymbolicValue list = value(expr.operands[0]);
  FormulaId index = itemIndex(expr.operands[1], list.front(), expr.type);
  TypeId element = model[expr.type].element;
  size_t stride = sizeOf(element), count = list.size();
  list.append(store.initialValue(element));
  for (size_t at = 1; at < count; ++at)
    list[at] = formulas.choice(formulas.atMost(index, formulas.number((at - 1) / stride)),
                               list[at + stride], list[at]);
  list.resize(count);
  list.front() = store.checked(formulas.difference(list.front(), formulas.number(1)),
                               {0, model[expr.type].capacity});
  return list;
}

FormulaId CodeEncoder::find(const Expr &contains) {
  SymbolicValue sought = value(contains.operands[0]), list = value(contains.operands[1]);
  const Type &type = model[model[contains.operands[1]].type];
  FormulaId found = Never;
  for (size_t index = 0; index < type.capacity; ++index) {
    auto item = SymbolicValue(llvm::ArrayRef(list).slice(1 + index * sought.size(), sought.size()));
    found = formulas.either(found,
                            formulas.butNot(areEqual(type.element, sought, item),
                                            formulas.atMost(list.front(), formulas.number(index))));
  }
  return found;
}

FormulaId CodeEncoder::countMembers(ExprId set) {
  FormulaId members = scalar(set), count = formulas.number(0);
  for (unsigned bit = 0; bit < model[model[model[set].type].element].size(); ++bit)
    count = formulas.sum(count, formulas.bit(members, bit));
  return count;
}

} // namespace ambit
