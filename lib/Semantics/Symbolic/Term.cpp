#include "Semantics/Symbolic/Term.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace ambit {
namespace {

constexpr Interval AnyValue{INT64_MIN, INT64_MAX};

/// For an operator that is monotonic in each operand, the extremes lie at the corners.
std::optional<Interval> rangeAtCorners(Operator op, Interval a, Interval b) {
  Interval range{INT64_MAX, INT64_MIN};
  for (int64_t left : {a.low, a.high})
    for (int64_t right : {b.low, b.high}) {
      std::optional<int64_t> corner = apply(op, left, right);
      if (!corner)
        return std::nullopt;
      range = {std::min(range.low, *corner), std::max(range.high, *corner)};
    }
  return range;
}

} // namespace

std::optional<Interval> rangeOfResult(Operator op, Interval a, Interval b) {
  switch (op) {
  case Operator::Divide: return b.contains(0) ? std::nullopt : rangeAtCorners(op, a, b);
  case Operator::Remainder: {
    if (b.contains(0) || a.low == INT64_MIN || b.low == INT64_MIN)
      return std::nullopt;
    int64_t largest = std::max(-b.low, b.high) - 1;
    return Interval{a.low < 0 ? -largest : 0, a.high > 0 ? largest : 0};
  }
  case Operator::BitAnd:
  case Operator::BitOr:
  case Operator::BitXor:
  case Operator::Without: {
    if (a.low < 0 || b.low < 0)
      return AnyValue;
    uint64_t highest = op == Operator::BitAnd ? std::min(a.high, b.high) : a.high | b.high;
    return Interval{0, static_cast<int64_t>((uint64_t{1} << std::bit_width(highest)) - 1)};
  }
  case Operator::Equal:
  case Operator::NotEqual:
  case Operator::Not:
  case Operator::And:
  case Operator::Or: return Interval{0, 1};
  default: return rangeAtCorners(op, a, b);
  }
}

TermId Terms::intern(Term term) {
  uint32_t head = static_cast<uint32_t>(term.kind) << 8 | static_cast<uint32_t>(term.op);
  uint64_t operands = uint64_t{term.left.index} << 32 | term.right.index;
  // The values of an unknown may depend on the configuration.
  auto [entry, isNew] = index.try_emplace(
      term.kind == TermKind::Unknown
          ? std::tuple(head, static_cast<uint64_t>(term.range.low), term.range.high, term.value)
          : std::tuple(head, operands, int64_t{0}, term.value));
  if (isNew) {
    if (term.left)
      term.unknowns = terms[term.left].unknowns | terms[term.right].unknowns;
    entry->second = terms.add(term);
  }
  return entry->second;
}

TermId Terms::constant(int64_t value) {
  return intern({.kind = TermKind::Constant, .value = value, .range = {value, value}});
}

TermId Terms::unknown(UnknownId id, Interval values) {
  constexpr uint64_t Scatter = 0x9E3779B97F4A7C15;
  return intern({.kind = TermKind::Unknown,
                 .value = static_cast<int64_t>(id),
                 .range = values,
                 .unknowns = uint64_t{1} << (id * Scatter >> 58)});
}

TermId Terms::apply(Operator op, TermId left, TermId right) {
  Interval range = rangeOfResult(op, terms[left].range, terms[right].range).value_or(AnyValue);
  return intern({.kind = TermKind::Apply, .op = op, .left = left, .right = right, .range = range});
}

TermId Terms::defined(Operator op, TermId left, TermId right) {
  if (rangeOfResult(op, terms[left].range, terms[right].range))
    return {};
  return intern(
      {.kind = TermKind::Defined, .op = op, .left = left, .right = right, .range = {0, 1}});
}

std::vector<TermId> Terms::closure(std::vector<TermId> roots) const {
  llvm::SmallDenseSet<uint32_t, 32> seen;
  std::vector<TermId> all;
  while (!roots.empty()) {
    TermId id = roots.back();
    roots.pop_back();
    if (!id || !seen.insert(id.index).second)
      continue;
    all.push_back(id);
    roots.insert(roots.end(), {terms[id].left, terms[id].right});
  }
  llvm::sort(all);
  return all;
}

} // namespace ambit
