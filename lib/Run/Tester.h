// Gives a program one stimulus after another, and judges each reply by the model.
#pragma once

#include "Run/Connection.h"
#include "Run/Trail.h"

namespace ambit {

enum class TestVerdict { Pass, Inconclusive, Fail, Skipped };

std::string_view verdictName(TestVerdict verdict);

/// A step that did not go as planned.
struct Incident {
  /// Absent unless the step failed.
  std::optional<Symptom> symptom;
  size_t step = 0;
  /// Of the transition in the model.
  Location location;
  std::string stimulus;
  /// What the model allows, the planned reply first. Empty if the program gave no reply.
  std::vector<std::string> expected;
  std::string observed;
  /// What went wrong instead of a reply, or why a wrong reply proves nothing.
  std::string remark;
  /// The end of the program's standard error.
  std::string errors;
};

/// One test, as far as it went.
struct Execution {
  TestVerdict verdict = TestVerdict::Pass;
  /// What the program did; at a failed step, what it should have done.
  Run run;
  std::optional<Incident> incident;
};

class Tester {
public:
  /// Runs are made of the steps of `system`, which may have probes.
  Tester(TransitionSystem &system, const Vocabulary &vocabulary, Connection &connection);

  TransitionSystem &system;
  Connection &connection;

  /// Ends as inconclusive where the program makes another choice than the run.
  Execution perform(const Run &run);
  /// Gives the stimuli whatever the program chooses. If `dropsIgnored`, leaves out those that the
  /// model ignores now, but did not when they were planned.
  Execution feed(llvm::ArrayRef<Turn> turns, bool dropsIgnored);

  /// Takes one turn of a test that follows the program. False once the test cannot go on.
  bool follow(const Turn &turn, Trail &trail, Execution &execution);

private:
  enum class Reaction { Allowed, Doubtful, Wrong, Cancelled };

  /// What to send for a turn, and what may come back.
  struct Forecast {
    std::vector<Belief::Response> responses;
    /// Each response as the program would tell it.
    std::vector<std::pair<Messages, StateNames>> replies;
    /// Before a wait, one is needed only to set sensors.
    std::string request;
    /// The first that is running before the turn.
    std::optional<int64_t> deadline;
  };

  Forecast makeForecast(const Turn &turn);
  const Forecast &forecastFor(const Turn &turn);
  /// Leaves in `responses` those that explain the answer; if none does, all that were allowed.
  Reaction take(const Turn &turn);
  void stimulate(const Turn &turn);
  /// False if something happened before the first deadline.
  bool wait(int64_t milliseconds);
  void watchDeadlines(const Turn &turn, double sentAt, double modelTimeBefore);
  std::optional<int64_t> firstDeadline() const;
  std::vector<NamedValue> sensorSettings(Facts stimulus) const;

  bool hasOutputs(Facts outputs) const;
  bool hasStates(const StateNames &names) const;
  bool isAsPlanned(const Turn &turn, bool endsTest) const;
  bool isIgnoredNow(const Turn &turn);
  void conclude(const Turn &turn, Reaction reaction, Execution &execution);
  void addComparison(const Turn &turn, Incident &incident) const;

  const Vocabulary &vocabulary;
  std::unique_ptr<TransitionSystem> oracle;
  Belief belief;
  /// By planned step and configuration. With a quick program, making them is most of a step's cost.
  std::map<std::pair<const Fact *, PackedConfig>, Forecast> forecasts;
  Forecast passingForecast;

  // Of the current turn.
  const Forecast *forecast = nullptr;
  std::vector<Belief::Response> responses;
  Answer answer;
  /// How long nothing should have happened, if something did.
  std::optional<int64_t> brokenQuietMs;

  // Steps take real time, which the model does not count. So a timer that is due at the model's
  // time t fires on the program's clock between t + earliestLag and t + latestLag.
  double modelTime = 0, earliestLag = 0, latestLag = 0;
  bool mayHaveMissedDeadline = false;
};

} // namespace ambit
