// A world while it is being changed. Instances keep their indices until it is frozen again.
#pragma once

#include "Semantics/Modules/BodyLayout.h"

#include <optional>

namespace ambit {

class WorldEditor {
public:
  WorldEditor(WorldStore &store, const BodyLayouts &layouts, const Harness &harness)
      : store(store), layouts(layouts), harness(harness) {}

  struct Member : Instance {
    PartId stored;
    /// Takes the place of `stored` once it has been asked for.
    std::optional<Part> part;
    /// Where the machine holds the variables, if it does.
    std::optional<BitAddress> address;
    bool isAlive = true;
  };

  void clear();
  void load(const World &world);
  World freeze();

  uint32_t size() const { return members.size(); }
  Member &operator[](uint32_t instance) { return members[instance]; }
  Part &part(uint32_t instance);
  const BodyLayout &layout(uint32_t instance) const { return layouts[members[instance].body]; }
  /// Instance::None if there is none.
  uint32_t child(uint32_t parent, int64_t number) const;
  /// Whether the instance is chosen, or lies within one that is.
  bool isChosen(uint32_t instance) const;

  struct Route {
    /// Absent if an output is lost.
    Endpoint end;
    /// The point of a chosen instance at which it leaves that one.
    Endpoint exit;
  };
  Route route(Endpoint from) const;
  /// Follows attachments downwards.
  Endpoint lowest(Endpoint point) const;
  void enqueue(Endpoint at, MessageId message);

  /// Takes the lowest free number, which may be past MaxChildren. `slot` is as in InstancePathKey.
  uint32_t create(uint32_t parent, BodyId body, std::optional<uint32_t> slot);
  void destroy(uint32_t instance);
  /// Whether `owner` has connected or attached the point.
  bool isBound(uint32_t owner, Endpoint point) const;
  void connect(Endpoint first, Endpoint second);
  void attach(Endpoint upper, Endpoint lower);
  /// Cuts those connections, or those attachments, that `owner` has made at a point.
  void disconnect(uint32_t owner, Endpoint point);
  void detach(uint32_t owner, Endpoint point);

private:
  uint32_t ownerOf(const Link &link) const;
  void move(Endpoint from, Endpoint to);
  void addInOrder(uint32_t instance, std::vector<uint32_t> &order) const;

  WorldStore &store;
  const BodyLayouts &layouts;
  const Harness &harness;
  std::deque<Member> members;
  std::vector<Link> links;
};

} // namespace ambit
