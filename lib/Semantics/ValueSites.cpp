#include "Semantics/ValueSites.h"

#include "IR/Clauses.h"
#include "IR/Harness.h"
#include "IR/Lists.h"
#include "IR/Opaque.h"
#include "Semantics/ExprRanges.h"
#include "Semantics/ValueRanges.h"

#include <llvm/ADT/Sequence.h>

#include <set>

namespace ambit {
namespace {

using ValueCases = std::vector<ValueCase>;

constexpr int64_t ByteValues = 256, MaxMissedBytes = 7;
/// No test is asked to count further than this for the sake of a bit.
constexpr int64_t MaxCountedSteps = 1000;

/// The bits in which two of the values differ, the sign included.
int64_t varyingBitsOf(Interval values) {
  auto width = [](int64_t value) { return std::bit_width(static_cast<uint64_t>(value)); };
  return values.low < 0 && values.high >= 0 ? width(values.high | ~values.low) + 1
                                            : width(values.low ^ values.high);
}

ValueCases eachValueOf(Interval values) {
  ValueCases cases;
  for (int64_t value : llvm::seq_inclusive(values.low, values.high))
    cases.push_back({ValueCase::Kind::Is, value});
  return cases;
}

ValueCases casesOfInput(TypeKind kind, Interval values) {
  if (kind == TypeKind::Bool || kind == TypeKind::Enum)
    return eachValueOf(values);
  if (kind == TypeKind::Int || kind == TypeKind::Set)
    return {{ValueCase::Kind::Is, values.low}, {ValueCase::Kind::Is, values.high}};
  if (kind == TypeKind::Opaque)
    return {{ValueCase::Kind::Is, storedOpaque(NeverIssued)}, {ValueCase::Kind::IsStale}};
  return {};
}

ValueCases casesOfOutput(TypeKind kind, Interval values) {
  if (kind == TypeKind::Bool || kind == TypeKind::Enum)
    return eachValueOf(values);
  ValueCases cases;
  if (kind == TypeKind::Int || kind == TypeKind::Set)
    for (int64_t bit : llvm::seq(varyingBitsOf(values)))
      cases.insert(cases.end(), {{ValueCase::Kind::HasBit, bit}, {ValueCase::Kind::LacksBit, bit}});
  return cases;
}

bool canMissInByte(Interval left, Interval right, int64_t byte) {
  if (left.size() == 1)
    std::swap(left, right);
  if (right.size() != 1)
    return 8 * byte < varyingBitsOf(hullOf(left, right));
  return llvm::any_of(llvm::seq<int64_t>(1, ByteValues),
                      [&](int64_t flips) { return left.contains(right.low ^ flips << 8 * byte); });
}

} // namespace

class ValueSites::Builder {
public:
  Builder(const Model &model, ValueSites &table) : model(model), table(table), ranges(model) {
    for (auto [counter, values] : counterRangesOf(model, MaxCountedSteps))
      ranges.assume(counter, values);
  }

  void run() {
    std::set<EventId> inputs;
    for (EventId id : model.events.ids())
      if (model[id].kind == EventKind::Input)
        inputs.insert(model[id].delivers ? model[id].delivers : id);
    for (TransitionId id : model.transitions.ids())
      addTransition(id, inputs);
    for (VariableId id : model.variables.ids())
      if (model[id].storage == Storage::Sensor)
        addVariable(id);
    for (StmtId id : model.stmts.ids())
      if (const Stmt &stmt = model[id];
          stmt.kind == StmtKind::Output ||
          (stmt.kind == StmtKind::Emit && model[stmt.event()].kind == EventKind::Output))
        addOutput(id);
  }

private:
  void addTransition(TransitionId id, const std::set<EventId> &inputs) {
    const Transition &transition = model[id];
    for (const EventPatterns &patterns : transition.trigger)
      for (const EventPattern &pattern : patterns)
        if (inputs.contains(pattern.event) &&
            table.ofInput(pattern.event, transition.owner).empty())
          for (const auto &[name, type] : model[pattern.event].parameters)
            addValue(
                {ValueSite::Kind::Input, pattern.event.index, transition.owner, {}, name, type});
    // Within a border, it is the implementation that chooses among the copies.
    if (model.harness && !model.harness->whole)
      for (VariableId variable : transition.any)
        addVariable(variable);
    for (ExprId clause : comparisonsOf(model, transition.guard))
      if (model[clause].op == Operator::Equal || model[clause].op == Operator::NotEqual)
        addEquality(id, clause);
  }

