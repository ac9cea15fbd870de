// Types. Every type is finite, and every value is a fixed number of scalars.
#pragma once

#include "IR/Ids.h"
#include "IR/Operator.h"
#include "Support/Source.h"

namespace ambit {

/// A scalar is one integer: 0 or 1, a number, an enumerator's position, an index into
/// Model::strings, a mask in which bit i stands for the element type's `low` + i, the number of a
/// child, or an opaque value as IR/Opaque.h numbers them.
enum class TypeKind { Bool, Int, Enum, String, Set, Module, Opaque, Array, Record };

/// Of the bounds of a range: the greatest integer that every JSON reader holds.
inline constexpr int64_t MaxBound = (int64_t{1} << 53) - 1;
inline constexpr int64_t MaxSetMembers = 62;
/// Of one type, and of all the variables of a model together.
inline constexpr uint64_t MaxScalars = 1 << 16;

/// A member of a record, or a parameter of an event.
struct Field {
  std::string name;
  TypeId type;
};

struct Type {
  TypeKind kind = TypeKind::Int;
  /// Empty unless the type was declared. Enumerations, opaque types and records other than lists
  /// always have a name.
  std::string name;
  /// The least and greatest value of a Bool, Int or Enum. An Int lies within MaxBound.
  int64_t low = 0;
  int64_t high = 0;
  std::vector<std::string> enumerators;
  /// Of an Array, a Set or a list.
  TypeId element;
  /// Of an Array: an ordinal type.
  TypeId index;
  std::vector<Field> fields;
  Location location;
  ModuleId module;
  /// In a system, the body that declares it; so too for constants, variables and the rest.
  BodyId owner;
  /// Of an Int that was written in hexadecimal, and is shown so.
  bool isHexadecimal = false;
  /// Makes a Record a list of up to so many items. Its two fields are the size, and an array from 0
  /// whose unused elements have their initial value. See IR/Lists.h.
  uint32_t capacity = 0;

  bool isList() const { return capacity != 0; }
  bool isScalar() const { return kind != TypeKind::Array && kind != TypeKind::Record; }
  bool isOrdinal() const { return kind <= TypeKind::Enum; }
  /// Of the operand at this position of an Aggregate.
  TypeId partType(size_t position) const { return element ? element : fields[position].type; }
  /// The number of values of an ordinal type.
  uint64_t size() const { return high - low + 1; }
};

/// Every model starts with these. Arithmetic has IntType, though its results may exceed 32 bits.
inline constexpr TypeId BoolType(0), IntType(1), StringType(2);

/// The values of a scalar type.
struct Interval {
  int64_t low = 0;
  int64_t high = 0;

  bool contains(int64_t value) const { return low <= value && value <= high; }
  bool contains(Interval other) const { return low <= other.low && other.high <= high; }
  uint64_t size() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low) + 1; }
  /// What a variable holds until it is assigned: the value nearest to zero.
  int64_t initial() const { return low > 0 ? low : high < 0 ? high : 0; }
};

Interval valuesOf(const Model &model, TypeId scalar);

/// Whether it is a range with values that `int` lacks.
bool isWide(const Model &model, TypeId type);

/// What the bounds of a loop over this type may be. Those of an empty loop may lie outside the
/// type.
Interval loopBoundsOf(const Model &model, TypeId counter);

/// How many scalars make up a value; anything above MaxScalars comes back as MaxScalars + 1.
uint64_t scalarCount(const Model &model, TypeId type);

/// Appends the type of each scalar in a value: elements in index order, fields as declared.
void appendScalarTypes(const Model &model, TypeId type, std::vector<TypeId> &scalars);

/// Whether the two have the same values. Enumerations and opaque types go by identity, the rest by
/// structure.
bool sameType(const Model &model, TypeId a, TypeId b);

/// Whether one can be assigned to or compared with the other: the same type, or two ranges.
bool compatible(const Model &model, TypeId a, TypeId b);

/// Whether a value of the type is an opaque one, or has one inside.
bool holdsOpaque(const Model &model, TypeId type);
bool holdsList(const Model &model, TypeId type);

/// Whether `x = any` applies: any values of the scalars make a value, and a tester can write it.
bool canBeChosen(const Model &model, TypeId type);

/// Whether the type is an array of 0..255, whose values may be written as text.
bool holdsCharacters(const Model &model, TypeId type);

/// Whether the operator takes operands of this kind.
bool appliesTo(Operator op, TypeKind kind);

} // namespace ambit
