// Draws arguments, sensors and waits from their whole ranges, but most often where faults and
// guards lie: at bounds, at the model's constants, and at the values that it has stored.
#pragma once

#include "Search/Guided/ScalarReader.h"
#include "Support/Random.h"

namespace ambit {

class StimulusPicker {
public:
  StimulusPicker(const Model &model, Random &random);

  /// Starts on a configuration. The system must last until the next call.
  void turnTo(TransitionSystem &system, Config config);

  enum class Values { Lowest, Highest, Varied };
  /// A stimulus with the inputs and the wait of `shape`, and new arguments and sensors.
  FactList withValues(Facts shape, Values values);
  /// Visits the position and the range of each InputArgument of a step.
  void forEachArgument(Facts step, llvm::function_ref<void(size_t, Interval)> visit) const;
  /// How many choices of arguments the inputs of `shape` have.
  double countArguments(Facts shape) const;
  /// Choice number `number` of those.
  FactList withArguments(Facts shape, uint64_t number) const;

  /// The stimuli of an invitation, without values. Of waits and sets of inputs there is a sample.
  std::vector<FactList> shapes(const Invitation &invitation);
  /// The wait for the next deadline, or past it if the system avoids open windows.
  int64_t firstWait(const Invitation &invitation) const {
    return allowed(invitation, invitation.deadlines.front());
  }
  /// Any one stimulus of an invitation, without values. Each input is as likely as waiting.
  FactList anyShape(const Invitation &invitation);
  /// Among how many kinds of stimulus anyShape chooses.
  static size_t countShapes(const Invitation &invitation);

private:
  int64_t pick(Interval range, Values values);
  /// The values that an argument may have now.
  Interval rangeOf(const Slot &argument) const;
  int64_t pickReference(Values values);
  int64_t allowed(const Invitation &invitation, int64_t wait) const;
  llvm::ArrayRef<ScalarReader::Scalar> storedValues();
  int64_t pickLikely(Interval range);
  int64_t anyWait(llvm::ArrayRef<int64_t> deadlines);
  void addWaits(const Invitation &invitation, std::vector<FactList> &shapes);
  void addSets(llvm::ArrayRef<EventId> inputs, std::vector<FactList> &shapes);
  FactList anySet(llvm::ArrayRef<EventId> inputs);

  Random &random;
  Layout layout;
  std::vector<std::pair<VariableId, Interval>> sensors;
  /// Sorted.
  std::vector<int64_t> landmarks;
  std::vector<int64_t> delays;
  /// The inputs that some transition needs together.
  std::set<std::vector<EventId>> conjunctions;

  TransitionSystem *system = nullptr;
  PackedConfig config;
  ScalarReader reader;
  std::optional<llvm::ArrayRef<ScalarReader::Scalar>> stored;
};

} // namespace ambit
