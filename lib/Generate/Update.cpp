#include "Generate/Update.h"

#include "Observe/Stimulus.h"
#include "Suite/Replay.h"
#include "Suite/SuiteJson.h"
#include "Support/Text.h"
#include "Support/Warnings.h"

namespace ambit {
namespace {

/// Steps of one test that may be replayed in giving up expectations turn by turn. That matters only
/// where the model has a choice. After these, all later turns are given up at once.
constexpr uint64_t MaxRetriedSteps = 200'000;

/// How much of what a turn expects is still asked of the model.
enum class Demand : uint8_t { Everything, Outputs, Nothing };

class TestRenewer {
public:
  TestRenewer(TransitionSystem &system, const Vocabulary &vocabulary, Test &test,
              Diagnostics &diags)
      : system(system), vocabulary(vocabulary), test(test), diags(diags) {}

  /// Absent if nothing is left of the test.
  std::optional<Run> renew() {
    Replay result = replay(system, vocabulary, test);
    if (!result.failure)
      return std::move(result.run);
    size_t length = test.steps.size();
    dropWhatIsUnknown();
    starts = turnStartsOf(system.model(), test);
    demands.assign(starts.size() - 1, Demand::Everything);
    for (uint64_t retried = 0;; retried += test.steps.size() + 1) {
      if (test.steps.empty() && length != 0)
        return std::nullopt;
      std::vector<size_t> turnOfStep;
      result = replay(system, vocabulary, demanded(turnOfStep));
      if (!result.failure)
        return std::move(result.run);
      if (const Budget *budget = system.options().budget; budget && budget->exhausted())
        return std::nullopt;
      size_t turn = turnOfStep[result.failure->step];
      if (demands[turn] != Demand::Nothing && result.failure->problem == Replay::Problem::Mismatch)
        relax(turn, retried > MaxRetriedSteps ? demands.size() : turn + 1);
      else if (!endBefore(turn, *result.failure))
        return std::nullopt;
    }
  }

private:
  void warn(size_t position, Location location, llvm::StringRef problem, llvm::StringRef outcome) {
    diags.report(diag::InvalidTest, location, "test {}, step {}: {}", test.id, position, problem)
        .note({}, "{}", outcome);
  }

  static const char *endingAt(size_t position) {
    return position <= 1 ? "the test is dropped" : "the test now ends before that step";
  }

  /// A step that stayed in its states can go without harm to those after it.
  void dropWhatIsUnknown() {
    std::set<std::string> reported;
    std::vector<TestStep> kept;
    for (auto [index, step] : llvm::enumerate(test.steps)) {
      auto warnOnce = [&, position = index + 1, location = step.location](
                          const Vocabulary::Misfit &misfit, llvm::StringRef outcome) {
        if (reported.insert(misfit.message).second)
          warn(position, location, misfit.message, outcome);
      };
      FactList facts;
      std::erase_if(step.set, [&](const NamedValue &setting) {
        std::optional<Vocabulary::Misfit> misfit = vocabulary.encodeSensor(setting, facts);
        if (misfit)
          warnOnce(*misfit, "the test no longer sets that");
        return misfit.has_value();
      });
      // In a test without expectations, a name may be that of an output.
      std::optional<Vocabulary::Misfit> misfit =
          step.expectsOutput ? vocabulary.encodeInputs(step.input, facts) : std::nullopt;
      const StateNames &before = kept.empty() ? test.start.states : kept.back().states;
      if (!misfit) {
        kept.push_back(std::move(step));
      } else if (!before.empty() && step.states == before) {
        warnOnce(*misfit, "such steps are left out");
      } else {
        warn(index + 1, step.location, misfit->message, endingAt(kept.size() + 1));
        break;
      }
    }
    test.steps = std::move(kept);
  }

  /// The test without the expectations that have been given up.
  Test demanded(std::vector<size_t> &turnOfStep) const {
    Test result;
    for (auto [turn, demand] : llvm::enumerate(demands))
      for (size_t position = starts[turn]; position < starts[turn + 1]; ++position) {
        // Replay fills in the output steps that a test leaves out.
        if (demand == Demand::Nothing && position != starts[turn])
          continue;
        TestStep &step = position == 0 ? result.start : result.steps.emplace_back();
        step = test.at(position);
        turnOfStep.push_back(turn);
        if (demand != Demand::Everything)
          step.states.clear();
        if (demand == Demand::Nothing) {
          step.expectsOutput = false;
          step.output.clear();
        }
      }
    return result;
  }

  void relax(size_t first, size_t end) {
    Demand lower = demands[first] == Demand::Everything ? Demand::Outputs : Demand::Nothing;
    for (size_t turn = first; turn < end; ++turn)
      demands[turn] = std::max(demands[turn], lower);
  }

  bool endBefore(size_t turn, const Replay::Failure &failure) {
    warn(starts[turn], failure.location, failure.message, endingAt(starts[turn]));
    if (turn == 0)
      return false;
    test.steps.resize(starts[turn] - 1);
    starts.resize(turn + 1);
    demands.resize(turn);
    return true;
  }

  TransitionSystem &system;
  const Vocabulary &vocabulary;
  Test &test;
  Diagnostics &diags;
  std::vector<size_t> starts;
  std::vector<Demand> demands;
};

} // namespace

std::vector<size_t> turnStartsOf(const Model &model, const Test &test) {
  std::vector<size_t> starts = {0};
  for (auto [index, step] : llvm::enumerate(test.steps))
    if (!allowsPassiveSteps(model) || !step.input.empty() || step.waitMs ||
        !step.precondition.empty())
      starts.push_back(index + 1);
  starts.push_back(test.steps.size() + 1);
  return starts;
}

std::vector<Run> renewTests(TransitionSystem &system, Suite &stored, Diagnostics &diags) {
  Vocabulary vocabulary(system.model());
  std::vector<Run> runs;
  std::vector<Test> kept;
  for (auto [position, test] : llvm::enumerate(stored.tests)) {
    if (test.id.empty())
      test.id = std::to_string(position + 1);
    if (std::optional<Run> run = TestRenewer(system, vocabulary, test, diags).renew()) {
      runs.push_back(std::move(*run));
      kept.push_back(std::move(test));
    }
  }
  if (kept.empty() && !stored.tests.empty())
    diags.report(diag::BadSuite, stored.tests.front().location,
                 "no test of this suite fits {}; to start afresh, leave out --update",
                 system.model().name);
  stored.tests = std::move(kept);
  return runs;
}

void renewLowerBound(Objective &objective, const GeneratorOptions &options, const Sources &sources,
                     Summary &summary) {
  if (summary.lowerBound || !summary.limits.empty() || objective.graph().budget().exhausted())
    return;
  Diagnostics unheard;
  unheard.sources = sources;
  std::optional<Generated> fresh = generate(objective, {}, options, unheard);
  if (!fresh || fresh->summary.total().covered != summary.total().covered)
    return;
  summary.lowerBound = fresh->summary.lowerBound;
  summary.couldMergeWaits = fresh->summary.couldMergeWaits;
}

} // namespace ambit
