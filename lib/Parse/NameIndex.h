// Where each name is declared and used. The checker fills it, and goes on after errors.
#pragma once

#include "Parse/Ast.h"

#include <map>

namespace ambit {

enum class NameKind {
  Model,
  Component,
  Instance,
  State,
  StateSet,
  Transition,
  Input,
  Output,
  Event,
  Port,
  Tag,
  Constant,
  Variable,
  Sensor,
  Local,
  Parameter,
  Function,
  Procedure,
  Type,
  Enumeration,
  Enumerator,
  Record,
  Field,
  Invariant,
  Property,
  Purpose,
  Channel,
  Role,
  Interaction,
  Module,
  Point,
  Body,
};

struct Definition {
  NameKind kind;
  /// Empty for an enumeration or record that is written in place.
  std::string name;
  /// Of the name. It tells one definition from another; the instances of a component share theirs.
  Location location;
  /// The name, and all that it holds.
  Location extent;
  /// The location of the definition that holds this one, if any does.
  Location owner;
  /// What declares it, without any body: `input pin(code: 0..9)`. Empty if nothing does.
  std::string signature;
};

/// One name in the text may be a use of several definitions: a file's function may read a variable
/// of each model, and a property's event may be both an input and an output.
struct NameUse {
  Location location;
  Location definition;
};

class NameIndex {
public:
  using Position = std::pair<FileId, uint32_t>;
  static Position startOf(Location location) { return {location.file, location.offset}; }

  /// The first definition at a location counts.
  void define(Definition definition);
  void use(Location name, Location definition);
  /// For an enumerator, a field or a role of the definition at `owner`.
  void useMember(const ast::Name &name, Location owner);
  /// For what exists by being named: the first mention defines it, and the others use it.
  /// `qualifier` keeps names apart that have one owner.
  void mention(NameKind kind, const ast::Name &name, Location owner,
               llvm::StringRef qualifier = {});

  /// Null if no definition starts there.
  const Definition *definitionAt(Location location) const;
  /// In the order of the text.
  auto definitions() const { return llvm::make_second_range(defined); }
  auto uses() const { return llvm::make_second_range(used); }

  /// Whether some names may be missing, though no error says so.
  bool hasGaps = false;

private:
  std::map<Position, Definition> defined;
  std::map<std::pair<Position, Position>, NameUse> used;
  std::map<std::pair<Position, std::string>, Location> members;
  std::map<std::tuple<Position, NameKind, std::string, std::string>, Location> mentioned;
};

} // namespace ambit
