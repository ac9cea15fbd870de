#include "Observe/Judge.h"

#include "Observe/Reply.h"
#include "Observe/ValueInference.h"
#include "Semantics/Machine.h"
#include "Support/BreadthFirst.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ambit {
namespace {

/// Of the unfinished replies to one stimulus.
constexpr size_t MaxPrefixes = 4096;
constexpr size_t MaxReplyLength = 256;
/// Of a value that is not known, over all configurations.
constexpr size_t MaxListedValues = 256;

template <typename List>
void appendOutputs(List &reply, Facts step) {
  for (const Fact &fact : step)
    if (fact.isOutput())
      reply.push_back(fact);
}

/// The passive steps that follow some responses, as a forest in breadth-first order.
class Prefixes {
public:
  explicit Prefixes(llvm::SmallVector<Response, 1> given) : roots(std::move(given)) {
    for (auto [position, root] : llvm::enumerate(roots))
      search.reach({nullptr, position, root.reply});
  }

  size_t size() const { return search.reached().size(); }
  /// Goes on to the next node, and gives its position.
  std::optional<size_t> next() {
    return search.next() ? std::optional(search.position()) : std::nullopt;
  }
  const PackedConfig &target(size_t node) const {
    const RunStep *step = search.reached()[node].step;
    return step ? step->target : roots[node].target();
  }
  Facts reply(size_t node) const { return search.reached()[node].reply; }

  /// Adds a child to the node that next() has given.
  void extend(const RunStep &step) {
    Node child = search.reached()[search.position()];
    child.step = &step;
    appendOutputs(child.reply, step.facts);
    search.reach(std::move(child));
  }

  Response response(size_t node) const {
    const Node &last = search.reached()[node];
    Response whole = roots[last.root];
    if (last.step)
      for (const Node &each : search.pathTo(node))
        if (each.step)
          whole.steps.push_back(*each.step);
    whole.reply = last.reply;
    return whole;
  }

private:
  struct Node {
    /// Null for a root.
    const RunStep *step;
    size_t root;
    decltype(Response::reply) reply;
  };

  llvm::SmallVector<Response, 1> roots;
  BreadthFirst<Node, Unfiltered> search;
};

/// A response without steps for each configuration.
llvm::SmallVector<Response, 1> standingStill(const Knowledge &knowledge) {
  llvm::SmallVector<Response, 1> responses;
  for (auto [origin, config] : llvm::enumerate(knowledge.configs()))
    responses.push_back({.origin = origin, .source = config});
  return responses;
}

/// The outputs of a passive step have no arguments, and lie side by side.
Facts outputsIn(Facts step) {
  auto isOutput = [](const Fact &fact) { return fact.isOutput(); };
  return step.drop_until(isOutput).take_while(isOutput);
}

void hear(Response &response, const Fact &piece, Facts unheard) {
  response.reply = {piece};
  response.isUnfinished = true;
  response.unheard = unheard;
}

bool firesSomething(const Forecast &forecast) {
  return !forecast.failures.empty() ||
         llvm::any_of(forecast.responses, [](const Response &each) { return !each.isIgnored; });
}

} // namespace

Judge::Judge(TransitionSystem &system)
    : system(system), passive(system), outcomes(system.words()),
      makesWideChoices(hasWideChoices(system.model())) {}

Judge::~Judge() = default;

void Judge::addOutcomes(const Response &before, const PackedConfig *config, Facts stimulus,
                        Forecast &forecast, Trace *trace) {
  const LabelTable &labels = system.labels();
  outcomes.clear();
  system.allowedSteps(config ? config->data() : nullptr, stimulus, outcomes, trace,
                      forecast.stimulus.slack);
  forecast.isPartial |= lacksOutcomes(config, stimulus, forecast, trace);
  auto isIgnored = [&](size_t step) {
    return config && labels.isIgnored(outcomes.label(step)) &&
           outcomes.targetWords(step) == llvm::ArrayRef(*config);
  };
  // A probe reports each transition that refuses the stimulus, even if another one takes it.
  bool isTaken = !llvm::all_of(llvm::seq(outcomes.size()), isIgnored);
  for (size_t step = 0, faults = 0; step < outcomes.size(); ++step) {
    Facts facts = labels[outcomes.label(step)];
    if (const Fault *fault = labels.fault(outcomes.label(step))) {
      forecast.failures.push_back({facts, fault});
      forecast.isPartial = true;
      ++faults;
    } else if (!isTaken || !isIgnored(step)) {
      Response &response = forecast.responses.emplace_back(before);
      response.isIgnored |= before.steps.empty() && !isTaken;
      response.outcome = step - faults;
      response.steps.push_back({facts, PackedConfig(outcomes.targetWords(step))});
      appendOutputs(response.reply, facts);
    }
  }
}

