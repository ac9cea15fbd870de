#include "Semantics/Symbolic/LocalSolver.h"

#include "Semantics/Symbolic/FlatQuery.h"

#include <cmath>
#include <numbers>

namespace ambit {
namespace {

constexpr unsigned MaxRepairs = 6;
/// An unknown with so few values has each of them tried.
constexpr uint64_t FewValues = 8;
/// Where a remainder or a mask leaves no slope to follow, so many neighbours are tried.
constexpr int64_t MaxNeighbours = 64;
constexpr unsigned MaxScattered = 24;

class LocalSearch : public FlatQuery {
public:
  LocalSearch(const Terms &terms, const Query &query, int64_t wanted, const Valuation &start)
      : FlatQuery(terms, query), isChanged(inputs.size()) {
    required.insert(required.begin(), {positionOf(query.term), wanted});
    for (const Input &input : inputs) {
      auto given = llvm::find_if(start, [&](auto entry) { return entry.first == idOf(input); });
      values[input.position] = given == start.end() ? input.range.initial() : given->second;
    }
  }

  std::optional<Valuation> run() {
    for (unsigned repairs = 0;; ++repairs) {
      evaluate();
      auto broken = llvm::find_if(required, [&](Required each) { return !holds(each); });
      if (broken == required.end())
        break;
      if (repairs == MaxRepairs || !repair(*broken))
        return std::nullopt;
    }
    Valuation found;
    for (const Input &input : inputs)
      found.emplace_back(idOf(input), values[input.position]);
    return found;
  }

private:
  /// A new value for one unknown. The least is the best.
  struct Change {
    /// What it leaves broken; a second change of the same unknown counts too.
    size_t harm;
    double distance;
    size_t input;
    int64_t value;

    friend auto operator<=>(const Change &, const Change &) = default;
  };

  UnknownId idOf(const Input &input) const { return terms[input.id].value; }

  bool repair(Required broken) {
    best.reset();
    for (size_t input = 0; input < inputs.size(); ++input)
      if (terms[inputs[input].id].unknowns & terms[order[broken.position]].unknowns) {
        origin = values[inputs[input].position];
        vary(input, broken);
        values[inputs[input].position] = origin;
      }
    if (!best)
      return false;
    values[inputs[best->input].position] = best->value;
    isChanged[best->input] = true;
    return true;
  }

  /// What is to reach or to pass zero: the difference of a comparison's sides, or of a term and its
  /// required value.
  double gapAt(size_t input, int64_t value, Required broken) {
    values[inputs[input].position] = value;
    evaluate();
    const Term *term = &terms[order[broken.position]];
    while (term->kind == TermKind::Apply && term->op == Operator::Not)
      term = &terms[term->left];
    if (term->kind == TermKind::Apply && isComparison(term->op))
      return static_cast<double>(values[positionOf(term->left)]) - values[positionOf(term->right)];
    return static_cast<double>(values[broken.position]) - broken.value;
  }

  /// Says whether the value mends the constraint.
  bool consider(size_t input, double wanted, Required broken) {
    Interval range = inputs[input].range;
    auto value = static_cast<int64_t>(std::clamp<double>(wanted, range.low, range.high));
    values[inputs[input].position] = value;
    evaluate();
    if (!holds(broken))
      return false;
    size_t others = llvm::count_if(required, [&](Required each) { return !holds(each); });
    // Changing an unknown back would only go round in circles.
    if (others == 0 || !isChanged[input]) {
      Change change{2 * others + isChanged[input], std::abs(wanted - origin), input, value};
      best = std::min(change, best.value_or(change));
    }
    return true;
  }

  bool considerAround(size_t input, double value, Required broken) {
    bool mends = false;
    for (double offset : {0, 1, -1})
      mends |= consider(input, value + offset, broken);
    return mends;
  }

  void vary(size_t input, Required broken) {
    Interval range = inputs[input].range;
    if (range.size() <= FewValues) {
      for (int64_t value = range.low; value <= range.high; ++value)
        consider(input, value, broken);
      return;
    }
    double here = gapAt(input, origin, broken);
    int64_t step = origin < range.high ? 1 : -1;
    double slope = (gapAt(input, origin + step, broken) - here) * step;
    double root = slope == 0 ? origin : origin - std::round(here / slope);
    bool isMended = considerAround(input, root, broken);
    if (here == 0)
      scatter(input, broken);
    if (isMended)
      return;
    bool isLinear = true;
    for (int64_t end : {range.low, range.high}) {
      double there = gapAt(input, end, broken);
      isLinear &= there == here + slope * (static_cast<double>(end) - origin);
      if (there * here <= 0 && considerAround(input, bisect(input, end, here, broken), broken))
        return;
    }
    for (int64_t offset = 2; !isLinear && offset <= MaxNeighbours; ++offset)
      if (consider(input, origin + step * offset, broken))
        return;
  }

  /// A value that must differ from one stored value must often differ from many, as a new key does.
  void scatter(size_t input, Required broken) {
    Interval range = inputs[input].range;
    double width = static_cast<double>(range.high) - range.low + 1;
    double position = (static_cast<double>(origin) - range.low) / width;
    for (unsigned draw = 0; draw < MaxScattered && (!best || best->harm > 1); ++draw) {
      position = std::fmod(position + std::numbers::phi, 1);
      consider(input, std::floor(range.low + position * width), broken);
    }
  }

  /// The value between the origin and `far` at which the gap loses the sign of `here`.
  int64_t bisect(size_t input, int64_t far, double here, Required broken) {
    for (int64_t near = origin; std::abs(far - near) > 1;) {
      int64_t middle = near + (far - near) / 2;
      (gapAt(input, middle, broken) * here > 0 ? near : far) = middle;
    }
    return far;
  }

  std::vector<uint8_t> isChanged;
  std::optional<Change> best;
  /// The value that the unknown in hand had.
  int64_t origin = 0;
};

} // namespace

std::optional<Valuation> solveLocally(const Terms &terms, const Query &query, int64_t wanted,
                                      const Valuation &start, Work &work) {
  LocalSearch search(terms, query, wanted, start);
  std::optional<Valuation> found = search.run();
  work += search.work();
  return found;
}

} // namespace ambit
