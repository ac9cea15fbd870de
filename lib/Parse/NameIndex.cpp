#include "Parse/NameIndex.h"

namespace ambit {

void NameIndex::define(Definition definition) {
  NameKind kind = definition.kind;
  if (kind == NameKind::Enumerator || kind == NameKind::Field || kind == NameKind::Role)
    members.try_emplace({startOf(definition.owner), definition.name}, definition.location);
  Position start = startOf(definition.location);
  defined.try_emplace(start, std::move(definition));
}

void NameIndex::use(Location name, Location definition) {
  if (name && definition && startOf(name) != startOf(definition))
    used.try_emplace({startOf(name), startOf(definition)}, NameUse{name, definition});
}

void NameIndex::useMember(const ast::Name &name, Location owner) {
  if (auto member = members.find({startOf(owner), name.text.str()}); member != members.end())
    use(name.location, member->second);
}

void NameIndex::mention(NameKind kind, const ast::Name &name, Location owner,
                        llvm::StringRef qualifier) {
  // A name that the reader has supplied for a missing one takes no room.
  if (name.location.length == 0)
    return;
  auto [first, isNew] = mentioned.try_emplace(
      {startOf(owner), kind, qualifier.str(), name.text.str()}, name.location);
  if (isNew)
    define({kind, name.text.str(), name.location, name.location, owner});
  else
    use(name.location, first->second);
}

const Definition *NameIndex::definitionAt(Location location) const {
  auto found = defined.find(startOf(location));
  return found == defined.end() ? nullptr : &found->second;
}

} // namespace ambit