/// A system never forgets a gap, and a search may have left this one. Only a system without it can
/// tell whether this step has it too.
bool Judge::lacksOutcomes(const PackedConfig *config, Facts stimulus, const Forecast &forecast,
                          Trace *trace) {
  if (!system.gaps().contains(Gap::TooManyOutcomes))
    return false;
  if (trace && !trace->keepsOutcomes)
    return true;
  if (!unsearched || !unsearched->gaps().empty())
    unsearched = makeSystem(system.model(), system.options());
  Steps again(system.words());
  unsearched->allowedSteps(config ? config->data() : nullptr, stimulus, again, nullptr,
                           forecast.stimulus.slack);
  return unsearched->gaps().contains(Gap::TooManyOutcomes) ||
         (!trace && again.size() != outcomes.size());
}

void Judge::addFirstSteps(const Knowledge &from, size_t count, Facts stimulus, Forecast &forecast,
                          Trace *trace) {
  const Stimulus &given = forecast.stimulus;
  bool mayInfer = makesWideChoices || given.hidesSensors;
  if (mayInfer || system.timing().hasWindows())
    forecast.system = &system;
  // The caller's trace is for what a tester chooses.
  if (trace)
    trace->follows.picks = false;
  for (size_t origin = 0; origin < (given.isReset ? 1 : count); ++origin) {
    const PackedConfig *config = given.isReset ? nullptr : &from.configs()[origin];
    if (!mayInfer) {
      addOutcomes({.origin = origin}, config, stimulus, forecast, trace);
      continue;
    }
    Forecast own{given};
    addOutcomes({.origin = origin}, config, stimulus, own, trace);
    infer(from, origin, stimulus, own);
    forecast.add(std::move(own));
  }
}

void Judge::infer(const Knowledge &from, size_t origin, Facts stimulus, Forecast &found) {
  const Stimulus given = found.stimulus;
  std::optional<ConfigSet> source;
  if (!given.isReset)
    source.emplace(from[origin]);
  bool isOpen = source && !source->open.empty();
  // A trace may have supplied the values.
  FactList values(outcomes.empty() ? stimulus : stimulusOf(system.labels()[outcomes.label(0)]));
  for (size_t step = 0; step < outcomes.size(); ++step) {
    Facts read = stimulusOf(system.labels()[outcomes.label(step)]);
    isOpen |=
        hasFact(read, FactKind::Picked) ||
        (given.hidesSensors && source && withSensors(stimulus, read).size() != stimulus.size());
    values = withSensors(withPicks(values, read), read);
  }
  if (!isOpen)
    return;
  if (!inference)
    inference = std::make_unique<ValueInference>(system);
  values = given.hidesSensors ? FactList(stimulus) : withSensors(values, stimulus);
  found = {given};
  inference->addResponses(
      {source, values, given.hidesSensors && source, seen,
       MaxListedValues / std::max(from.configs().size(), askedApart)},
      [&](const PackedConfig *config, Trace &trace, Forecast &own) {
        own.stimulus = given;
        addOutcomes({.origin = origin}, config, values, own, &trace);
      },
      found);
}

Forecast Judge::explain(const Knowledge &from, Stimulus stimulus, ReplyMatcher matcher) {
  llvm::SaveAndRestore during(seen, matcher);
  return respond(from, std::move(stimulus));
}

