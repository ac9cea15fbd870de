// Judges a recorded log: whether some run of the model could have written it.
//
// The model is stepped through the log's inputs and times. A step that gives outputs looks ahead,
// and claims the lines that have them; an output that no step has claimed is not allowed.
#pragma once

#include "Observe/Judge.h"
#include "Run/Logs/Hypothesis.h"
#include "Run/Logs/ReplyFinder.h"
#include "Support/Budget.h"

namespace ambit {

/// One line of a log.
struct LogPlace {
  uint64_t line = 0;
  std::string text;
};

struct Validation {
  enum class Verdict { Valid, Invalid, BadLog, Undecided };
  /// What the model could have done instead.
  struct Allowed {
    std::string text;
    Location location;
  };

  Verdict verdict = Verdict::Valid;
  /// Unless it is valid: where the judging ended, and why.
  LogPlace place;
  std::string reason;
  std::vector<Allowed> allowed;
  /// Of what was found valid.
  uint64_t lines = 0, inputs = 0, outputs = 0;
  /// The log ends in the middle of a reply.
  bool isCutOff = false;
  /// Values that the log does not show were taken to be freer than they are.
  bool isApproximate = false;
  llvm::BitVector covered;
};

/// Whether a log of this model can be judged only with SystemOptions::allowsSlack.
bool needsSlack(const Model &model, int64_t tolerance);

class Validator {
public:
  /// `goals` are those of a system like `original`.
  Validator(const TransitionSystem &original, Goals &goals, std::istream &stream, int64_t tolerance,
            const Budget &budget);

  Validation run();

private:
  struct Step {
    Stimulus stimulus;
    ReplyFinder::Scope scope;
  };
  /// A hypothesis that the log has refuted at a step, or else at an output.
  struct Refuted {
    Hypothesis hypothesis;
    std::optional<Step> step;
  };

  void renewSystem();
  void watchLimits();
  void start(int64_t time, uint64_t from);
  void passTimeUntil(int64_t time);
  void take(const LogEvent &event);
  /// The step of a stimulus at the present time, whose outputs come from that position on.
  Step stepFor(Facts facts, uint64_t from) const;
  /// Each hypothesis must take it.
  void apply(const Step &step);
  /// Adds what may happen without a line in the log, now or up to so much later.
  void addUnloggedSteps(int64_t lateness);
  void forEachOutcome(const Hypothesis &from, const Step &step,
                      llvm::function_ref<void(Hypothesis)> visit);
  /// Absent if the log does not have the response's outputs.
  std::optional<Hypothesis> follow(const Hypothesis &from, const Response &response,
                                   const ReplyFinder::Scope &scope);
  Forecast respond(const Hypothesis &from, const Stimulus &stimulus, ReplyMatcher seen = nullptr);
  /// Whether no output is due, so that a stimulus may come.
  bool mayRest(const Hypothesis &hypothesis);
  bool isOver() const { return hypotheses.all.empty() || isStopped; }

  // Refutation.cpp
  void refute(Hypothesis hypothesis, std::optional<Step> step);
  uint64_t contradictionOf(const Hypothesis &hypothesis, const Step &step);
  void explainFailure();
  void explainStep(const Hypothesis &hypothesis, const Step &step);
  void explainOutput(const Hypothesis &hypothesis, const LogEvent &event);
  void allow(std::string text, Location location);

  const Model &model;
  SystemOptions options;
  Goals &goals;
  int64_t tolerance;
  const Budget &budget;
  Vocabulary vocabulary;
  OpaqueTable opaque;
  LogReader log;
  ReplyFinder finder;
  size_t sensorScalars = 0;
  bool hasUnloggedSteps;

  /// They are made afresh now and then, since they remember each distinct step.
  std::unique_ptr<TransitionSystem> system;
  std::optional<Judge> judge;
  std::optional<PassiveSteps> passive;

  Hypotheses hypotheses;
  /// Of the next event in the log.
  uint64_t position = 0;
  int64_t now = 0;
  /// Those that the log has set.
  FactList sensors;
  /// Why hypotheses may be missing, if they may.
  std::string doubt;
  bool isStopped = false;
  /// Those that lasted longest, and the position that refuted them.
  std::vector<Refuted> refuted;
  uint64_t refutedAt = 0;
  Validation result;
};

} // namespace ambit
