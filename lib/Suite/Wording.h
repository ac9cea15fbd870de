// A model's parts and a test's messages in words for people, who need not know the notation.
#pragma once

#include "IR/Fold.h"
#include "IR/Printer.h"
#include "Semantics/Run.h"
#include "Suite/Vocabulary.h"

namespace ambit {

/// `30 min`, `1 h 30 min`, `1.5 s`, `50 ms`
std::string durationInWords(int64_t milliseconds);

/// It never gives a name that a reader has made up.
class Wording {
public:
  explicit Wording(const Model &model);

  /// `Paid to Refunded on refund if the card is valid`. A guard longer than `maxGuard` is left out.
  std::string describe(TransitionId id, size_t maxGuard = SIZE_MAX) const;
  /// What a diagram writes on its arrow, without the action.
  std::string label(TransitionId id) const;
  /// `In Cart, add is sent only if size(items) < 8`
  std::string describe(const Assumption &assumption) const;
  /// As the printer describes it, unless that has a made-up name.
  std::string precisely(TransitionId id) const;
  /// Whether it is an arrow without a label into an unnamed final state. That only says that its
  /// source is an end.
  bool marksEnd(TransitionId id) const;
  /// `Go from Red to Green`, for a step with a made-up input. Otherwise empty.
  std::string madeUpAction(Facts step) const;
  /// For each step of the run, the states afterwards. An unnamed final state goes by the name of
  /// the state that it marks as an end. Empty if the model's names will do.
  std::vector<StateNames> stateNames(const TransitionSystem &system, const Run &run) const;

  const Model &model;
  const Printer printer;
  const Vocabulary vocabulary;

private:
  bool isUnlabelled(const Transition &transition) const;
  bool endsUnnamed(const Transition &transition) const;
  std::string cause(const Transition &transition) const;
  std::string effect(const Transition &transition) const;
  std::string condition(ExprId guard) const;
  std::string duration(ExprId expr) const;

  mutable Folder folder;
  bool hasUnnamedStates;
};

/// The messages of one test, in order: `add(order: the OrderId from step 2, cents: 0xFF)`.
class MessageWords {
public:
  explicit MessageWords(const Vocabulary &vocabulary) : vocabulary(vocabulary) {}

  /// `at` is the number of the step that has them.
  std::vector<std::string> describe(EventKind kind, const Messages &messages, size_t at);
  /// A reply that may come in place of `expected`, before that is described.
  std::vector<std::string> describeOther(const Messages &reply, const Messages &expected,
                                         size_t at);
  /// `type` is absent if the model has no place for the value.
  std::string describe(TypeId type, const Value &value);

private:
  /// Where an opaque value was first seen.
  struct Origin {
    size_t step;
    TypeId type;
  };

  std::string describe(EventKind kind, const Message &message, const Message *expected);
  std::string describeOpaque(TypeId type, int64_t reference);

  const Vocabulary &vocabulary;
  std::map<int64_t, Origin> origins;
  size_t step = 0;
};

} // namespace ambit