bool Judge::settle(const Knowledge &from, Facts reply, Forecast &forecast) {
  if (!forecast.hasOpenReplies)
    return true;
  auto align = [&](Facts allowed) { return alignedWith(system.model(), allowed, reply); };
  Forecast settled = explain(from, forecast.stimulus, align);
  if (llvm::none_of(settled.responses, [&](const Response &each) { return align(each.reply); })) {
    forecast.isPartial |= settled.isPartial;
    return false;
  }
  forecast = std::move(settled);
  return true;
}

void Judge::extendAll(Facts stimulus, Forecast &forecast) {
  std::set<std::pair<PackedConfig, decltype(Response::reply)>> seen;
  for (const Response &response : std::exchange(forecast.responses, {}))
    if (seen.emplace(response.target(), response.reply).second)
      addOutcomes(response, &response.target(), stimulus, forecast);
}

Forecast Judge::respond(const Knowledge &from, Stimulus stimulus, Trace *trace) {
  Forecast forecast{std::move(stimulus)};
  const Stimulus &given = forecast.stimulus;
  forecast.isPartial = from.isPartial() && !given.isReset;
  // Once no reply can be wrong, one configuration is enough to go on with.
  size_t count = from.configs().take_front(from.isPartial() ? 1 : SIZE_MAX).size();
  for (size_t at = 0; at <= given.established; ++at) {
    Fact condition{FactKind::Condition, at < given.established ? given.conditions[at].index : 0};
    Facts facts = at < given.established ? Facts(condition) : Facts(given.facts);
    at == 0 ? addFirstSteps(from, count, facts, forecast, trace) : extendAll(facts, forecast);
  }
  if (system.hasOutputSteps() || !given.conditions.empty())
    completeReplies(forecast);
  return forecast;
}

void Judge::completeReplies(Forecast &forecast) {
  Prefixes prefixes(std::exchange(forecast.responses, {}));
  std::set<std::pair<FactList, PackedConfig>> seen;
  while (std::optional<size_t> at = prefixes.next()) {
    if (*at == MaxPrefixes || prefixes.reply(*at).size() > MaxReplyLength) {
      forecast.isPartial = true;
      break;
    }
    const PackedConfig &config = prefixes.target(*at);
    // A second way to the same end is a response too, since a plan may prefer its steps.
    if (passive.mayRest(config, forecast.stimulus.conditions))
      forecast.responses.push_back(prefixes.response(*at));
    if (seen.emplace(prefixes.reply(*at), config).second)
      for (const RunStep &step : passive.from(config))
        prefixes.extend(step);
  }
}

bool Judge::mayContinue(Facts expected, Facts reply) const {
  return system.hasOutputSteps() && reply.take_front(expected.size()) == expected;
}

std::optional<int64_t> Judge::timeLeft(const Knowledge &knowledge) const {
  std::optional<int64_t> least;
  for (const PackedConfig &config : knowledge.configs())
    if (std::optional<int64_t> due = system.timing().nextDeadline(config.data()))
      least = std::min(*due, least.value_or(*due));
  return least;
}

std::optional<Judge::Deadline> Judge::nextDeadline(const Knowledge &knowledge) const {
  std::optional<int64_t> due = timeLeft(knowledge);
  if (!due)
    return std::nullopt;
  Deadline deadline{*due, *due};
  for (const PackedConfig &config : knowledge.configs())
    if (system.timing().nextDeadline(config.data()))
      deadline.quiet = std::min(deadline.quiet, system.timing().quietTime(config.data()));
  return deadline;
}

Forecast Judge::beginReply(const Knowledge &from, Stimulus stimulus) {
  Forecast forecast = step(from, std::move(stimulus));
  for (Response &response : forecast.responses) {
    response.reply.clear();
    response.isUnfinished = true;
    response.unheard = outputsIn(response.steps.back().facts);
  }
  return forecast;
}

