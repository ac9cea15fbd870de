#include "Emit/Traceability/Traceability.h"

#include "Observe/Turn.h"
#include "Semantics/Properties/Exercises.h"
#include "Suite/Wording.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {
namespace {

using TracedElements = std::vector<Traceability::Element>;

/// The step of the turn that holds a position of the run.
size_t stepAt(const TransitionSystem &system, const Run &run, size_t position) {
  while (position + 1 < run.size() && position > 0 &&
         roleOf(system, run.facts(position)) == StepRole::Condition)
    ++position;
  while (position > 0 && isPassive(system, run.facts(position)))
    --position;
  return position;
}

void addVisit(Traceability::Element &element, const TransitionSystem &system,
              llvm::ArrayRef<Run> runs, size_t test, size_t position) {
  if (element.visits.empty() || element.visits.back().test != test)
    element.visits.push_back({test, position, stepAt(system, runs[test], position)});
  element.status = Status::Covered;
}

void traceTransitions(TracedElements &elements, const TransitionSystem &system,
                      llvm::ArrayRef<Run> runs, const ElementScores &scores) {
  const Model &model = system.model();
  Wording wording(model);
  std::map<TransitionId, size_t> places;
  for (TransitionId id : model.transitions.ids())
    if (!model[id].notes->requirements.empty()) {
      places[id] = elements.size();
      elements.push_back({"transition", wording.precisely(id), model[id].location, scores.of(id),
                          model[id].notes->requirements});
    }
  for (size_t test = 0; test < runs.size() && !places.empty(); ++test)
    for (size_t position = 0; position < runs[test].size(); ++position)
      for (const Fact &fired : factsOf(runs[test].facts(position), FactKind::Fired))
        if (auto place = places.find(fired.transition()); place != places.end())
          addVisit(elements[place->second], system, runs, test, position);
}

void traceClaims(TracedElements &elements, TransitionSystem &system, llvm::ArrayRef<Run> runs,
                 const ElementScores &scores) {
  const Model &model = system.model();
  size_t firstProperty = elements.size(), firstInvariant = firstProperty + model.properties.size();
  for (PropertyId id : model.properties.ids())
    elements.push_back(
        {"property", model[id].name, model[id].location, scores.of(id), model[id].requirements});
  for (const Invariant &invariant : model.invariants)
    elements.push_back({"invariant", invariant.name, invariant.location, scores.of(invariant),
                        invariant.requirements});
  ExerciseFinder finder(model);
  for (size_t test = 0; test < runs.size(); ++test)
    for (auto [property, invariant, position] : finder.find(runs[test]))
      addVisit(
          elements[property ? firstProperty + property.index : firstInvariant + invariant.index],
          system, runs, test, position);
}

std::string someOf(llvm::ArrayRef<std::string> names) {
  constexpr size_t MaxNamed = 5;
  return fmt::format("'{}'{}", fmt::join(names.take_front(MaxNamed), "', '"),
                     names.size() > MaxNamed ? ", ..." : "");
}

} // namespace

std::vector<std::string> tagsOf(const Model &model) {
  std::set<std::string> found;
  auto add = [&](llvm::ArrayRef<std::string> tags) { found.insert(tags.begin(), tags.end()); };
  for (const Transition &transition : model.transitions)
    add(transition.notes->requirements);
  for (const TemporalProperty &property : model.properties)
    add(property.requirements);
  for (const Invariant &invariant : model.invariants)
    add(invariant.requirements);
  std::vector<std::string> tags(found.begin(), found.end());
  llvm::stable_sort(tags,
                    [](llvm::StringRef a, llvm::StringRef b) { return a.compare_numeric(b) < 0; });
  return tags;
}

Traceability::Traceability(Diagnostics &diags, TransitionSystem &system, llvm::ArrayRef<Run> runs,
                           const ElementScores &scores, llvm::ArrayRef<ListedRequirement> list) {
  traceTransitions(elements, system, runs, scores);
  traceClaims(elements, system, runs, scores);

  for (auto [place, element] : llvm::enumerate(elements))
    starts.try_emplace({element.location.file, element.location.offset}, place);

  // A tag finds its row as it is written, or else in any case.
  llvm::StringMap<size_t> byName, byLowerCase;
  std::vector<Location> rows;
  for (const ListedRequirement &listed : list)
    if (byName.try_emplace(listed.id, requirements.size()).second) {
      byLowerCase.try_emplace(llvm::StringRef(listed.id).lower(), requirements.size());
      requirements.push_back({listed.id, listed.description});
      rows.push_back(listed.location);
    }
  for (const std::string &tag : tagsOf(system.model())) {
    auto alike = byLowerCase.find(llvm::StringRef(tag).lower());
    size_t place = alike != byLowerCase.end() ? alike->second : requirements.size();
    if (byName.try_emplace(tag, place).second && place == requirements.size())
      requirements.push_back({.name = tag, .isUnlisted = !list.empty()});
  }
  for (auto [place, element] : llvm::enumerate(elements))
    for (const std::string &tag : element.tags)
      if (Entry &entry = requirements[byName[tag]];
          entry.elements.empty() || entry.elements.back() != place)
        entry.elements.push_back(place);

  std::vector<std::string> absent, unlisted;
  Location firstAbsent, firstUnlisted;
  for (auto [place, entry] : llvm::enumerate(requirements)) {
    std::set<size_t> tests;
    for (size_t element : entry.elements)
      for (const Visit &visit : elements[element].visits)
        tests.insert(visit.test);
    entry.tests = {tests.begin(), tests.end()};
    if (entry.elements.empty()) {
      firstAbsent = absent.empty() ? rows[place] : firstAbsent;
      absent.push_back(entry.name);
    } else if (entry.isUnlisted) {
      firstUnlisted = unlisted.empty() ? elements[entry.elements.front()].location : firstUnlisted;
      unlisted.push_back(entry.name);
    }
  }
  if (!absent.empty())
    diags.report(diag::UnmodelledRequirement, firstAbsent, "the model never mentions {}: {}",
                 counted(absent.size(), "requirement"), someOf(absent));
  if (!unlisted.empty())
    diags.report(diag::UnlistedRequirement, firstUnlisted,
                 "the list of requirements lacks {} of the model: {}",
                 counted(unlisted.size(), "tag"), someOf(unlisted));
}

std::vector<std::string> Traceability::tagsAt(Location place) const {
  auto next = starts.upper_bound({place.file, place.offset});
  if (!place || next == starts.begin())
    return {};
  const Element &element = elements[std::prev(next)->second];
  bool isWithin = element.location.file == place.file &&
                  place.offset < element.location.offset + element.location.length;
  return isWithin ? element.tags : std::vector<std::string>();
}

llvm::StringRef Traceability::statusOf(const Entry &entry) const {
  std::set<Status> found;
  for (size_t element : entry.elements)
    found.insert(elements[element].status);
  if (found.contains(Status::Covered))
    return found.contains(Status::Missed) || found.contains(Status::Unknown) ? "partly covered"
                                                                             : "covered";
  for (Status status : {Status::Missed, Status::Unknown, Status::Infeasible})
    if (found.contains(status))
      return statusName(status);
  return "not in the model";
}

} // namespace ambit
