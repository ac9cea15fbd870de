#include "Semantics/Stimuli.h"

#include "IR/Fold.h"

#include <numeric>

namespace ambit {
namespace {

template <typename Item>
void addSorted(std::vector<Item> &items, const std::vector<Item> &more) {
  std::vector<Item> both;
  std::ranges::set_union(items, more, std::back_inserter(both));
  items = std::move(both);
}

} // namespace

void Stimuli::clear() {
  inputs.clear();
  heeded.clear();
  takesSets = takesEmptyStep = false;
  deadlines.clear();
  windows.clear();
}

void Stimuli::add(const Stimuli &other) {
  addSorted(inputs, other.inputs);
  addSorted(heeded, other.heeded);
  takesSets |= other.takesSets;
  takesEmptyStep |= other.takesEmptyStep;
  addSorted(deadlines, other.deadlines);
  llvm::append_range(windows, other.windows);
}

std::vector<int64_t> valuesFromZero(Interval range) {
  std::vector<int64_t> values;
  for (int64_t value = range.initial(); value <= range.high; ++value)
    values.push_back(value);
  for (int64_t value = range.initial() - 1; value >= range.low; --value)
    values.push_back(value);
  return values;
}

int64_t waitPastWindows(llvm::ArrayRef<Interval> windows, int64_t wait) {
  for (int64_t before = -1; std::exchange(before, wait) != wait;)
    for (Interval window : windows)
      wait = window.contains(wait) ? window.high : wait;
  return wait;
}

bool Stimuli::forEachSetOfInputs(llvm::function_ref<bool(Facts)> visit) const {
  llvm::ArrayRef<EventId> combined = simultaneous();
  for (size_t size = 1; size <= combined.size(); ++size) {
    std::vector<uint8_t> taken(combined.size());
    std::fill_n(taken.begin(), size, 1);
    do {
      llvm::SmallVector<Fact> set;
      for (auto [input, isTaken] : llvm::zip(combined, taken))
        if (isTaken)
          set.push_back({FactKind::Input, input.index});
      if (!visit(set))
        return false;
    } while (std::prev_permutation(taken.begin(), taken.end()));
  }
  for (EventId input : inputs)
    if (!llvm::binary_search(combined, input) && !visit(Fact{FactKind::Input, input.index}))
      return false;
  return !needsEmptyStep() || visit({});
}

PartialWaits::PartialWaits(const Model &model, int64_t timeStep) : timeStep(timeStep) {
  int64_t divisor = 0;
  for (int64_t delay : constantDelaysOf(model))
    divisor = std::gcd(divisor, delay);
  margin = std::max<int64_t>(divisor / 2, 1);
}

void PartialWaits::begin(int64_t nextDeadline) {
  deadline = nextDeadline;
  overlaps = false;
  chosen.clear();
}

void PartialWaits::add(const TimerChanges &changes) {
  if (deadline <= 1)
    return;
  for (int64_t started : changes.started)
    for (int64_t kept : changes.kept) {
      overlaps = true;
      // After these the two expire together, and in the other order.
      for (int64_t wait : {kept - started, kept - started + margin, timeStep})
        if (wait > 0 && wait < deadline && !llvm::is_contained(chosen, wait))
          chosen.insert(llvm::lower_bound(chosen, wait), wait);
    }
}

std::set<int64_t> constantDelaysOf(const Model &model) {
  std::set<int64_t> delays;
  Folder folder(model);
  auto add = [&](ExprId delay) {
    if (std::optional<int64_t> value = delay ? folder.foldScalar(delay) : std::nullopt)
      delays.insert(*value);
  };
  for (const Stmt &stmt : model.stmts)
    if (stmt.kind == StmtKind::Send)
      add(stmt.operands.front());
  for (const Transition &transition : model.transitions) {
    add(transition.delay);
    add(transition.latest);
  }
  return delays;
}

} // namespace ambit