Forecast Judge::listen(const Knowledge &from) {
  Forecast forecast{.isPartial = from.isPartial()};
  llvm::SmallVector<Response, 1> caughtUp;
  std::set<PackedConfig> seen;
  for (Response &response : standingStill(from))
    if (Facts due = from.unheard(response.origin); !due.empty())
      hear(forecast.responses.emplace_back(std::move(response)), due.front(), due.drop_front());
    else if (seen.insert(response.source).second)
      caughtUp.push_back(std::move(response));

  Prefixes silent(std::move(caughtUp));
  std::set<Fact> conditions;
  llvm::SmallVector<size_t> resting;
  while (std::optional<size_t> at = silent.next()) {
    for (const RunStep &next : passive.from(silent.target(*at))) {
      Facts outputs = outputsIn(next.facts);
      bool isCondition = roleOf(system, next.facts) == StepRole::Condition;
      if (!isCondition && outputs.empty()) {
        if (seen.insert(next.target).second)
          silent.extend(next);
        continue;
      }
      Response &response = forecast.responses.emplace_back(silent.response(*at));
      response.steps.push_back(next);
      hear(response, (isCondition ? next.facts : outputs).front(),
           outputs.drop_front(!isCondition));
      if (isCondition)
        conditions.insert(next.facts.front());
    }
    if (passive.mayRest(silent.target(*at))) {
      forecast.responses.push_back(silent.response(*at));
      resting.push_back(*at);
    }
  }
  for (const Fact &condition : conditions)
    for (size_t at : resting)
      addIgnoredCondition(silent.response(at), condition, forecast);
  return forecast;
}

void Judge::addIgnoredCondition(const Response &resting, const Fact &condition,
                                Forecast &forecast) {
  Forecast given;
  addOutcomes(resting, &resting.target(), condition, given);
  for (Response &response : given.responses)
    if (hasFact(response.steps.back().facts, FactKind::Ignored))
      hear(forecast.responses.emplace_back(std::move(response)), condition, {});
}

Forecast Judge::step(const Knowledge &from, Stimulus stimulus) {
  Forecast forecast{std::move(stimulus)};
  forecast.isPartial = from.isPartial() && !forecast.stimulus.isReset;
  addFirstSteps(from, from.configs().size(), forecast.stimulus.facts, forecast);
  return forecast;
}

Forecast Judge::stepWhenReady(const Knowledge &from, Stimulus stimulus) {
  Forecast forecast = step(from, std::move(stimulus));
  Facts facts = forecast.stimulus.facts;
  if (!system.hasOutputSteps() || facts.empty() || firesSomething(forecast))
    return forecast;

  llvm::SmallVector<Response, 1> ignoring = std::exchange(forecast.responses, {});
  Prefixes prefixes(standingStill(from));
  std::set<PackedConfig> seen(from.configs().begin(), from.configs().end());
  auto stepAfter = [&](Response before) {
    before.reply.clear();
    addOutcomes(before, &before.target(), facts, forecast);
  };
  for (std::optional<size_t> at; prefixes.size() < MaxPrefixes && (at = prefixes.next());)
    for (const RunStep &next : passive.from(prefixes.target(*at)))
      if (roleOf(system, next.facts) == StepRole::Spontaneous && seen.insert(next.target).second) {
        prefixes.extend(next);
        stepAfter(prefixes.response(prefixes.size() - 1));
      }
  llvm::erase_if(forecast.responses, [](const Response &response) {
    return hasFact(response.steps.back().facts, FactKind::Ignored);
  });
  if (!forecast.responses.empty())
    return forecast;

  // The stimulus is ignored once the reply to the one before is over.
  if (std::optional<Forecast> rest = finishReply(from))
    stepAfter(rest->responses.front());
  else
    forecast.responses = std::move(ignoring);
  return forecast;
}

std::optional<Forecast> Judge::finishReply(const Knowledge &from) {
  if (!system.hasOutputSteps() || from.configs().empty())
    return std::nullopt;
  Response response;
  const PackedConfig *config = &from.configs().front();
  for (std::set<PackedConfig> seen; seen.insert(*config).second && !passive.takesInput(*config);) {
    llvm::ArrayRef<RunStep> steps = passive.from(*config).drop_until(
        [&](const RunStep &step) { return roleOf(system, step.facts) == StepRole::Spontaneous; });
    if (steps.empty())
      break;
    response.steps.push_back(steps.front());
    appendOutputs(response.reply, steps.front().facts);
    config = &steps.front().target;
  }
  if (response.steps.empty())
    return std::nullopt;
  return Forecast{.responses = {std::move(response)}, .isPartial = from.isPartial()};
}

} // namespace ambit
