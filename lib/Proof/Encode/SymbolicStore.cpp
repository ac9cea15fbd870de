#include "Proof/Encode/SymbolicStore.h"

#include "IR/Lists.h"
#include "IR/Opaque.h"
#include "Semantics/StepText.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr size_t MaxFormulas = 400'000, MaxCells = 20'000;
/// Of a loop whose condition is known to hold.
constexpr unsigned MaxCertainRounds = 4096;
constexpr Work FormulaWork = 2, CellsPerWork = 32;

} // namespace

SymbolicStore::SymbolicStore(const Model &model, StepRelation &relation, FormulaSolver &solver)
    : model(model), relation(relation), formulas(relation.formulas), solver(solver),
      formulasBefore(formulas.size()), formulasPaidFor(formulas.size()) {
  relation.isLegal = relation.stimulusFits = Always;
  relation.fails = relation.passesBound = relation.isUnencoded = Never;
}

FormulaId SymbolicStore::declare(const std::string &key, Interval values, StepRelation::Part part,
                                 Home home) {
  FormulaId variable = part.now = formulas.variable(key, values);
  if (values.size() > 1) {
    relation.partIndex[variable.index] = relation.parts.size();
    relation.parts.push_back(std::move(part));
    homes.push_back(home);
  }
  return variable;
}

CellId SymbolicStore::addPart(const std::string &key, Interval values, StepRelation::Part part) {
  return addCell(declare(key, values, std::move(part), {CellId(cells.size())}));
}

CellId SymbolicStore::addScalarPart(const std::string &key, const StepRelation::Part &part) {
  const Type &type = model[part.type];
  if (type.kind != TypeKind::Set)
    return addPart(key, valuesOf(model, part.type), part);
  FormulaList members;
  for (unsigned bit = 0; bit < model[type.element].size(); ++bit) {
    int64_t member = model[type.element].low + bit;
    llvm::ArrayRef scalars(member);
    members.push_back(declare(
        fmt::format("{}.{}", key, bit), {0, 1},
        {.name = fmt::format("({} in {})", valueText(model, type.element, scalars), part.name),
         .read = [bit, whole = part.read](Config config) { return whole(config) >> bit & 1; }},
        {CellId(cells.size()), bit}));
  }
  return addCell(formulas.fromBits(members));
}

SymbolicValue SymbolicStore::anyValue(const std::string &key, TypeId type) {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  SymbolicValue value;
  for (auto [position, scalar] : llvm::enumerate(scalars)) {
    std::string own = fmt::format("{}.{}", key, position);
    FormulaList members;
    if (model[scalar].kind == TypeKind::Set)
      for (unsigned bit = 0; bit < model[model[scalar].element].size(); ++bit)
        members.push_back(formulas.variable(fmt::format("{}.{}", own, bit), {0, 1}));
    Interval values = model[scalar].kind == TypeKind::Opaque ? Interval{NeverIssued, MaxReference}
                                                             : valuesOf(model, scalar);
    value.push_back(members.empty() ? formulas.variable(own, values) : formulas.fromBits(members));
  }
  for (auto [own, isUsed, initial] :
       llvm::zip_equal(value, usesOf(type, value), initialValue(type)))
    own = formulas.choice(isUsed, own, initial);
  return value;
}

FormulaList SymbolicStore::usesOf(TypeId type, llvm::ArrayRef<FormulaId> value) {
  FormulaList uses;
  for (std::optional<ItemPosition> item : itemPositionsOf(model, type))
    uses.push_back(
        !item ? Always
              : formulas.butNot(uses[item->size],
                                formulas.atMost(value[item->size], formulas.number(item->index))));
  return uses;
}

FormulaList SymbolicStore::usesOf(llvm::ArrayRef<Field> parts, llvm::ArrayRef<FormulaId> values) {
  FormulaList uses;
  for (const Field &part : parts)
    llvm::append_range(uses, usesOf(part.type, values.drop_front(uses.size())));
  return uses;
}

SymbolicValue SymbolicStore::initialValue(TypeId type) {
  std::vector<TypeId> scalars;
  appendScalarTypes(model, type, scalars);
  SymbolicValue value;
  for (TypeId scalar : scalars)
    value.push_back(formulas.number(valuesOf(model, scalar).initial()));
  return value;
}

