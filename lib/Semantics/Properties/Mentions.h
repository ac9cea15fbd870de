// The events that properties name, numbered for Occurred facts.
#pragma once

#include "IR/Model.h"

namespace ambit {

/// In the order in which one event plays them: it may end an obligation, and then begin the next.
enum class EventRole : uint8_t { Release, Subject, Trigger };

/// One alternative of a property's trigger, subject or release.
struct Mention {
  PropertyId property;
  EventRole role;
  EventPattern pattern;
  ExprId guard;
  /// The guard reads arguments of the trigger, so its truth differs among pending triggers.
  bool isCorrelated = false;
  /// What such guards need, and Seen facts tell: of a trigger the arguments that they read, and of
  /// a correlated mention all else that its guard reads.
  std::vector<VariableId> variables;
  std::vector<StateId> states;
};

/// Sorted by role.
std::vector<Mention> mentionsOf(const Model &model);

/// The arguments of the trigger that the other guards read.
std::vector<VariableId> rememberedArguments(const Model &model, const TemporalProperty &property);

/// The milliseconds of `within` or `for`.
std::optional<int64_t> boundOf(const Model &model, const TemporalProperty &property);

/// `seed or denied`
std::string eventsText(const Model &model, const Occurrence &occurrence);

} // namespace ambit
