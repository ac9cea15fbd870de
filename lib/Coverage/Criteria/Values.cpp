// The values that come in, the bits that go out, and the near misses of equalities in guards.
#include "Coverage/Criteria/CodeMap.h"
#include "Coverage/Criteria/Instances.h"
#include "Coverage/Criteria/ReportMonitor.h"
#include "IR/Clauses.h"
#include "Semantics/ExprRanges.h"
#include "Semantics/StepText.h"
#include "Semantics/ValueSites.h"

namespace ambit {
namespace {

constexpr size_t MaxAimsAtValue = 8;

class ValueLister {
public:
  explicit ValueLister(const CoverageSubject &subject)
      : model(subject.model), printer(subject.printer), code(model), sites(model), ranges(model) {
    for (TransitionId id : model.transitions.ids()) {
      for (const EventPatterns &patterns : model[id].trigger)
        for (const EventPattern &pattern : patterns)
          takers[{pattern.event, model[id].owner}].push_back(id);
      for (VariableId variable : model[id].any)
        choosers[variable].push_back(id);
    }
    for (const auto &[id, place] : code.expressions())
      if (model[id].kind == ExprKind::Variable)
        readings[model[id].variable()].push_back(&place);
  }

  std::vector<ReportMonitor::Entry> run() {
    std::vector<ReportMonitor::Entry> entries;
    for (ValueSiteId id : sites.ids()) {
      const ValueSite &site = sites[id];
      std::optional<ReportMonitor::Entry> common =
          site.cases.empty() ? std::nullopt : entryFor(site);
      for (int64_t number = 0; common && number < std::ssize(site.cases); ++number) {
        ReportMonitor::Entry &entry = entries.emplace_back(*common);
        entry.fact = {FactKind::Value, id.index, number};
        entry.requirement.text += " with " + describe(site, site.cases[number]);
        if (site.kind == ValueSite::Kind::Equality)
          addNearMissAims(site, site.cases[number], entry.aims);
        if (site.kind == ValueSite::Kind::Output &&
            model[model[site.expr].type].kind == TypeKind::Int)
          for (Aim &aim : entry.aims)
            aimAtBit(site.expr, site.cases[number], aim);
      }
    }
    return entries;
  }

private:
  /// What the cases of a site have in common. Absent if no step comes there.
  std::optional<ReportMonitor::Entry> entryFor(const ValueSite &site) {
    switch (site.kind) {
    case ValueSite::Kind::Input: {
      EventId input(site.subject);
      return whereOneFires(takers[{input, site.body}],
                           {"input " + printer.text(input), model[input].location});
    }
    case ValueSite::Kind::Variable: return entryFor(VariableId(site.subject));
    case ValueSite::Kind::Output: return entryFor(StmtId(site.subject), site.expr);
    case ValueSite::Kind::Equality: break;
    }
    TransitionId tried(site.subject);
    return {{.requirement = {printer.describe(tried), model[site.expr].location},
             .owner = model[tried].owner}};
  }

  std::optional<ReportMonitor::Entry> entryFor(VariableId variable) {
    Location location = model[variable].location;
    if (auto own = choosers.find(variable); own != choosers.end())
      return whereOneFires(own->second, {printer.describe(own->second.front()), location});
    if (!readings.contains(variable))
      return std::nullopt;
    ReportMonitor::Entry entry{.requirement = {"sensor read", location}};
    for (const CodeMap::Place *place : readings[variable])
      code.addAims(*place, entry.aims);
    return entry;
  }

  std::optional<ReportMonitor::Entry> entryFor(StmtId output, ExprId argument) const {
    auto found = code.statements().find(output);
    if (found == code.statements().end())
      return std::nullopt;
    const CodeMap::Place &place = found->second;
    ReportMonitor::Entry entry{
        .requirement = {llvm::StringRef(printer.text(output)).rtrim(';').str(),
                        model[argument].location},
        .occasion = code.prerequisiteOf(place),
        .owner = code.ownerOf(place)};
    code.addAims(place, entry.aims);
    return entry;
  }

  ReportMonitor::Entry whereOneFires(llvm::ArrayRef<TransitionId> transitions,
                                     Requirement requirement) const {
    ReportMonitor::Entry entry{.requirement = std::move(requirement),
                               .owner = model[transitions.front()].owner};
    for (TransitionId id : transitions)
      entry.occasion.emplace_back(sign::Fires{id});
    for (TransitionId id : transitions.take_front(MaxAimsAtValue))
      entry.aims.push_back({id});
    return entry;
  }

