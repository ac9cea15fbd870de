// How values are packed into bits.
#pragma once

#include "IR/Model.h"
#include "Semantics/Bits.h"

#include <llvm/ADT/ArrayRef.h>

namespace ambit {

/// A scalar is stored as its distance from its initial value, so that zeroed memory is initialised.
struct Encoding {
  Interval values;
  unsigned width = 0;
  Word signBit = 0;
  int64_t origin = 0;

  Encoding() = default;
  explicit Encoding(Interval values);

  int64_t decode(Word bits) const {
    return static_cast<int64_t>((bits ^ signBit) - signBit) + origin;
  }
  Word encode(int64_t value) const { return value - origin; }
};

/// A scalar within a value.
struct Slot {
  uint32_t offset;
  Encoding encoding;
  /// Its type, if that is opaque.
  TypeId opaque;
  /// Within an item of a list: where that list's size lies in the value, and the item's index.
  BitSpan listSize;
  uint32_t itemIndex = 0;
};

class Layout {
public:
  explicit Layout(const Model &model);

  uint32_t size(TypeId type) const { return sizes[type]; }
  /// Of the fields of a record or the arguments of an event, which lie one after another.
  uint32_t size(llvm::ArrayRef<Field> fields) const;
  uint32_t argumentSize(EventId event) const { return size(model[event].parameters); }
  Encoding encoding(TypeId scalar) const { return Encoding(valuesOf(model, scalar)); }

  /// At most INT64_MAX.
  int64_t countValues(TypeId type) const;

  std::vector<Slot> slots(TypeId type) const;
  llvm::ArrayRef<Slot> argumentSlots(EventId event) const { return arguments[event]; }

private:
  uint32_t measure(TypeId type);
  void appendSlots(TypeId type, std::vector<Slot> &slots) const;

  const Model &model;
  IdVector<TypeId, uint32_t> sizes;
  IdVector<EventId, std::vector<Slot>> arguments;
};

} // namespace ambit
