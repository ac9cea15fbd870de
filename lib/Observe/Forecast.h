// The ways in which a model may answer one stimulus.
#pragma once

#include "Observe/OpenValue.h"
#include "Observe/Turn.h"

namespace ambit {

/// The facts live in the label table of the system that made them.
struct RunStep {
  Facts facts;
  PackedConfig target;
};

/// The facts that show what the model chose in a step, and that no probe adds to.
FactList decisionsOf(Facts step);

/// One way to answer.
struct Response {
  /// Where the configuration that it starts from is in the knowledge. A reset has 0.
  size_t origin = 0;
  llvm::SmallVector<RunStep, 1> steps;
  /// What the tester sees of the steps.
  llvm::SmallVector<Fact, 6> reply;
  /// The first step fires nothing and changes nothing.
  bool isIgnored = false;
  /// For a tester who listens: the reply goes on, with these outputs of the last step first.
  bool isUnfinished = false;
  Facts unheard;
  /// The target, if there are no steps.
  PackedConfig source;
  /// Of the target.
  OpenValues open;
  /// Among the outcomes of its last step that have a target.
  uint32_t outcome = 0;

  const PackedConfig &target() const { return steps.empty() ? source : steps.back().target; }
  ConfigSet targets() const { return {target(), open}; }
};

/// Gives what was seen in place of each fact of a reply, or nothing if it cannot be that reply.
using ReplyMatcher = llvm::function_ref<std::optional<FactList>(Facts reply)>;

struct Forecast {
  struct Failure {
    Facts facts;
    const Fault *fault;
  };

  Stimulus stimulus;
  /// A tester removes those that it has ruled out, and may put the likeliest first.
  llvm::SmallVector<Response, 1> responses;
  /// The steps that end in a fault instead.
  llvm::SmallVector<Failure, 0> failures;
  /// Responses are missing, now or since the reset, for their number or because the model faults.
  /// So no reply can be called wrong.
  bool isPartial = false;
  /// It depends on values that the tester does not know.
  bool isInferred = false;
  /// Replies leave such values unchecked, until Judge::settle is told what was seen.
  bool hasOpenReplies = false;
  /// It allows somewhat more than the model does.
  bool isApproximate = false;
  /// Null unless one target may include another.
  const TransitionSystem *system = nullptr;

  /// Takes in the responses from another configuration.
  void add(Forecast other);
  /// Whether another of `rivals` stands for all that this one does. Of equals, the first does not.
  bool isRedundant(const Response &response, llvm::ArrayRef<const Response *> rivals) const;
  bool breaksAssumption() const {
    return llvm::any_of(failures,
                        [](Failure each) { return each.fault->kind == FaultKind::Assumption; });
  }
  bool mayBeIgnored() const {
    return llvm::any_of(responses, [](const Response &each) { return each.isIgnored; });
  }
  /// Ascending.
  llvm::SmallVector<VariableId, 4> sensorsRead() const;
  /// Removes the responses that are refuted, and says whether any is left. If none is, all stay, to
  /// show what was allowed.
  bool discardUnlessAll(llvm::function_ref<bool(const Response &)> isRefuted);
  /// Where the responses from the likeliest configuration are, one for each distinct target
  /// and decisions. Probes tell more responses apart, but leave the number and order of these
  /// alone.
  llvm::SmallVector<size_t, 4> choices() const;
  void moveToFront(size_t position) {
    std::rotate(responses.begin(), responses.begin() + position, responses.begin() + position + 1);
  }
  /// Puts first the responses that take most of the turn's own steps.
  void prefer(const Turn &plan);
  /// Of the ways to the first response's outcome, puts first the one with these Chose values.
  void preferBranches(llvm::ArrayRef<int64_t> branches);
};

} // namespace ambit
