// The parts of a system of communicating modules.
#pragma once

#include "IR/Code.h"

#include <array>

namespace ambit {

/// The system itself is a body, of a module without a name.
inline constexpr BodyId RootBody(0);
inline constexpr ModuleId RootModule(0);

/// Of one instance at one time. A value of a module type is a child's number, or 0 for none.
inline constexpr int64_t MaxChildren = 255;
/// Of one instance, counting each element of an array.
inline constexpr uint64_t MaxPoints = 1 << 12;

struct Channel {
  std::string name;
  std::array<std::string, 2> roles;
  BodyId owner;
  Location location;
};

/// A system of modules has no wide choices, and lists the outcomes of each.
inline constexpr uint32_t MaxChoiceInModule = 1 << 16;

/// An interaction point, or an array of them.
struct Point {
  std::string name;
  ChannelId channel;
  unsigned role = 0;
  /// Shares one queue with the instance's other common points.
  bool isCommon = false;
  /// Ordinal types, outermost first.
  std::vector<TypeId> dimensions;
  Location location;
};

enum class ModuleClass : uint8_t { None, SystemProcess, SystemActivity, Process, Activity };

inline constexpr std::string_view ModuleClassNames[] = {"", "systemprocess", "systemactivity",
                                                        "process", "activity"};

inline bool isSystemClass(ModuleClass kind) {
  return kind == ModuleClass::SystemProcess || kind == ModuleClass::SystemActivity;
}

/// Whether all children that are ready fire together.
inline bool isProcessClass(ModuleClass kind) {
  return kind == ModuleClass::SystemProcess || kind == ModuleClass::Process;
}

inline bool mayContain(ModuleClass parent, ModuleClass child) {
  if (parent == ModuleClass::None)
    return child == ModuleClass::None || isSystemClass(child);
  return child == ModuleClass::Activity ||
         (child == ModuleClass::Process && isProcessClass(parent));
}

/// A header: all that a parent sees of its child.
struct Module {
  std::string name;
  ModuleClass kind = ModuleClass::None;
  /// State variables without an owner, which every body of the module has.
  std::vector<VariableId> parameters, exports;
  std::vector<PointId> points;
  BodyId owner;
  Location location;
};

struct StateSet {
  std::string name;
  std::vector<StateId> states;
};

/// One way for an instance to start.
struct Initializer {
  ExprId guard;
  /// Absent if the body has no control states.
  StateId target;
  Block action;
  Location location;
};

struct Body {
  std::string name;
  ModuleId module;
  /// A child of the root state. Its children are the control states, and its `initial` lists
  /// those that the initializers lead to.
  StateId state;
  std::vector<PointId> points;
  std::vector<StateSet> stateSets;
  std::vector<Initializer> initializers;
  BodyId owner;
  Location location;
};

/// The header's points, and then the body's own.
std::vector<PointId> pointsOf(const Model &model, BodyId body);

/// The header's parameters and exports, and then the body's own state variables.
std::vector<VariableId> variablesOf(const Model &model, BodyId body);

/// The control states, or if there are none the body's own state.
std::vector<StateId> restingStatesOf(const Model &model, BodyId body);

/// The number of points in an array of them; anything above MaxPoints comes back as one more.
uint64_t elementCount(const Model &model, const Point &point);

/// Whether code in `body` can name a type, constant or module that `owner` declares.
bool isVisibleIn(const Model &model, BodyId owner, BodyId body);

/// The module that a value of this type refers to, directly or as the elements of an array.
ModuleId moduleOfType(const Model &model, TypeId type);

} // namespace ambit
