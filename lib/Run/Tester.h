// Gives a program one stimulus after another, and judges each reply by the model.
#pragma once

#include "Observe/History.h"
#include "Observe/Judge.h"
#include "Run/Connection.h"
#include "Suite/Blame.h"
#include "Suite/OpaqueTable.h"

namespace ambit {

enum class TestVerdict { Pass, Inconclusive, Fail, Skipped };

std::string_view verdictName(TestVerdict verdict);

/// A step that did not go as planned.
struct Incident {
  /// Absent unless the step failed.
  std::optional<Symptom> symptom;
  size_t step = 0;
  /// Of the transition that is responsible for what differs.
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
  /// model ignores now, but did not when they were planned, and those that it assumes are not sent.
  Execution feed(llvm::ArrayRef<Turn> turns, bool dropsIgnored);

  // A test that follows the program begins with a reset, and its run is that of history().

  /// What the model may do now on a stimulus. Sends nothing, and changes nothing.
  Forecast foresee(Stimulus stimulus) {
    return judge.respond(past.knowledge(), std::move(stimulus));
  }
  /// Gives the stimulus of a forecast that was made since the last turn, and judges the reply by
  /// it. Once the test cannot go on, says why in `execution` and returns false.
  bool send(Forecast forecast, Execution &execution) {
    return send(std::move(forecast), nullptr, execution);
  }
  /// The same for a planned turn, whose own steps explain the reply if they can.
  bool follow(const Turn &turn, Execution &execution) {
    return send(foresee(turn.stimulus()), &turn, execution);
  }

  /// After a wrong reply, it ends with what the program should have done.
  const History &history() const { return past; }
  /// Whether the last turn added steps to the history, which a doubtful reply does not.
  bool hasAdvanced() const { return isExplained; }
  /// Whether any reply so far has named the active states.
  bool hasSeenStates() const { return wereStatesReported; }

private:
  enum class Reaction { Allowed, Doubtful, Wrong, Cancelled };

  bool send(Forecast given, const Turn *plan, Execution &execution);
  /// Leaves in `forecast` the responses that explain the answer; if none does, all of them.
  Reaction take(Forecast given, const Turn *plan);
  Reaction exchange();
  /// Empty for a wait, unless sensors must be set before it.
  std::string requestText();
  void stimulate();
  /// False if something happened before the first deadline.
  bool wait(int64_t milliseconds);
  /// Sets `observed`, with the references that the outputs introduce.
  void observe();
  void watchDeadlines(double sentAt, double modelTimeBefore);

  /// The turn's stimulus, with the references that its values have in the run so far. Absent if one
  /// of them has not been shown.
  std::optional<Stimulus> renumbered(const Turn &turn,
                                     const std::map<int64_t, int64_t> &references) const;

  bool hasOutputs(Facts reply) const;
  bool hasStates(const PackedConfig &config) const;
  bool isAsPlanned(const Turn &turn, bool endsTest) const;
  Turn unexplainedTurn() const;
  void conclude(const Turn &turn, Reaction reaction, Execution &execution);
  void addComparison(const Turn &turn, Incident &incident);
  // Nowhere if no one transition is responsible.
  Location blameOutputs(const Turn &turn, Messages outputs);
  Location blameStates(const Turn &turn) const;

  const Vocabulary &vocabulary;
  Judge judge;
  Blame blame;
  OpaqueTable opaque;
  History past;
  bool wereStatesReported = false;

  // Of the current turn.
  Forecast forecast;
  /// The first that is running before it, if that matters.
  std::optional<Judge::Deadline> deadline;
  Answer answer;
  /// Absent if the answer has outputs that the model lacks.
  std::optional<FactList> observed;
  /// How long nothing should have happened, if something did.
  std::optional<int64_t> brokenQuietMs;
  bool isExplained = false;

  // Steps take real time, which the model does not count. So a timer that is due at the model's
  // time t fires on the program's clock between t + earliestLag and t + latestLag.
  double modelTime = 0, earliestLag = 0, latestLag = 0;
  bool mayHaveMissedDeadline = false;
};

} // namespace ambit
