// Finds the first line of a log that no run allows, and says what the model allowed there.
#include "Observe/Reply.h"
#include "Run/Logs/Validator.h"
#include "Semantics/StepText.h"
#include "Suite/Blame.h"

namespace ambit {
namespace {

constexpr size_t MaxAllowedShown = 8;

/// Within a wait, a longer reply only adds what further timers may give.
void keepShortestReplies(Forecast &forecast) {
  size_t least = SIZE_MAX;
  auto outputsIn = [](const Response &each) -> size_t {
    return std::ranges::count(each.reply, FactKind::Output, &Fact::kind);
  };
  for (const Response &response : forecast.responses)
    least = response.reply.empty() ? least : std::min(least, outputsIn(response));
  llvm::erase_if(forecast.responses,
                 [&](const Response &each) { return outputsIn(each) != least; });
}

} // namespace

void Validator::refute(Hypothesis hypothesis, std::optional<Step> step) {
  uint64_t at = step ? contradictionOf(hypothesis, *step) : position;
  if (refuted.empty() || at > refutedAt) {
    refuted.clear();
    refutedAt = at;
  }
  if (at == refutedAt && refuted.size() < MaxAllowedShown)
    refuted.push_back({std::move(hypothesis), std::move(step)});
}

uint64_t Validator::contradictionOf(const Hypothesis &hypothesis, const Step &step) {
  uint64_t latest = position;
  if (!mayRest(hypothesis))
    return latest;
  for (const Response &response : respond(hypothesis, step.stimulus).responses) {
    ReplyFinder::Match match = finder.find(response.reply, step.scope, hypothesis.claimed);
    // The first output that differs; or if only a value that is open or new can, the first with
    // one.
    std::optional<uint64_t> differing, doubtful;
    for (size_t first = 0; uint64_t at : match.positions) {
      FactList seen = log.at(at)->facts;
      opaque.resolve(seen);
      Facts allowed =
          Facts(response.reply).slice(std::exchange(first, first + seen.size()), seen.size());
      if (!differing && !opaque.bind(allowed, seen))
        differing = at;
      if (!doubtful && allowed != Facts(seen))
        doubtful = at;
    }
    latest = std::max(
        latest, differing.value_or(match.contradiction.value_or(doubtful.value_or(position))));
  }
  return latest;
}

void Validator::allow(std::string text, Location location) {
  if (result.allowed.size() < MaxAllowedShown &&
      std::ranges::count(result.allowed, text, &Validation::Allowed::text) == 0)
    result.allowed.push_back({std::move(text), location});
}

void Validator::explainFailure() {
  const LogEvent *event = log.at(isStopped ? position : std::max(refutedAt, position));
  result.verdict = doubt.empty() ? Validation::Verdict::Invalid : Validation::Verdict::Undecided;
  result.reason = doubt;
  if (!event)
    return;
  result.place = {event->line, *event->text};
  if (isStopped)
    return;
  std::string what = event->kind == LogEvent::Kind::Output  ? "the output " + text(event->output)
                     : event->kind == LogEvent::Kind::Input ? "this input"
                                                            : "this line";
  result.reason =
      doubt.empty()
          ? fmt::format("no run of the model allows {} at {} ms", what, event->time)
          : fmt::format("no run was found for {} at {} ms, but {}", what, event->time, doubt);
  for (const auto &[hypothesis, step] : refuted)
    step ? explainStep(hypothesis, *step) : explainOutput(hypothesis, *event);
}

void Validator::explainStep(const Hypothesis &hypothesis, const Step &step) {
  Blame blame(*system);
  if (!mayRest(hypothesis))
    return explainOutput(hypothesis, *log.at(refutedAt));
  Forecast forecast = respond(hypothesis, step.stimulus);
  for (const Forecast::Failure &failure : forecast.failures)
    if (failure.fault->kind == FaultKind::Assumption)
      allow("other inputs, since " + failure.fault->message, failure.fault->location);
  if (waitOf(step.stimulus.facts) != 0)
    keepShortestReplies(forecast);
  for (const Response &response : forecast.responses) {
    const RunStep &last = response.steps.back();
    std::vector<Location> places = blame.forOutputs(last.facts);
    bool isTimed = step.scope.allBy != INT64_MAX;
    allow(outputsText(model, response.reply) +
              (isTimed ? fmt::format(" by {} ms", step.scope.firstBy) : ""),
          !places.empty() && places.front() ? places.front()
                                            : blame.forStep(last.facts, last.target.data()));
  }
}

void Validator::explainOutput(const Hypothesis &hypothesis, const LogEvent &event) {
  Blame blame(*system);
  Config config = hypothesis.config.data();
  size_t before = result.allowed.size();
  if (allowsPassiveSteps(model))
    for (const RunStep &next : passive->from(hypothesis.config))
      if (hasFact(next.facts, FactKind::Output))
        allow(outputsText(model, next.facts), blame.forStep(next.facts, config));
  if (std::optional<int64_t> deadline = system->timing().nextDeadline(config)) {
    int64_t earliest = event.time + system->timing().quietTime(config) + 1,
            latest = event.time + *deadline;
    Step wait = stepFor(Fact{FactKind::Wait, 0, *deadline}, position);
    Forecast forecast = respond(hypothesis, wait.stimulus);
    bool mayComeLater =
        llvm::any_of(forecast.responses, [](auto &each) { return each.reply.empty(); });
    std::string when = mayComeLater         ? fmt::format("from {} ms on", earliest)
                       : earliest == latest ? fmt::format("at {} ms", latest)
                                            : fmt::format("from {} ms to {} ms", earliest, latest);
    keepShortestReplies(forecast);
    for (const Response &response : forecast.responses)
      allow(fmt::format("nothing yet, and {} {}", outputsText(model, response.reply), when),
            blame.forStep(response.steps.back().facts, config));
  }
  if (result.allowed.size() == before && mayRest(hypothesis))
    allow("no output", blame.forStep({}, config));
}

} // namespace ambit
