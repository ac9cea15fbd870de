#include "Semantics/Statechart/Clocks.h"

namespace ambit {

Clocks::Clocks(Machine &machine, const ChartPlan &plan, const SystemOptions &options)
    : machine(machine), plan(plan), ignoresTime(options.ignoreTime) {
  for (TransitionId timed : plan.timed)
    fields.push_back({plan[timed].timer, plan[timed].window, 1});
  for (unsigned position = 0; position < plan.sent.capacity(); ++position)
    fields.push_back({plan.sentFields(position).timeLeft, plan.sentFields(position).window, 0});
}

void Clocks::beginStep(std::optional<Slack> given) {
  slack = given;
  lateness = slack ? slack->lateness : 0;
  started.clear();
  sent.clear();
}

inline Interval Clocks::read(MemoryView memory, size_t clock) const {
  const Fields &own = fields[clock];
  int64_t left = static_cast<int64_t>(memory.read(own.timeLeft)) - own.excess;
  return {own.window.size == 0 ? left : left - static_cast<int64_t>(memory.read(own.window)), left};
}

void Clocks::readAll(MemoryView memory, std::vector<Interval> &all) const {
  all.resize(plan.timed.size() + plan.sent.size(memory));
  for (size_t clock = 0; clock < all.size(); ++clock)
    all[clock] = read(memory, clock);
}

void Clocks::write(size_t clock, Interval value) {
  machine.write(fields[clock].timeLeft, value.high + fields[clock].excess);
  machine.write(fields[clock].window, value.high - value.low);
}

bool Clocks::includes(Config wide, Config narrow) const {
  PackedConfig widened(narrow, narrow + plan.configWords);
  auto adopt = [&](BitSpan bits) {
    writeBits(widened.data(), bits.address, bits.size, readBits(wide, bits.address, bits.size));
  };
  for (size_t clock = 0; clock < plan.timed.size() + plan.sent.size(wide); ++clock) {
    if (!read(wide, clock).contains(read(narrow, clock)))
      return false;
    adopt(fields[clock].timeLeft);
    adopt(fields[clock].window);
  }
  return areSame(wide, widened.data(), plan.configWords);
}

Interval Clocks::valueFor(Interval delay) const {
  if (ignoresTime)
    return {std::min<int64_t>(delay.low, 1), std::min<int64_t>(delay.high, 1)};
  // What has no delay is part of the present reaction, whenever that is.
  if (!slack || !plan.hasWindows || delay.high == 0)
    return delay;
  return {std::max(delay.low - slack->tolerance, std::min<int64_t>(delay.low, 1)),
          std::min<int64_t>(delay.high + slack->tolerance + lateness, INT32_MAX)};
}

void Clocks::start(TransitionId timed, Interval delay, Interval possible) {
  write(plan[timed].clock, valueFor(slack ? possible : delay));
  started.push_back(timed);
}

void Clocks::restore(TransitionId timed, Config source) {
  write(plan[timed].clock, read(source, plan[timed].clock));
  llvm::erase(started, timed);
}

void Clocks::send(Signal signal, int64_t delay, Interval possible, uint32_t tag) {
  Interval value = valueFor(slack ? possible : Interval{delay, delay});
  unsigned position = plan.sent.size(machine.memory());
  while (position > 0 && read(machine.memory(), plan.timed.size() + position - 1).high > value.high)
    --position;
  plan.sent.insert(machine, position, signal);
  write(plan.timed.size() + position, value);
  machine.write(plan.sentFields(position).tag, tag);
  sent.emplace_back(tag, value.high);
}

void Clocks::cancel(uint32_t tag) {
  std::erase_if(sent, [&](auto each) { return each.first == tag; });
  for (unsigned position = plan.sent.size(machine.memory()); position-- > 0;)
    if (machine.read(plan.sentFields(position).tag) == tag)
      plan.sent.erase(machine, position);
}

StartedClocks Clocks::startedClocks() const {
  StartedClocks found;
  for (TransitionId timed : started)
    found.push_back({FactKind::Wait, plan[timed].clock});
  // Pending events change places, so one is known by its tag and its time.
  std::vector<std::pair<Word, Word>> fresh = sent;
  for (uint32_t position = 0; !fresh.empty() && position < plan.sent.size(machine.memory());
       ++position) {
    ChartPlan::SentFields entry = plan.sentFields(position);
    auto own = llvm::find(fresh, std::pair(machine.read(entry.tag), machine.read(entry.timeLeft)));
    if (own == fresh.end())
      continue;
    found.push_back({FactKind::Wait, static_cast<uint32_t>(plan.timed.size() + position)});
    fresh.erase(own);
  }
  return found;
}

void Clocks::addChanges(Config target, Facts startedNow, TimerChanges &changes) const {
  for (uint32_t clock = 0, count = plan.timed.size() + plan.sent.size(target); clock < count;
       ++clock)
    if (int64_t left = read(target, clock).high; left > 0)
      (llvm::is_contained(startedNow, Fact{FactKind::Wait, clock}) ? changes.started : changes.kept)
          .push_back(left);
}

bool Clocks::expiresWith(size_t clock, size_t leader) const {
  return leader < clock && clock < plan.timed.size() &&
         plan[plan.timed[clock]].leader == plan.timed[leader] &&
         values[clock].low == values[leader].low && values[clock].high == values[leader].high;
}

std::optional<Clocks::Expiry> Clocks::chooseExpiry(int64_t milliseconds) {
  int64_t deadline = INT64_MAX;
  for (Interval value : values)
    deadline = value.high < 0 ? deadline : std::min(deadline, value.high);
  int64_t horizon = std::min(deadline, milliseconds);

  // The first choice leaves each window open for as long as it can be.
  llvm::SmallVector<std::optional<Expiry>, 4> candidates(1);
  int64_t last = horizon;
  for (size_t clock = 0; clock < values.size() && (slack || last == horizon); ++clock) {
    Interval value = values[clock];
    if (value.high < 0 || value.low > last)
      continue;
    Expiry expiry{clock, {slack ? value.low : last, last}};
    if (value.high == last && last == horizon)
      candidates.front() = expiry;
    else if (llvm::none_of(candidates,
                           [&](auto &each) { return each && expiresWith(clock, each->clock); }))
      candidates.push_back(expiry);
    // A later clock can go first only at an earlier instant.
    last = std::min(last, value.high - 1);
  }
  return candidates[candidates.size() == 1 ? 0 : machine.choices.choose(candidates.size())];
}

std::optional<size_t> Clocks::advance(int64_t &milliseconds) {
  // Unless time passes, only a clock that this step has set can be due, or one that its stimulus
  // names. So the step does not depend on the others.
  readAll(milliseconds == 0 && !plan.hasWindows ? machine.config() : machine.memory(), values);
  std::optional<Expiry> next = chooseExpiry(milliseconds);
  int64_t passing = next ? next->instants.low : milliseconds;
  milliseconds -= passing;
  if (next && values[next->clock].high != 0)
    lateness = next->instants.high - next->instants.low;
  if (passing == 0 && !plan.hasWindows)
    return next ? std::optional(next->clock) : std::nullopt;
  for (auto [clock, value] : llvm::enumerate(values)) {
    if (value.high < 0)
      continue;
    // A clock that has had its turn at this instant cannot expire before the next.
    int64_t soonest = !next || clock < next->clock;
    bool isDue = next && expiresWith(clock, next->clock);
    write(clock, isDue ? Interval()
                       : Interval{std::max(value.low - passing, soonest), value.high - passing});
  }
  return next ? std::optional(next->clock) : std::nullopt;
}

} // namespace ambit