std::vector<CellId> SymbolicStore::partsOfKind(TypeKind kind) const {
  std::vector<CellId> found;
  for (auto [home, part] : llvm::zip_equal(homes, relation.parts))
    if (part.type && model[part.type].kind == kind)
      found.push_back(home.cell);
  return found;
}

void SymbolicStore::resetParts() {
  std::vector<int64_t> values = relation.valuesIn(nullptr);
  for (auto [home, value] : llvm::zip_equal(homes, values))
    cells[home.cell] = formulas.number(value);
}

void SymbolicStore::finishParts() {
  for (auto [home, part] : llvm::zip_equal(homes, relation.parts))
    part.next = home.bit ? formulas.bit(cells[home.cell], *home.bit)
                         : formulas.narrowed(cells[home.cell], formulas[part.now].range);
}

SymbolicValue SymbolicStore::read(CellId first, size_t count) const {
  return {cells.begin() + first.index, cells.begin() + first.index + count};
}

void SymbolicStore::write(CellId first, llvm::ArrayRef<FormulaId> scalars) {
  llvm::copy(scalars, cells.begin() + first.index);
}

void SymbolicStore::oneOf(llvm::ArrayRef<FormulaId> conditions,
                          llvm::function_ref<void(size_t)> body) {
  if (const auto *certain = llvm::find(conditions, Always); certain != conditions.end())
    return body(certain - conditions.begin());
  if (llvm::all_of(conditions, [&](FormulaId each) { return here(each) == Never; }))
    return;
  IdVector<CellId, FormulaId> before = cells, joined = cells;
  for (auto [position, condition] : llvm::enumerate(conditions)) {
    if (here(condition) == Never || isExhausted(cells.size() / CellsPerWork))
      continue;
    under(condition, [&, position = position] { body(position); });
    for (CellId cell : cells.ids()) {
      FormulaId after = std::exchange(cells[cell], before[cell]);
      if (after != before[cell])
        joined[cell] =
            after && joined[cell] ? formulas.choice(condition, after, joined[cell]) : FormulaId();
    }
  }
  cells = std::move(joined);
}

void SymbolicStore::repeat(unsigned rounds, llvm::function_ref<FormulaId()> condition,
                           llvm::function_ref<void()> body) {
  for (unsigned certainRounds = MaxCertainRounds; !isExhausted(1);) {
    FormulaId goesOn = condition();
    if (!mayHold(goesOn))
      return;
    if (unsigned &left = goesOn == Always ? certainRounds : rounds; left-- == 0)
      return giveUpIf(goesOn);
    when(goesOn, body);
  }
}

bool SymbolicStore::mayHold(FormulaId condition) {
  return condition == Always ||
         solver.checkAlone({here(condition), relation.isLegal, relation.stimulusFits}) !=
             FormulaSolver::Answer::Impossible;
}

FormulaId SymbolicStore::choose() {
  return formulas.variable(fmt::format("choice {}", choices++), {0, 1});
}

SymbolicValue SymbolicStore::choose(TypeId type) {
  return anyValue(fmt::format("choice {}", choices++), type);
}

void SymbolicStore::note(Fact fact, FormulaId condition) {
  FormulaId &known = relation.facts.try_emplace(fact, Never).first->second;
  known = formulas.either(known, here(condition));
}

void SymbolicStore::failUnless(FormulaId condition) {
  FormulaId failure = formulas.butNot(here(formulas.negation(condition)), relation.passesBound);
  relation.fails = formulas.either(relation.fails, failure);
}

void SymbolicStore::passBoundIf(FormulaId condition) {
  relation.passesBound =
      formulas.either(relation.passesBound, formulas.butNot(here(condition), relation.fails));
}

void SymbolicStore::giveUpIf(FormulaId condition) {
  FormulaId hasStopped = formulas.either(relation.fails, relation.passesBound);
  relation.isUnencoded =
      formulas.either(relation.isUnencoded, formulas.butNot(here(condition), hasStopped));
}

FormulaId SymbolicStore::checked(FormulaId value, Interval allowed) {
  failUnless(formulas.within(value, allowed));
  return formulas.narrowed(value, allowed);
}

bool SymbolicStore::isExhausted(Work more) {
  solver.spend(more + FormulaWork * (formulas.size() - formulasPaidFor));
  formulasPaidFor = formulas.size();
  return exhausted |= formulas.size() - formulasBefore > MaxFormulas || cells.size() > MaxCells ||
                      solver.mustStop();
}

} // namespace ambit
