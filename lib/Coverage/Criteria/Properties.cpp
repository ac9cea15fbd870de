#include "Coverage/Criteria/Properties.h"

#include "Coverage/Criteria/EventSources.h"

namespace ambit {
namespace {

/// Of one trigger, with different arguments.
constexpr size_t MaxObligations = 4;

bool isExpectation(const TemporalProperty &property) {
  return property.kind == TemporalProperty::Kind::Expect;
}

std::map<EventId, int64_t> temptationsOf(const Model &model, const TemporalProperty &property) {
  std::map<EventId, int64_t> inputs;
  if (isExpectation(property) || boundOf(model, property) == 0)
    return inputs;
  for (const EventPattern &pattern : property.subject.events)
    if (model[pattern.event].kind == EventKind::Output)
      inputs.merge(inputsLeadingTo(model, pattern.event));
  for (const Occurrence *ending : {&property.subject, &property.release})
    for (const EventPattern &pattern : ending->events)
      if (!ending->guard)
        inputs.erase(pattern.event);
  return inputs;
}

} // namespace

PropertyMonitor::PropertyMonitor(const CoverageSubject &subject, bool temptations)
    : model(subject.model), printer(subject.printer), system(subject.system), tracker(model) {
  for (uint32_t index = 0; index < tracker.mentions.size(); ++index) {
    if (tracker.mentions[index].role != EventRole::Trigger)
      continue;
    cases.push_back({index});
    if (temptations)
      for (auto [input, delay] : temptationsOf(model, tracker.propertyOf(index)))
        cases.push_back({index, input, delay});
  }
}

Requirement PropertyMonitor::describe(uint32_t index) const {
  auto [trigger, temptation, patience] = cases[index];
  const TemporalProperty &property = tracker.propertyOf(trigger);
  std::string text = fmt::format("property {}: {}", property.name,
                                 printer.text(tracker.mentions[trigger].pattern.event));
  if (temptation)
    text += fmt::format(", then {} while {} is barred", printer.text(temptation),
                        eventsText(model, property.subject));
  else if (isExpectation(property) || !property.release.events.empty())
    text += ", then " +
            eventsText(model, isExpectation(property) ? property.subject : property.release);
  else if (property.bound)
    text += fmt::format(", then {}ms pass", *boundOf(model, property));
  return {text, property.location};
}

Monitor::Memory PropertyMonitor::observe(Memory memory, const Move &move, Met &met) {
  if (memory == 0 && !hasFact(move.facts, FactKind::Occurred))
    return 0;
  std::vector<int64_t> kept = memories[memory];
  kept.resize(1 + cases.size());
  const Obligations &before = pending[kept.front()];
  Obligations after = before;
  tracker.advance(after, move.facts, [&](uint32_t trigger, auto outcome) {
    if (outcome == PropertyTracker::Outcome::Settled)
      met.push_back(std::ranges::find(cases, trigger, &Case::trigger) - cases.begin());
  });

  int64_t wait = waitOf(move.facts);
  for (auto [index, each, left] : llvm::enumerate(cases, llvm::drop_begin(kept))) {
    auto isPendingIn = [trigger = each.trigger](const Obligations &obligations) {
      return std::ranges::binary_search(obligations, trigger, {}, &Obligation::trigger);
    };
    if (!each.temptation || !isPendingIn(before))
      continue;
    if (left == 0 && llvm::is_contained(move.facts, Fact{FactKind::Input, each.temptation.index})) {
      left = each.patience;
      if (left == 0)
        met.push_back(index);
    } else if (left != 0 && wait != 0) {
      left = hasFact(move.facts, FactKind::Untimed) ? 0 : left - std::min(left, wait);
      if (left == 0 || !isPendingIn(after))
        met.push_back(index);
    }
    left = isPendingIn(after) ? left : 0;
  }
  forgetDetails(after);
  kept.front() = pending.intern(after);
  while (!kept.empty() && kept.back() == 0)
    kept.pop_back();
  return memories.intern(kept);
}

void PropertyMonitor::forgetDetails(Obligations &obligations) {
  for (size_t at = 0; at < obligations.size(); ++at) {
    if (isExpectation(tracker.propertyOf(obligations[at].trigger)))
      obligations[at].oldest = 0;
    while (at + MaxObligations < obligations.size() &&
           obligations[at + MaxObligations].trigger == obligations[at].trigger) {
      obligations.erase(obligations.begin() + at + 1);
      // It might have been the only one that is ever settled.
      system.noteGap(Gap::WideValues);
    }
  }
}

std::vector<uint32_t> PropertyMonitor::endingsOf(const Case &wanted) const {
  const TemporalProperty &property = tracker.propertyOf(wanted.trigger);
  std::vector<uint32_t> endings;
  if (wanted.temptation || (!isExpectation(property) && property.bound))
    return endings;
  for (auto [index, mention] : llvm::enumerate(tracker.mentions))
    if (mention.property == tracker.mentions[wanted.trigger].property &&
        mention.role == (isExpectation(property) ? EventRole::Subject : EventRole::Release))
      endings.push_back(index);
  return endings;
}

void PropertyMonitor::addAims(uint32_t index, std::vector<Aim> &aims) const {
  std::vector<uint32_t> mentions = endingsOf(cases[index]);
  mentions.push_back(cases[index].trigger);
  for (uint32_t mention : mentions)
    for (TransitionId id : transitionsBringing(model, tracker.mentions[mention].pattern.event))
      aims.push_back({id});
}

std::vector<Prerequisite> PropertyMonitor::prerequisites(uint32_t index) const {
  std::vector<Prerequisite> needed;
  Prerequisite endings;
  for (uint32_t mention : endingsOf(cases[index]))
    endings.emplace_back(sign::Reports{{FactKind::Occurred, mention}});
  if (!endings.empty())
    needed.push_back(std::move(endings));
  needed.push_back({sign::Reports{{FactKind::Occurred, cases[index].trigger}}});
  return needed;
}

MadeRequirements allProperties(const CoverageSubject &subject) {
  if (subject.model.properties.empty())
    return subject.refuse("all-properties needs properties, and this model has none");
  return std::make_unique<PropertyMonitor>(subject, /*temptations=*/true);
}

} // namespace ambit
