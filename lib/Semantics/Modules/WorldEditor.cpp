#include "Semantics/Modules/WorldEditor.h"

#include <llvm/ADT/STLExtras.h>

namespace ambit {

void WorldEditor::clear() {
  members.clear();
  links.clear();
}

void WorldEditor::load(const World &world) {
  const Structure &structure = store.structureOf(world);
  members.clear();
  for (auto [index, instance] : llvm::enumerate(structure.instances))
    members.push_back({instance, world[index]});
  links = structure.links;
}

void WorldEditor::addInOrder(uint32_t instance, std::vector<uint32_t> &order) const {
  order.push_back(instance);
  std::vector<uint32_t> children;
  for (uint32_t other = instance + 1; other < size(); ++other)
    if (members[other].isAlive && members[other].parent == instance)
      children.push_back(other);
  llvm::sort(children,
             [&](uint32_t a, uint32_t b) { return members[a].number < members[b].number; });
  for (uint32_t each : children)
    addInOrder(each, order);
}

World WorldEditor::freeze() {
  std::vector<uint32_t> order;
  addInOrder(0, order);
  std::vector<uint32_t> renumbered(size());
  Structure structure;
  World world{{0}};
  for (auto [position, old] : llvm::enumerate(order)) {
    const Member &member = members[old];
    renumbered[old] = position;
    structure.instances.push_back(member);
    if (position != 0)
      structure.instances.back().parent = renumbered[member.parent];
    world.numbers.push_back((member.part ? store.intern(*member.part) : member.stored).index);
  }
  for (Link link : links) {
    link.first.instance = renumbered[link.first.instance];
    link.second.instance = renumbered[link.second.instance];
    if (!link.isAttachment && link.second < link.first)
      std::swap(link.first, link.second);
    structure.links.push_back(link);
  }
  world.numbers[0] = store.intern(std::move(structure));
  return world;
}

Part &WorldEditor::part(uint32_t instance) {
  Member &member = members[instance];
  return member.part ? *member.part : member.part.emplace(store[member.stored]);
}

uint32_t WorldEditor::child(uint32_t parent, int64_t number) const {
  for (uint32_t at = parent + 1; at < size(); ++at)
    if (members[at].isAlive && members[at].parent == parent && members[at].number == number)
      return at;
  return Instance::None;
}

bool WorldEditor::isChosen(uint32_t instance) const {
  while (instance != Instance::None && !harness.paths[members[instance].path].isChosen)
    instance = members[instance].parent;
  return instance != Instance::None;
}

Endpoint WorldEditor::lowest(Endpoint point) const {
  for (const Link &link : links)
    if (link.isAttachment && link.first == point)
      return lowest(link.second);
  return point;
}

WorldEditor::Route WorldEditor::route(Endpoint from) const {
  Route route;
  // A point that has been passed on to a child is no longer its owner's to use.
  for (Endpoint at = lowest(from) == from ? from : Endpoint(); at;) {
    if (harness.paths[members[at.instance].path].isChosen &&
        at.point < layout(at.instance).externalElements)
      route.exit = at;
    auto link = llvm::find_if(links, [&](const Link &each) {
      return each.second == at || (each.first == at && !each.isAttachment);
    });
    if (link == links.end())
      break;
    at = link->second == at ? link->first : link->second;
    if (!link->isAttachment)
      route.end = lowest(std::exchange(at, {}));
  }
  return route;
}

void WorldEditor::enqueue(Endpoint at, MessageId message) {
  layout(at.instance).enqueue(part(at.instance), {at.point, message});
}

uint32_t WorldEditor::create(uint32_t parent, BodyId body, std::optional<uint32_t> slot) {
  Instance instance{body, RootPath, parent};
  if (parent != Instance::None) {
    for (instance.number = 1; child(parent, instance.number) != Instance::None;)
      ++instance.number;
    auto isTaken = [&](InstancePathId path) {
      return llvm::any_of(members, [&](const Member &other) {
        return other.isAlive && other.parent == parent && other.path == path;
      });
    };
    // The first copy that is free, or else the last one that has a path.
    instance.path = harness.sparePaths[body];
    for (InstancePathKey key{members[parent].path, slot.value_or(UINT32_MAX), body};; ++key.copy) {
      auto found = harness.pathAt.find(key);
      if (found == harness.pathAt.end())
        break;
      instance.path = found->second;
      if (!isTaken(instance.path))
        break;
    }
  }
  members.push_back({instance, {}, Part{body}});
  return size() - 1;
}

void WorldEditor::destroy(uint32_t instance) {
  members[instance].isAlive = false;
  for (uint32_t at = instance + 1; at < size(); ++at)
    members[at].isAlive &= members[members[at].parent].isAlive;
  std::erase_if(links, [&](const Link &link) {
    return !members[link.first.instance].isAlive || !members[link.second.instance].isAlive;
  });
}

uint32_t WorldEditor::ownerOf(const Link &link) const {
  auto [instance, point] = link.first;
  bool isOwn = link.isAttachment || point >= layout(instance).externalElements;
  return isOwn ? instance : members[instance].parent;
}

bool WorldEditor::isBound(uint32_t owner, Endpoint point) const {
  return llvm::any_of(links, [&](const Link &link) {
    return (link.first == point || link.second == point) && ownerOf(link) == owner;
  });
}

void WorldEditor::connect(Endpoint first, Endpoint second) { links.push_back({first, second}); }

void WorldEditor::attach(Endpoint upper, Endpoint lower) {
  links.push_back({upper, lower, true});
  move(upper, lowest(lower));
}

void WorldEditor::disconnect(uint32_t owner, Endpoint point) {
  std::erase_if(links, [&](const Link &link) {
    return !link.isAttachment && (link.first == point || link.second == point) &&
           ownerOf(link) == owner;
  });
}

void WorldEditor::detach(uint32_t owner, Endpoint point) {
  auto link = llvm::find_if(links, [&](const Link &each) {
    return each.isAttachment && each.first.instance == owner &&
           (each.first == point || each.second == point);
  });
  if (link == links.end())
    return;
  move(lowest(link->second), link->first);
  links.erase(link);
}

void WorldEditor::move(Endpoint from, Endpoint to) {
  for (QueueEntry entry : std::exchange(part(from.instance).queued, {}))
    enqueue(entry.point == from.point ? to : Endpoint{from.instance, entry.point}, entry.message);
}

} // namespace ambit
