#include "IR/Lists.h"
#include "IR/Opaque.h"
#include "Proof/Encode/Arithmetic.h"
#include "Proof/Encode/CodeEncoder.h"

namespace ambit {

SymbolicValue CodeEncoder::value(ExprId id) {
  const Expr &expr = model[id];
  switch (expr.kind) {
  case ExprKind::Literal: return {formulas.number(expr.value)};
  case ExprKind::Constant:
    if (std::optional<Scalars> scalars = folder.fold(id)) {
      auto numbers = llvm::map_range(*scalars, [&](int64_t each) { return formulas.number(each); });
      return {numbers.begin(), numbers.end()};
    }
    break;
  case ExprKind::Variable: return variable(expr.variable());
  case ExprKind::Current: {
    llvm::SaveAndRestore<decltype(past)> present(past, nullptr);
    return value(expr.operands[0]);
  }
  case ExprKind::Unary: {
    FormulaId operand = scalar(expr.operands[0]);
    return {operate(expr.op, operand, operand)};
  }
  case ExprKind::Binary: return {binary(expr)};
  case ExprKind::Conditional: {
    FormulaId condition = scalar(expr.operands[0]);
    noteWays(expr.operands[0], condition);
    SymbolicValue ifTrue = store.under(condition, [&] { return value(expr.operands[1]); });
    return select(condition, ifTrue, store.under(formulas.negation(condition), [&] {
      return value(expr.operands[2]);
    }));
  }
  case ExprKind::Index: return element(expr);
  case ExprKind::Member: {
    SymbolicValue whole = value(expr.operands[0]);
    return SymbolicValue(llvm::ArrayRef(whole).slice(offsetOf(expr), sizeOf(expr.type)));
  }
  case ExprKind::Call: return call(expr.routine(), expr.operands);
  case ExprKind::Aggregate: return aggregate(expr);
  case ExprKind::Contains:
    return {model[model[expr.operands[1]].type].isList() ? find(expr) : contains(expr)};
  case ExprKind::Count: return {countMembers(expr.operands[0])};
  case ExprKind::Join: return join(expr.type, expr.operands);
  case ExprKind::Remove: return remove(expr);
  case ExprKind::InState: return {(past ? *past : store.cells)[host.activityOf(expr.state())]};
  case ExprKind::NotYet: return {formulas.negation(host.hasOccurred(expr.event()))};
  case ExprKind::Choice: return choice(id);
  case ExprKind::Fresh: return {formulas.number(OpaqueValues.low + freshValues++)};
  default: break;
  }
  store.giveUpIf(Always);
  return store.initialValue(expr.type);
}

SymbolicValue CodeEncoder::choice(ExprId id) {
  SymbolicValue value = store.choose(model[id].type);
  if (layout.countValues(model[id].type) > MaxListedChoice)
    for (FormulaId scalar : value)
      store.relation.stimulus.picks.push_back({store.here(), scalar, id});
  return value;
}

FormulaId CodeEncoder::probe(llvm::function_ref<FormulaId()> condition) {
  llvm::SaveAndRestore own(store.relation.fails, Never);
  llvm::SaveAndRestore probing(isProbing, true);
  FormulaId holds = condition();
  return formulas.butNot(holds, store.relation.fails);
}

FormulaId CodeEncoder::differsBy(ExprId comparison, int64_t difference) {
  FormulaId left = scalar(model[comparison].operands[0]);
  return formulas.equal(operate(Operator::Subtract, left, scalar(model[comparison].operands[1])),
                        difference);
}

size_t CodeEncoder::offsetOf(const Expr &member) const {
  size_t offset = 0;
  for (const Field &field :
       llvm::ArrayRef(model[model[member.operands[0]].type].fields).take_front(member.value))
    offset += sizeOf(field.type);
  return offset;
}

SymbolicValue CodeEncoder::select(FormulaId condition, SymbolicValue ifTrue,
                                  const SymbolicValue &ifFalse) {
  for (auto [own, other] : llvm::zip_equal(ifTrue, ifFalse))
    own = formulas.choice(condition, own, other);
  return ifTrue;
}

SymbolicValue CodeEncoder::valueAs(ExprId id, TypeId type) {
  if (!id)
    return store.initialValue(type);
  if (model[id].kind == ExprKind::Any)
    return SymbolicValue(sizeOf(type), formulas.number(Unchecked));
  return model[type].isScalar() ? SymbolicValue{store.checked(scalar(id), valuesOf(model, type))}
                                : value(id);
}

SymbolicValue CodeEncoder::variable(VariableId id) {
  size_t size = sizeOf(model[id].type);
  if (model[id].storage == Storage::State && past)
    return {past->begin() + homes[id].index, past->begin() + homes[id].index + size};
  if (model[id].storage == Storage::Sensor && valueSites && !isProbing)
    probeScalars(valueSites->ofVariable(id), Field{{}, model[id].type},
                 store.read(homes[id], size));
  if (model[id].storage != Storage::Reference)
    return store.read(homes[id], size);
  const Places &places = references.at(id);
  SymbolicValue result = store.read(places.front().second, size);
  for (auto [condition, first] : llvm::drop_begin(places))
    result = select(condition, store.read(first, size), result);
  return result;
}

FormulaId CodeEncoder::positionOf(const Expr &index) {
  if (ExprId list = listOfItem(model, index))
    return itemIndex(index.operands[1], value(list).front(), model[list].type);
  Interval indices = valuesOf(model, model[model[index.operands[0]].type].index);
  FormulaId given = store.checked(scalar(index.operands[1]), indices);
  return formulas.narrowed(formulas.difference(given, formulas.number(indices.low)),
                           {0, indices.size() - 1});
}

SymbolicValue CodeEncoder::element(const Expr &index) {
  ExprId list = listOfItem(model, index);
  SymbolicValue whole = value(list ? list : index.operands[0]);
  FormulaId position =
      list ? itemIndex(index.operands[1], whole.front(), model[list].type) : positionOf(index);
  size_t size = sizeOf(index.type);
  auto at = [&](size_t each) {
    return SymbolicValue(llvm::ArrayRef(whole).slice((list ? 1 : 0) + each * size, size));
  };
  ExactRange positions = formulas[position].range;
  SymbolicValue result = at(positions.low);
  for (Exact each = positions.low + 1; each <= positions.high; ++each)
    result = select(formulas.equal(position, each), at(each), result);
  return result;
}

FormulaId CodeEncoder::operate(Operator op, FormulaId a, FormulaId b) {
  auto [result, isDefined] = encodeOperator(formulas, op, a, b);
  store.failUnless(isDefined);
  return result;
}

FormulaId CodeEncoder::binary(const Expr &expr) {
  SymbolicValue left = value(expr.operands[0]);
  FormulaId needsRight = expr.op == Operator::And  ? left.front()
                         : expr.op == Operator::Or ? formulas.negation(left.front())
                                                   : Always;
  if (needsRight == Never)
    return left.front();
  SymbolicValue right = store.under(needsRight, [&] { return value(expr.operands[1]); });
  TypeId type = model[expr.operands[0]].type;
  if (model[type].isOrdinal() || (expr.op != Operator::Equal && expr.op != Operator::NotEqual))
    return operate(expr.op, left.front(), right.front());
  return formulas.equal(areEqual(type, left, right), expr.op == Operator::Equal);
}

FormulaId CodeEncoder::areEqual(TypeId type, const SymbolicValue &a, const SymbolicValue &b) {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  FormulaList equalities;
  // Unused items are equal anyway, but a proof should not need a lemma for that.
  for (auto [scalar, left, right, isUsed] : llvm::zip_equal(scalars, a, b, store.usesOf(type, a))) {
    if (model[scalar].kind != TypeKind::Set) {
      equalities.push_back(formulas.either(formulas.negation(isUsed), formulas.equal(left, right)));
      continue;
    }
    // A set is made of truths, which a solver compares faster than their sums.
    for (unsigned bit = 0; bit < model[model[scalar].element].size(); ++bit) {
      FormulaId own = formulas.bit(left, bit);
      equalities.push_back(formulas.equal(own, formulas.bit(right, bit)));
    }
  }
  return formulas.all(equalities);
}

SymbolicValue CodeEncoder::aggregate(const Expr &expr) {
  const Type &type = model[expr.type];
  if (type.kind == TypeKind::Set) {
    FormulaList members(model[type.element].size(), Never);
    for (ExprId operand : expr.operands) {
      FormulaId given = valueAs(operand, type.element).front();
      for (auto [bit, member] : llvm::enumerate(members))
        member =
            formulas.either(member, formulas.equal(given, Exact{model[type.element].low} + bit));
    }
    return {formulas.fromBits(members)};
  }
  SymbolicValue whole;
  if (type.isList())
    whole.push_back(formulas.number(expr.operands.size()));
  for (auto [position, part] : llvm::enumerate(expr.operands))
    whole.append(valueAs(part, type.partType(position)));
  for (size_t position = expr.operands.size(); position < type.capacity; ++position)
    whole.append(store.initialValue(type.element));
  return whole;
}

FormulaId CodeEncoder::contains(const Expr &expr) {
  FormulaId given = scalar(expr.operands[0]), set = scalar(expr.operands[1]), found = Never;
  const Type &members = model[model[model[expr.operands[1]].type].element];
  for (unsigned bit = 0; bit < members.size(); ++bit) {
    FormulaId isThis = formulas.equal(given, members.low + bit);
    found = formulas.either(found, formulas.both(isThis, formulas.bit(set, bit)));
  }
  return found;
}

} // namespace ambit
