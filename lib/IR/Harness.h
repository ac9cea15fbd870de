// How tests see a system of modules: the names of its instances, and its inputs and outputs.
//
// With no module chosen, an input is a transition for the named instance to fire, and every
// interaction that is sent is an output. With some chosen, inputs and outputs are the interactions
// that cross the border around them.
#pragma once

#include "IR/Ids.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace ambit {

using InstancePathId = Id<struct InstancePathTag>;
inline constexpr InstancePathId RootPath(0);

/// Names an instance, after the module variables that `init` gives it and its ancestors to.
struct InstancePath {
  /// `Station[1].Link`.
  std::string name;
  /// The same, without the part that names the only chosen instance.
  std::string title;
  BodyId body;
  InstancePathId parent;
  bool isSpare = false;
  /// Only the outermost of chosen instances are marked.
  bool isChosen = false;
};

struct InstancePathKey {
  InstancePathId parent;
  /// Counts through the scalars of the parent's module variables.
  uint32_t slot;
  BodyId body;
  /// How many living children were given to the same variable before.
  uint32_t copy = 0;

  friend auto operator<=>(const InstancePathKey &, const InstancePathKey &) = default;
};

/// An interaction at one interaction point of one instance.
struct Passage {
  InstancePathId path;
  /// Counts through the body's points, and the elements of each.
  uint32_t point;
  EventId interaction;

  friend auto operator<=>(const Passage &, const Passage &) = default;
};

struct Harness {
  IdVector<InstancePathId, InstancePath> paths;
  std::map<InstancePathKey, InstancePathId> pathAt;
  /// For instances that have no path of their own.
  IdVector<BodyId, InstancePathId> sparePaths;

  std::map<Passage, EventId> inputs, outputs;
  /// The reverse of both.
  std::map<EventId, Passage> passages;
  /// Those at points that nothing is ever connected to, where anything may come at any time.
  std::vector<EventId> freeInputs;
  /// The input that fires the transitions of this name.
  std::map<std::pair<InstancePathId, std::string>, EventId> firings;

  /// Only where there is a border: the model with the tester's transitions still in it. Its own
  /// `harness` does not own this one.
  std::shared_ptr<const Model> whole;

  bool isWithinChosen(InstancePathId path) const {
    while (path && !paths[path].isChosen)
      path = paths[path].parent;
    return static_cast<bool>(path);
  }
};

/// Where there is a border, Harness::whole. Otherwise the system itself.
const Model &withTester(const Model &system);

/// Whether a step may have several inputs at once.
bool takesInputSets(const Model &model);

} // namespace ambit
