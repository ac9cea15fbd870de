// What happens in a step, told as a sequence of facts. Equal sequences share one label.
#pragma once

#include "IR/Ids.h"
#include "Support/Source.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Allocator.h>

#include <map>

namespace ambit {

enum class FactKind : uint32_t {
  // The stimulus, which comes first. Stored verdicts hash these numbers, so they must stay.
  Input,         ///< An event, followed by one InputArgument for each scalar of its arguments.
  InputArgument, ///< A `value`.
  Condition,     ///< The event of an LTS `condition`.
  Wait,          ///< `value` milliseconds pass.
  Sensor, ///< The `value` of a variable, one fact a scalar. A label has those that were read.
  Picked, ///< The `value` of one scalar of the wide Choice `id`. In a label it precedes Sensor.

  // The response, in the order that it happened.
  Output,         ///< An event, followed by its OutputArguments.
  OutputArgument, ///< A `value`, or Unchecked.
  Fired,          ///< A transition.
  Entered,        ///< A state.
  Raised,         ///< An internal event that an action emitted.
  Restored,       ///< A history state that was entered.

  // Only in a statechart with properties.
  Occurred, ///< The event of the Mention `id`, with `value` milliseconds of the wait to come.
  Seen,     ///< A `value` that this Mention needs. `id` is 1 for an opaque one.
  Breached, ///< The step violates the property that is watched.
  Untimed,  ///< The length of the wait means nothing, since time is ignored.

  // Only in a system of modules.
  Acting,    ///< What follows is done by the instance with this path. `value` is 1 if it is new.
  Consumed,  ///< An interaction, from the queue that WaitingHead calls `value`.
  Delivered, ///< The last output went to the instance with this path.
  Lost,      ///< The output of this statement went nowhere.

  // Only when Probes asks for them.
  Exited,   ///< A state.
  Guard,    ///< A transition was tried. Bit 0 of `value` is the outcome, the rest its clauses.
  Boundary, ///< The left side of the comparison `id` exceeded the right by `value`: -1, 0 or 1.
  Hidden,   ///< A transition was enabled, but the transition `value` took precedence.
  Branch,   ///< The condition `id` had the truth `value`, or its loop ran for so many rounds.
  Value,    ///< Case number `value` of the value site `id` held; see ValueSites.
  Executed, ///< A statement. For a branch or a loop, `value` is the outcome of its condition.
  Reacting, ///< A synchronous chain reaction begins. It comes with Executed facts.
  Chose,    ///< The alternative `value` was taken. It comes with the facts that depend on it.

  // At most one of these ends a label.
  Fault,   ///< The step went wrong, and has no target. An index for LabelTable::fault.
  Ignored, ///< Nothing fired and nothing changed.
  Variant, ///< The same arc as an earlier step from this configuration, but with other facts.
};

inline constexpr int64_t Unchecked = INT64_MIN;
/// A Branch fact counts rounds no further. The `id` of a `for` loop is that of its first bound.
inline constexpr int64_t ManyRounds = 2;

struct Fact {
  FactKind kind;
  uint32_t id = 0;
  int64_t value = 0;

  EventId event() const { return EventId(id); }
  StateId state() const { return StateId(id); }
  TransitionId transition() const { return TransitionId(id); }
  VariableId variable() const { return VariableId(id); }
  bool isStimulus() const { return kind <= FactKind::Picked; }
  /// Whether it is a value that a trace can follow.
  bool isFreeValue() const {
    return kind == FactKind::InputArgument || kind == FactKind::Picked || kind == FactKind::Sensor;
  }
  bool isProbed() const { return kind >= FactKind::Exited && kind <= FactKind::Chose; }
  bool isOutput() const { return kind == FactKind::Output || kind == FactKind::OutputArgument; }
  friend auto operator<=>(const Fact &, const Fact &) = default;
};

using Facts = llvm::ArrayRef<Fact>;
using FactList = std::vector<Fact>;

inline auto factsOf(Facts facts, FactKind kind) {
  return llvm::make_filter_range(facts, [kind](const Fact &fact) { return fact.kind == kind; });
}
inline bool hasFact(Facts facts, FactKind kind) { return !factsOf(facts, kind).empty(); }
inline Facts stimulusOf(Facts facts) {
  return facts.take_while([](const Fact &fact) { return fact.isStimulus(); });
}
/// Without the mark that a graph gives to a second step for the same arc.
inline Facts withoutVariantMark(Facts step) {
  return step.drop_back(!step.empty() && step.back().kind == FactKind::Variant);
}
FactList outputsOf(Facts facts);
/// The values of its Chose facts.
std::vector<int64_t> branchesOf(Facts facts);
/// The milliseconds that the step lets pass.
int64_t waitOf(Facts facts);
uint64_t hashFacts(Facts facts);

/// A stimulus, with those Sensor facts of `others` whose sensors it does not set itself.
FactList withSensors(Facts stimulus, Facts others);
/// Adds the values of each wide choice that only `others` has.
FactList withPicks(Facts stimulus, Facts others);

/// What two steps share if they differ only in values: the events, the wait and what fired.
FactList shapeOf(Facts facts);

enum class FaultKind {
  Error,      ///< The model is wrong, such as by dividing by zero.
  Limit,      ///< Ambit gave up on the step.
  Bound,      ///< The step would exceed a queue's bound, and is disabled.
  Assumption, ///< The stimulus is one that the tester never gives.
};

struct Fault {
  FaultKind kind;
  Location location;
  std::string message;

  /// The step is none that a tester would take.
  bool isDisabled() const { return kind == FaultKind::Bound || kind == FaultKind::Assumption; }
};

using LabelId = Id<struct LabelTag>;

class LabelTable {
public:
  LabelId intern(Facts facts);
  /// The label of a step that goes wrong after these facts.
  LabelId intern(Facts facts, const Fault &fault);
  /// Adds a label that is known to be new and is never looked up by its facts.
  LabelId append(Facts facts);
  /// Interns a label of another table.
  LabelId adopt(const LabelTable &other, LabelId label);

  /// Stays valid as long as the table.
  Facts operator[](LabelId label) const { return labels[label]; }
  IdRange<LabelId> ids() const { return labels.ids(); }
  size_t size() const { return labels.size(); }

  const Fault *fault(LabelId label) const {
    return endsWith(label, FactKind::Fault) ? &faults[labels[label].back().id] : nullptr;
  }
  /// Of the facts of one of its labels. Null unless the step goes wrong.
  const Fault *fault(Facts step) const {
    return !step.empty() && step.back().kind == FactKind::Fault ? &faults[step.back().id] : nullptr;
  }
  /// Of all its labels, each once.
  const std::deque<Fault> &allFaults() const { return faults; }
  bool isIgnored(LabelId label) const { return endsWith(label, FactKind::Ignored); }
  bool breaksAssumption(LabelId label) const {
    return fault(label) && fault(label)->kind == FaultKind::Assumption;
  }
  /// Whether a step with this label counts as an arc of the reachability graph.
  bool isArc(LabelId label) const { return endings[label] < FactKind::Fault; }

private:
  bool endsWith(LabelId label, FactKind kind) const { return endings[label] == kind; }
  LabelId &bucketFor(Facts facts);

  llvm::BumpPtrAllocator storage;
  IdVector<LabelId, Facts> labels;
  IdVector<LabelId, FactKind> endings;
  std::vector<LabelId> buckets = std::vector<LabelId>(64);
  size_t interned = 0;
  std::deque<Fault> faults;
  std::map<std::pair<uint32_t, std::string>, uint32_t> faultIndex;
};

} // namespace ambit
