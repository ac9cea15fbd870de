// Says how a model may answer a stimulus, given what a tester knows.
#pragma once

#include "Observe/Knowledge.h"
#include "Observe/PassiveSteps.h"

namespace ambit {

class ValueInference;

/// It keeps no state of a test: a forecast counts only once Knowledge or History advances by it.
class Judge {
public:
  /// The steps of responses are those of `system`, with the facts of any probes that it has.
  explicit Judge(TransitionSystem &system);
  ~Judge();

  TransitionSystem &system;

  /// Every whole reply. Where there are no passive steps, that costs one step of the model for each
  /// configuration. With a `trace`, arguments and sensors come from it.
  Forecast respond(const Knowledge &from, Stimulus stimulus, Trace *trace = nullptr);

  /// The same, but where replies would be open, only those that `seen` explains.
  Forecast explain(const Knowledge &from, Stimulus stimulus, ReplyMatcher seen);
  /// Makes open replies that one, and keeps the values that lead to it. False, and no change, if no
  /// values do.
  bool settle(const Knowledge &from, Facts reply, Forecast &forecast);

  /// For a caller who asks about so many configurations one by one: they share the limit on listing
  /// values that are not known.
  void shareListing(size_t count) { askedApart = count; }

  /// Whether `reply` is `expected` and perhaps more, which a test that ends may leave unheard.
  bool mayContinue(Facts expected, Facts reply) const;

  struct Deadline {
    /// The milliseconds until the first timer must expire.
    int64_t due;
    /// For how many of them the implementation must stay quiet.
    int64_t quiet;
  };
  std::optional<Deadline> nextDeadline(const Knowledge &knowledge) const;
  /// Only Deadline::due.
  std::optional<int64_t> timeLeft(const Knowledge &knowledge) const;

  // For a tester who hears a reply piece by piece. That is exact even where replies have no end.

  /// Gives the stimulus, and hears nothing yet.
  Forecast beginReply(const Knowledge &from, Stimulus stimulus);
  /// Each reply is one output or one condition, or it is empty and the last.
  Forecast listen(const Knowledge &from);

  // For a test that lists the model's steps, and not only stimuli and replies.

  /// Every outcome of one step. The facts may be a condition, or none for a spontaneous step.
  Forecast step(const Knowledge &from, Stimulus stimulus);
  /// The same after any spontaneous steps that the stimulus has to wait for. Their outputs are no
  /// part of the replies.
  Forecast stepWhenReady(const Knowledge &from, Stimulus stimulus);
  /// The first spontaneous steps of the likeliest configuration, until it takes an input. Absent if
  /// there are none.
  std::optional<Forecast> finishReply(const Knowledge &from);

private:
  /// Adds the outcomes of `stimulus`, each after the steps of `before`. A null `config` starts the
  /// model.
  void addOutcomes(const Response &before, const PackedConfig *config, Facts stimulus,
                   Forecast &forecast, Trace *trace = nullptr);
  /// Extends each response by one step.
  void extendAll(Facts stimulus, Forecast &forecast);
  /// From the first `count` configurations.
  void addFirstSteps(const Knowledge &from, size_t count, Facts stimulus, Forecast &forecast,
                     Trace *trace = nullptr);
  /// Replaces the outcomes of one configuration, if they depend on values that are not known.
  void infer(const Knowledge &from, size_t origin, Facts stimulus, Forecast &outcomes);
  /// Follows the responses through passive steps, to wherever they may end.
  void completeReplies(Forecast &forecast);
  /// A tester who makes a condition hold cannot tell if the model rests where that does nothing.
  void addIgnoredCondition(const Response &resting, const Fact &condition, Forecast &forecast);
  bool lacksOutcomes(const PackedConfig *config, Facts stimulus, const Forecast &forecast,
                     Trace *trace);

  PassiveSteps passive;
  Steps outcomes;
  /// For lacksOutcomes().
  std::unique_ptr<TransitionSystem> unsearched;
  bool makesWideChoices;
  size_t askedApart = 1;
  /// Made when it is first needed.
  std::unique_ptr<ValueInference> inference;
  /// During explain().
  ReplyMatcher seen;
};

} // namespace ambit