  /// A stored number may have to count up to the bit. So may one that a guard equates with it.
  void aimAtBit(ExprId number, ValueCase wanted, Aim &aim) const {
    std::vector<ExprId> candidates = {number};
    for (ExprId clause :
         comparisonsOf(model, aim.transition ? model[aim.transition].guard : ExprId()))
      for (size_t side : {0, 1})
        if (model[clause].op == Operator::Equal &&
            sameExpr(model, model[clause].operands[side], number))
          candidates.push_back(model[clause].operands[1 - side]);
    auto stored =
        llvm::find_if(candidates, [&](ExprId each) { return isWorthAiming(model, each); });
    if (stored != candidates.end())
      aim.conditions.push_back(
          {.expr = *stored, .truth = wanted.kind == ValueCase::Kind::HasBit, .bit = wanted.number});
  }

  /// The sides are to be a bit apart, on whichever side their ranges allow.
  void addNearMissAims(const ValueSite &site, ValueCase miss, std::vector<Aim> &aims) {
    Aim aim{.transition = TransitionId(site.subject), .fires = false};
    for (auto [part, truth] : decidingContextOf(model, model[aim.transition].guard, site.expr))
      aim.conditions.push_back({part, truth});
    Interval left = ranges.of(model[site.expr].operands[0]);
    Interval right = ranges.of(model[site.expr].operands[1]);
    int64_t unit = int64_t{1} << 8 * miss.number;
    for (int64_t difference : {unit, -unit}) {
      // Against a constant, it must neither carry into the next byte nor leave the range.
      auto suits = [&](Interval fixed, Interval free, int64_t change) {
        std::optional<int64_t> near = apply(Operator::Add, fixed.low, change);
        return fixed.size() != 1 ||
               (near && free.contains(*near) && ((*near ^ fixed.low) & miss.mask()) == 0);
      };
      if (suits(right, left, difference) && suits(left, right, -difference))
        aims.emplace_back(aim).conditions.push_back({.expr = site.expr, .difference = difference});
    }
    if (aims.empty())
      aims.push_back(aim);
  }

  std::string describe(const ValueSite &site, ValueCase wanted) const {
    auto textOf = [&](TypeId type, int64_t scalar) {
      llvm::ArrayRef scalars(scalar);
      return valueText(model, type, scalars);
    };
    if (wanted.kind == ValueCase::Kind::IsStale)
      return site.name + " no longer in use";
    if (wanted.kind == ValueCase::Kind::Is && model[site.type].kind == TypeKind::Opaque)
      return site.name + " never issued";
    if (wanted.kind == ValueCase::Kind::Is)
      return fmt::format("{} = {}", site.name, textOf(site.type, wanted.number));
    if (wanted.kind == ValueCase::Kind::MissesInByte)
      return fmt::format("{} differing from {} in byte {} only",
                         printer.text(model[site.expr].operands[0]),
                         printer.text(model[site.expr].operands[1]), wanted.number);
    bool isSet = wanted.kind == ValueCase::Kind::HasBit;
    if (const Type &type = model[site.type]; type.kind == TypeKind::Set)
      return fmt::format("{} {} {}", textOf(type.element, model[type.element].low + wanted.number),
                         isSet ? "in" : "not in", site.name);
    return fmt::format("bit {} of {} {}", wanted.number, site.name, isSet ? "set" : "clear");
  }

  const Model &model;
  const Printer &printer;
  CodeMap code;
  ValueSites sites;
  ExprRanges ranges;
  std::map<std::pair<EventId, BodyId>, std::vector<TransitionId>> takers;
  /// Of each `any` variable.
  std::map<VariableId, std::vector<TransitionId>> choosers;
  std::map<VariableId, std::vector<const CodeMap::Place *>> readings;
};

} // namespace

MadeRequirements allValues(const CoverageSubject &subject) {
  std::vector<ReportMonitor::Entry> entries = ValueLister(subject).run();
  if (entries.empty())
    return subject.refuse("all-values needs arguments, sensors or guards that compare wide "
                          "numbers, and this model has none");
  return forEachInstance(subject, std::make_unique<ReportMonitor>(std::move(entries)));
}

} // namespace ambit
