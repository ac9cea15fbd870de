#include "Run/Logs/Validator.h"

namespace ambit {
namespace {

/// A first time from here on is a date, and not counted from the model's start.
constexpr int64_t EarliestDate = 100'000'000'000;
constexpr size_t MaxLabelsKept = 20'000;

bool hasSensors(const Model &model) {
  return std::ranges::count(model.variables, Storage::Sensor, &Variable::storage) != 0;
}

/// Whether an eventless transition may be waiting between two lines.
bool mayStepUnlogged(const Model &model) {
  return (hasSensors(model) || allowsSimultaneousInputs(model)) &&
         llvm::any_of(model.transitions, std::mem_fn(&Transition::isEventless));
}

} // namespace

bool needsSlack(const Model &model, int64_t tolerance) {
  return tolerance != 0 || hasSensors(model) || mayStepUnlogged(model);
}

Validator::Validator(const TransitionSystem &original, Goals &goals, std::istream &stream,
                     int64_t tolerance, const Budget &budget)
    : model(original.model()), options(original.options()), goals(goals), tolerance(tolerance),
      budget(budget), vocabulary(model), opaque(vocabulary, /*keepsValues=*/false),
      log(stream, vocabulary, opaque), finder(model, log),
      hasUnloggedSteps(mayStepUnlogged(model)) {
  options.budget = &budget;
  options.trustsReferences = true;
  for (const Variable &variable : model.variables)
    if (variable.storage == Storage::Sensor)
      sensorScalars += scalarCount(model, variable.type);
  result.covered.resize(goals.size());
  renewSystem();
}

void Validator::renewSystem() {
  judge.reset();
  passive.reset();
  system = makeSystem(model, options);
  judge.emplace(*system);
  passive.emplace(*system);
}

Validation Validator::run() {
  const LogEvent *event = log.at(0);
  if (!event)
    return result;
  if (event->kind == LogEvent::Kind::Reset)
    take(*event);
  else
    start(event->time < EarliestDate ? 0 : event->time, 0);
  while (!isOver() && (event = log.at(position))) {
    if (event->kind == LogEvent::Kind::Bad) {
      result.verdict = Validation::Verdict::BadLog;
      result.place = {event->line, *event->text};
      result.reason = event->error;
      return result;
    }
    take(*event);
  }
  if (isOver()) {
    explainFailure();
    return result;
  }
  result.isCutOff = llvm::all_of(hypotheses.all, std::mem_fn(&Hypothesis::isCutOff));
  return result;
}

void Validator::start(int64_t time, uint64_t from) {
  now = time;
  sensors.clear();
  doubt.clear();
  hypotheses = {{{.covered = std::make_shared<llvm::BitVector>(result.covered)}}};
  Step step = stepFor({}, from);
  step.stimulus.isReset = true;
  apply(step);
}

void Validator::take(const LogEvent &event) {
  using enum LogEvent::Kind;
  if (event.kind == Reset) {
    int64_t time = event.time;
    result.lines = event.line;
    log.dropBefore(++position);
    opaque.clear();
    refuted.clear();
    return start(time, position);
  }
  passTimeUntil(event.time);
  addUnloggedSteps(0);
  if (isOver())
    return;
  if (event.kind == Set) {
    sensors = withSensors(event.facts, sensors);
  } else if (event.kind == Input) {
    FactList inputs = event.facts;
    opaque.resolve(inputs);
    apply(stepFor(inputs, position + 1));
  } else if (event.kind == Output) {
    for (Hypothesis &each : std::exchange(hypotheses, {}).all)
      if (each.claimed.empty() || each.claimed.front() != position) {
        refute(std::move(each), std::nullopt);
      } else {
        each.claimed.erase(each.claimed.begin());
        hypotheses.add(*system, std::move(each));
      }
  }
  if (isOver())
    return;
  result.lines = event.line;
  result.inputs += event.kind == Input;
  result.outputs += event.kind == Output;
  result.covered = *hypotheses.all.front().covered;
  log.dropBefore(++position);
  if (refutedAt < position)
    refuted.clear();
}

void Validator::passTimeUntil(int64_t time) {
  while (now < time && !isOver()) {
    // The last millisecond is a wait of its own, so that what it gives is known to be on time.
    int64_t wait = std::max<int64_t>(time - now - 1, 1);
    for (const Hypothesis &each : hypotheses.all)
      wait = std::clamp<int64_t>(system->timing().nextDeadline(each.config.data()).value_or(wait),
                                 1, wait);
    addUnloggedSteps(wait - 1);
    now += wait;
    if (llvm::none_of(hypotheses.all, [&](auto &each) {
          return system->timing().nextDeadline(each.config.data());
        }))
      continue;
    Step step = stepFor(Fact{FactKind::Wait, 0, wait}, position);
    // The timers have the tolerance already.
    if (system->timing().hasWindows())
      step.scope.firstBy = now;
    apply(step);
  }
}

Validator::Step Validator::stepFor(Facts facts, uint64_t from) const {
  Step step{Stimulus::of(withSensors(facts, sensors))};
  step.stimulus.hidesSensors = sensors.size() < sensorScalars;
  step.stimulus.slack.tolerance = tolerance;
  // Where outputs are steps of their own, the model has no time.
  int64_t last = allowsPassiveSteps(model) ? INT64_MAX : now + tolerance;
  step.scope = {from, last, last, tolerance != 0};
  return step;
}

void Validator::apply(const Step &step) {
  std::vector<Hypothesis> before = std::exchange(hypotheses, {}).all;
  judge->shareListing(before.size());
  for (Hypothesis &from : before) {
    bool survives = false;
    if (mayRest(from))
      forEachOutcome(from, step, [&](Hypothesis next) {
        survives = true;
        hypotheses.add(*system, std::move(next));
      });
    if (!survives)
      refute(std::move(from), step);
  }
  watchLimits();
}

void Validator::watchLimits() {
  if (hypotheses.hasOverflowed)
    doubt = fmt::format("the model may be in more than {} configurations", Hypotheses::MaxSize);
  if (StopReason stop = budget.check(); stop != StopReason::None) {
    doubt = budget.explain(stop);
    isStopped = true;
  }
  if (system->labels().size() > MaxLabelsKept + model.transitions.size())
    renewSystem();
}

void Validator::addUnloggedSteps(int64_t lateness) {
  if (!allowsPassiveSteps(model) && !hasUnloggedSteps)
    return;
  Step step = stepFor({}, position);
  step.stimulus.slack.lateness = lateness;
  std::vector<Hypothesis> open = hypotheses.all;
  auto add = [&](Hypothesis next) {
    if (hypotheses.add(*system, next))
      open.push_back(std::move(next));
  };
  while (!open.empty() && !budget.exhausted()) {
    Hypothesis from = std::move(open.back());
    open.pop_back();
    if (from.isCutOff)
      continue;
    if (!allowsPassiveSteps(model)) {
      Invitation invitation(system->words());
      system->invite(from.config.data(), invitation);
      if (invitation.takesEmptyStep)
        forEachOutcome(from, step, add);
      continue;
    }
    for (const RunStep &next : passive->from(from.config)) {
      Response response{.steps = {next}};
      llvm::append_range(response.reply, outputsOf(next.facts));
      // Each output waits for its line, or a cycle of them would claim the whole log.
      if (!response.reply.empty() && !from.claimed.empty())
        continue;
      if (std::optional<Hypothesis> taken = follow(from, response, step.scope))
        add(std::move(*taken));
    }
  }
  watchLimits();
}

bool Validator::mayRest(const Hypothesis &hypothesis) {
  return hypothesis.config.empty() || !allowsPassiveSteps(model) ||
         passive->mayRest(hypothesis.config);
}

Forecast Validator::respond(const Hypothesis &from, const Stimulus &stimulus, ReplyMatcher seen) {
  Knowledge known;
  if (!stimulus.isReset)
    known.add(ConfigSet{from.config, from.open});
  return allowsPassiveSteps(model) ? judge->step(known, stimulus)
                                   : judge->explain(known, stimulus, seen);
}

void Validator::forEachOutcome(const Hypothesis &from, const Step &step,
                               llvm::function_ref<void(Hypothesis)> visit) {
  Forecast forecast = respond(from, step.stimulus, [&](Facts reply) {
    ReplyFinder::Match match = finder.find(reply, step.scope, from.claimed);
    return match.contradiction ? std::nullopt : std::optional(std::move(match.seen));
  });
  result.isApproximate |= forecast.isApproximate;
  if (forecast.isPartial && !forecast.breaksAssumption())
    doubt = forecast.failures.empty()
                ? "a step has too many outcomes"
                : "the model itself may fail: " + forecast.failures.front().fault->message;
  for (const Response &response : forecast.responses)
    if (std::optional<Hypothesis> next = follow(from, response, step.scope))
      visit(std::move(*next));
}

std::optional<Hypothesis> Validator::follow(const Hypothesis &from, const Response &response,
                                            const ReplyFinder::Scope &scope) {
  ReplyFinder::Match match = finder.find(response.reply, scope, from.claimed);
  if (match.contradiction || !opaque.bind(response.reply, match.seen))
    return std::nullopt;
  Hypothesis next = from;
  next.open = response.open;
  next.claimed.append(match.positions);
  llvm::sort(next.claimed);
  next.isCutOff |= match.isCutOff;
  llvm::SmallVector<uint32_t> met;
  for (const RunStep &step : response.steps) {
    Config source = next.config.empty() ? nullptr : next.config.data();
    next.memory =
        goals.observe(next.memory, source, step.facts, step.target.data(), met).value_or(0);
    next.config = step.target;
    // What the log does not show to the end, it has not covered.
    if (next.isCutOff || llvm::all_of(met, [&](uint32_t goal) { return next.covered->test(goal); }))
      continue;
    auto more = std::make_shared<llvm::BitVector>(*next.covered);
    for (uint32_t goal : met)
      more->set(goal);
    next.covered = std::move(more);
  }
  return next;
}

} // namespace ambit
