#include "Semantics/Modules/RunToRest.h"

#include "Support/Budget.h"

#include <fmt/format.h>

namespace ambit {
namespace {

constexpr size_t MaxStepsAtOnce = 10'000;
constexpr size_t MaxVisits = 1 << 15;

class RestSearch {
public:
  RestSearch(Scheduler &scheduler, std::set<Gap> &gaps)
      : scheduler(scheduler), model(scheduler.runner.model), gaps(gaps) {}

  std::vector<Rest> run(const World &world, int64_t wait) {
    open.push_back(&visits.emplace_back(Visit{.world = world, .wait = wait}));
    const Budget *budget = scheduler.runner.options.budget;
    while (!open.empty()) {
      Visit &visit = *open.back();
      open.pop_back();
      if (visits.size() > MaxVisits ||
          (visits.size() % 256 == 0 && budget && budget->exhausted())) {
        end(visit, Fault{FaultKind::Limit, model.location,
                         "the chosen modules have too many ways to answer one input"});
        break;
      }
      expand(visit);
    }
    return std::move(rests);
  }

private:
  struct Visit {
    World world;
    /// The time that is still to pass.
    int64_t wait = 0;
    const Visit *previous = nullptr;
    FactList facts;
    /// For each instance and each port, a hash of what has happened there so far. Orders that
    /// agree in all of them are the same to a test and to a criterion.
    std::map<std::string_view, uint64_t> histories;
    /// Since time last passed.
    size_t steps = 0;
    bool mayRest = false;
  };

  void expand(Visit &visit) {
    std::vector<std::pair<Visit, std::optional<Fault>>> nexts;
    visit.mayRest = scheduler.forEachStep(visit.world, [&](const Scheduler::Step &step) {
      Visit next{step.target, visit.wait, &visit, {}, visit.histories, visit.steps + 1};
      for (const Scheduler::Firing &firing : step.firings)
        record(firing, next);
      const Fault *fault = step.fault ? step.fault : scheduler.bounds.excess(step.target, false);
      nexts.emplace_back(std::move(next), fault ? std::optional(*fault) : std::nullopt);
    });
    bool notesChoice = scheduler.runner.options.probes.choices() &&
                       nexts.size() + (visit.mayRest && visit.wait != 0) > 1;
    for (size_t at = 0; notesChoice && at < nexts.size(); ++at)
      nexts[at].first.facts.push_back({FactKind::Chose, 0, static_cast<int64_t>(at)});
    for (auto &[next, fault] : llvm::reverse(nexts))
      if (fault)
        end(next, fault);
      else if (!isCircling(next))
        add(std::move(next));
    if (!visit.mayRest)
      return;
    std::optional<Scheduler::Clock> clock = scheduler.clockOf(visit.world);
    if (visit.wait == 0 || !clock)
      return end(visit, std::nullopt);
    int64_t passing =
        std::min({visit.wait, clock->deadline, clock->isInWindow ? clock->tick : INT64_MAX});
    Visit later{visit.world, visit.wait - passing, &visit, {}, visit.histories};
    scheduler.elapse(later.world, passing);
    if (notesChoice)
      later.facts.push_back({FactKind::Chose, 0, std::ssize(nexts)});
    add(std::move(later));
  }

  void record(const Scheduler::Firing &firing, Visit &next) const {
    FactList own = {{FactKind::Acting, firing.path.index}};
    for (const Offer &other : firing.situation->candidates)
      if (other.transition != firing.candidate->transition || other.copy != firing.candidate->copy)
        llvm::append_range(own, other.guardFacts);
    llvm::append_range(own, llvm::drop_begin(firing.effect->facts));
    auto chain = [&](std::string_view where, Facts facts) {
      uint64_t &history = next.histories[where];
      history = std::rotl(history, 21) * 0x9E3779B97F4A7C15 + hashFacts(facts);
    };
    chain(scheduler.runner.harness.paths[firing.path].name, own);
    for (const Fact &output : factsOf(own, FactKind::Output))
      chain(model[output.event()].port, own);
    llvm::append_range(next.facts, own);
  }

  /// Ends a run that has come back to where it was, or will not stop.
  bool isCircling(const Visit &next) {
    auto fired = factsOf(next.facts, FactKind::Fired);
    Location location = model[fired.begin()->transition()].location;
    if (next.steps > MaxStepsAtOnce) {
      end(next,
          Fault{FaultKind::Limit, location,
                fmt::format("the chosen modules are still running after the limit of {} steps "
                            "for one input",
                            MaxStepsAtOnce)});
      return true;
    }
    bool mayRest = false;
    bool hasOutputs = hasFact(next.facts, FactKind::Output);
    for (const Visit *at = next.previous; at && at->wait == next.wait; at = at->previous) {
      mayRest |= at->mayRest;
      if (at->world != next.world) {
        hasOutputs |= hasFact(at->facts, FactKind::Output);
        continue;
      }
      if (!mayRest)
        end(next, Fault{FaultKind::Error, location,
                        "the chosen modules may never rest: this can fire again and again without "
                        "an input"});
      else if (hasOutputs)
        gaps.insert(Gap::TooManyOutcomes);
      if (at->mayRest && next.wait == 0)
        end(next, std::nullopt);
      return true;
    }
    return false;
  }

  void add(Visit visit) {
    uint64_t history = 0;
    for (const auto &[where, hash] : visit.histories)
      history += hash;
    if (seen.emplace(visit.world.numbers, visit.wait, history).second)
      open.push_back(&visits.emplace_back(std::move(visit)));
  }

  void end(const Visit &last, std::optional<Fault> fault) {
    std::vector<const Visit *> path;
    for (const Visit *at = &last; at; at = at->previous)
      path.push_back(at);
    Rest rest{{}, last.world, std::move(fault)};
    for (const Visit *at : llvm::reverse(path))
      llvm::append_range(rest.facts, at->facts);
    rests.push_back(std::move(rest));
  }

  Scheduler &scheduler;
  const Model &model;
  std::set<Gap> &gaps;
  std::deque<Visit> visits;
  std::vector<Visit *> open;
  std::set<std::tuple<Numbers, int64_t, uint64_t>> seen;
  std::vector<Rest> rests;
};

} // namespace

std::vector<Rest> runToRest(Scheduler &scheduler, const World &world, int64_t wait,
                            std::set<Gap> &gaps) {
  return RestSearch(scheduler, gaps).run(world, wait);
}

} // namespace ambit
