#include "Observe/ValueInference.h"

namespace ambit {
namespace {

constexpr size_t MaxCases = 4096;

/// What a path says of one term.
struct Bounds {
  Interval hull;
  /// The unknowns that the path ties to it, as in Term::unknowns.
  uint64_t tied;
  /// It takes every value of the hull.
  bool isExact;
};

/// False unless the constraint keeps `subject` on one side of a number.
bool narrow(const Terms &terms, Constraint constraint, TermId subject, Interval &hull) {
  const Term &term = terms[constraint.term];
  bool onLeft = term.left == subject;
  if (term.kind != TermKind::Apply || !isComparison(term.op) || (!onLeft && term.right != subject))
    return false;
  const Term &bound = terms[onLeft ? term.right : term.left];
  if (bound.kind != TermKind::Constant)
    return false;
  auto allows = [&](int64_t side) {
    return apply(term.op, onLeft ? side : 0, onLeft ? 0 : side) == constraint.value;
  };
  auto beside = [&](Operator op) {
    return apply(op, bound.value, !allows(0)).value_or(bound.value);
  };
  if (!allows(-1) || (hull.low == bound.value && !allows(0)))
    hull.low = std::max(hull.low, beside(Operator::Add));
  if (!allows(1) || (hull.high == bound.value && !allows(0)))
    hull.high = std::min(hull.high, beside(Operator::Subtract));
  return allows(0) || !hull.contains(bound.value);
}

Bounds boundsOf(const Terms &terms, std::vector<Constraint> path, Traced traced) {
  const Term &term = terms[traced.term];
  Bounds bounds{term.range, term.unknowns, term.kind == TermKind::Unknown};
  path.push_back({traced.term, traced.value});
  for (Constraint constraint : Query::aboutLast(terms, path).constraints) {
    bounds.isExact &= narrow(terms, constraint, traced.term, bounds.hull);
    bounds.tied |= terms[constraint.term].unknowns;
  }
  return bounds;
}

} // namespace

ValueInference::ValueInference(const TransitionSystem &system)
    : hasWindows(system.timing().hasWindows()),
      splitter(system.model(), system.options().budget, gaps) {
  splitter.guessesFirst = true;
}

void ValueInference::addResponses(const Question &question, Stepper step, Forecast &forecast) {
  Valuation first;
  Trace::addValues(question.stimulus, 0, first);
  auto open = question.source ? question.source->open : llvm::ArrayRef<OpenValue>();
  for (const OpenValue &each : open)
    first.emplace_back(Trace::storedId(each.unknown), each.read(question.source->config.data()));

  auto runCase = [&](Trace &trace) {
    trace.keepsOutcomes = true;
    trace.follows = {
        .arguments = false, .setSensors = false, .unsetSensors = question.hidesSensors};
    PackedConfig source = question.source ? question.source->config : PackedConfig();
    for (const OpenValue &each : open) {
      Traced value = trace.stored(each.unknown, {each.low, each.high});
      each.write(source, value.value);
      trace.bringIn({each.address, each.width}, value);
    }
    auto run = [&](bool opensDelays) {
      Forecast own;
      trace.opensDelays = opensDelays;
      trace.outcomes.clear();
      step(question.source ? &source : nullptr, trace, own);
      for (Response &response : std::exchange(own.responses, {}))
        if (explains(question, trace, response, own))
          own.responses.push_back(std::move(response));
      return own;
    };
    // A delay that is not known becomes a window, unless the reply has settled it.
    Forecast own = run(hasWindows);
    auto isSettled = [&](Traced delay) { return isFixed(trace, delay); };
    if (!own.responses.empty() && !trace.openDelays.empty()) {
      if (llvm::all_of(trace.openDelays, isSettled))
        own = run(false);
      else
        own.isApproximate = true;
    }
    for (Response &response : own.responses)
      leaveOpen(question, trace, response, own);
    forecast.add(std::move(own));
    return true;
  };
  forecast.isInferred = true;
  forecast.isPartial |= !splitter.forEachCase(runCase, MaxCases, std::move(first));
}

bool ValueInference::explains(const Question &question, Trace &trace, Response &response,
                              Forecast &forecast) {
  std::optional<FactList> seen = question.seen ? question.seen(response.reply) : std::nullopt;
  if (question.seen && !seen)
    return false;
  const Traced *next = trace.outcomes[response.outcome].outputs.data();
  for (auto [position, fact] : llvm::enumerate(response.reply)) {
    if (fact.kind != FactKind::OutputArgument)
      continue;
    Traced argument = *next++;
    if (!argument.term)
      continue;
    if (seen && (*seen)[position].value != Unchecked) {
      trace.pinComparison(Operator::Equal, argument, {(*seen)[position].value});
      if (argument.value != (*seen)[position].value)
        return false;
    } else if (!seen && !isFixed(trace, argument)) {
      fact.value = Unchecked;
      forecast.hasOpenReplies = forecast.isApproximate = true;
    }
  }
  return true;
}

bool ValueInference::isFixed(Trace &trace, Traced traced) {
  TermId isSame = trace.combine(Operator::Equal, traced, {traced.value});
  if (!isSame)
    return true;
  const SolverAnswer &answer = splitter.valuesOf({1, isSame});
  return !answer.gap && !answer.witnesses.contains(0);
}

void ValueInference::leaveOpen(const Question &question, Trace &trace, Response &response,
                               Forecast &forecast) {
  const Terms &terms = splitter.allTerms();
  std::vector<Trace::Shadow> stored = trace.outcomes[response.outcome].stored;
  std::ranges::sort(stored, {}, &Trace::Shadow::address);
  auto dropFixed = [&] {
    std::erase_if(stored, [&](const Trace::Shadow &each) { return isFixed(trace, each.traced); });
  };
  auto bound = [&](Traced traced) {
    Bounds bounds = boundsOf(terms, trace.path(), traced);
    bounds.isExact &= llvm::none_of(stored, [&](const Trace::Shadow &other) {
      return other.traced.term != traced.term && (terms[other.traced.term].unknowns & bounds.tied);
    });
    return bounds;
  };
  auto isToBeListed = [&](const Trace::Shadow &each) {
    Bounds bounds = bound(each.traced);
    return !bounds.isExact && bounds.hull.size() - 1 < question.mostListed &&
           terms[each.traced.term].range.size() - 1 < MaxEnumerated;
  };
  // Each other value of what is pinned becomes a case of its own.
  for (dropFixed();; dropFixed()) {
    auto listed = llvm::find_if(stored, isToBeListed);
    if (listed == stored.end())
      break;
    trace.pin(listed->traced);
    stored.erase(listed);
  }

  std::map<TermId, uint32_t> unknowns;
  for (const auto &[address, width, traced] : stored) {
    auto [hull, tied, isExact] = bound(traced);
    forecast.isApproximate |= !isExact;
    Word bits = readBits(response.target().data(), address, width);
    response.open.push_back(
        {address, width, unknowns.try_emplace(traced.term, unknowns.size()).first->second, hull.low,
         hull.high, (bits - (traced.value - hull.low)) & lowBits(width)});
  }
}

} // namespace ambit