  void addVariable(VariableId id) {
    if (table.ofVariable(id).empty())
      addValue({ValueSite::Kind::Variable, id.index, {}, {}, model[id].name, model[id].type});
  }

  void addOutput(StmtId id) {
    const std::vector<Field> &parameters = model[model[id].event()].parameters;
    for (auto [parameter, argument] :
         llvm::zip(parameters, llvm::ArrayRef(model[id].operands).take_back(parameters.size())))
      addValue({ValueSite::Kind::Output, id.index, {}, argument, parameter.name, parameter.type},
               argument);
  }

  void addEquality(TransitionId transition, ExprId clause) {
    Interval left = ranges.of(model[clause].operands[0]);
    Interval right = ranges.of(model[clause].operands[1]);
    if (hullOf(left, right).size() <= ByteValues ||
        model[model[model[clause].operands[0]].type].kind == TypeKind::Opaque)
      return;
    ValueSite site{.kind = ValueSite::Kind::Equality, .subject = transition.index, .expr = clause};
    for (int64_t byte : llvm::seq(MaxMissedBytes))
      if (canMissInByte(left, right, byte))
        site.cases.push_back({ValueCase::Kind::MissesInByte, byte});
    add(std::move(site));
  }

  /// Adds the sites of a value of any type. `source` is the expression that gives it, if one does.
  void addValue(ValueSite site, ExprId source = {}) {
    const Type &type = model[site.type];
    bool isFixed = source && (model[source].kind == ExprKind::Any || folder.fold(source));
    if (type.isScalar()) {
      Interval values = valuesOf(model, site.type);
      if (source && !isFixed)
        values = clampedTo(ranges.of(source), values);
      if (!isFixed && values.size() > 1)
        site.cases = (site.kind == ValueSite::Kind::Output ? casesOfOutput
                                                           : casesOfInput)(type.kind, values);
      return add(std::move(site));
    }
    auto addPart = [&](const std::string &suffix, TypeId part, ExprId own) {
      ValueSite inner = site;
      inner.name += suffix;
      inner.type = part;
      addValue(std::move(inner), isFixed ? source : own);
    };
    if (type.isList()) {
      ValueSite size = site;
      size.name = "size(" + site.name + ")";
      size.type = type.fields[SizeField].type;
      addValue(std::move(size), isFixed ? source : ExprId());
      return addPart("", type.fields[ItemsField].type, {});
    }
    bool isSpelledOut = source && model[source].kind == ExprKind::Aggregate;
    for (auto [position, field] : llvm::enumerate(type.fields))
      addPart("." + field.name, field.type,
              isSpelledOut ? model[source].operands[position] : ExprId());
    if (type.kind != TypeKind::Array)
      return;
    std::vector<ValueSiteId> &group = groupOf(site);
    size_t first = group.size();
    addPart("[*]", type.element, {});
    size_t stride = group.size() - first;
    while (group.size() < first + stride * model[type.index].size())
      group.push_back(group[group.size() - stride]);
  }

  std::vector<ValueSiteId> &groupOf(const ValueSite &site) {
    return table.groups[{site.kind, site.subject, site.body}];
  }

  void add(ValueSite site) {
    site.firstCase = std::exchange(caseCount, caseCount + site.cases.size());
    std::vector<ValueSiteId> &group = groupOf(site);
    group.push_back(table.sites.add(std::move(site)));
  }

  const Model &model;
  ValueSites &table;
  ExprRanges ranges;
  Folder folder{model};
  uint32_t caseCount = 0;
};

ValueSites::ValueSites(const Model &model) { Builder(model, *this).run(); }

llvm::ArrayRef<ValueSiteId> ValueSites::find(const Key &key) const {
  auto found = groups.find(key);
  if (found == groups.end())
    return {};
  return found->second;
}

} // namespace ambit
