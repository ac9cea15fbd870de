// What the Machine does with lists. A trace follows their items, and relies on their sizes.
#include "IR/Lists.h"
#include "Semantics/Machine.h"

namespace ambit {

struct Machine::StoredList {
  const Type &type;
  BitAddress address;
  Encoding sizeEncoding;
  uint32_t itemBits;
  int64_t size;

  BitSpan items(int64_t first, int64_t count = 1) const {
    return BitSpan(address + sizeEncoding.width + first * itemBits, count * itemBits);
  }
};

int64_t Machine::sizeAt(BitAddress address, uint32_t width) {
  auto size = static_cast<int64_t>(read({address, width}));
  if (trace)
    trace->pin({size, trace->termAt(address)});
  return size;
}

Machine::StoredList Machine::listAt(BitAddress address, TypeId id) {
  const Type &type = model[id];
  Encoding size = layout.encoding(type.fields[SizeField].type);
  return {type, address, size, layout.size(type.element), sizeAt(address, size.width)};
}

Traced *Machine::runOnList(const Instruction &instruction, Traced *top) {
  TypeId type(instruction.operand);
  if (instruction.opcode == Opcode::Append) {
    StoredList list = listAt(top[-2].value, type);
    appendItems(list, listAt(top[-1].value, TypeId(top->value)), instruction.site);
    return top - 3;
  }
  if (instruction.opcode == Opcode::Find) {
    top[-1] = {holdsItem(listAt(top->value, type), top[-1])};
    return top - 1;
  }
  StoredList list = listAt(top[-1].value, type);
  if (!hasItem(list, *top, instruction.site))
    return top;
  if (instruction.opcode == Opcode::Item) {
    top[-1] = {list.items(top->value).address};
    return top - 1;
  }
  removeItem(list, top->value);
  return top - 2;
}

bool Machine::hasItem(const StoredList &list, Traced index, ExprId site) {
  bool isThere = index.value >= 0 && index.value < list.size;
  if (trace) {
    trace->pinComparison(Operator::GreaterEqual, index, {0});
    trace->pinComparison(Operator::Less, index, {list.size});
    if (isThere)
      trace->pin(index);
  }
  if (!isThere)
    fail(FaultKind::Error, model[site].location, noSuchItem(index.value, list.size));
  return isThere;
}

/// What is sought is a scalar, or else the address of a value.
bool Machine::holdsItem(const StoredList &list, Traced sought) {
  bool isScalar = model[list.type.element].isScalar();
  Encoding encoding = isScalar ? layout.encoding(list.type.element) : Encoding();
  auto matches = [&](BitSpan span) {
    if (!isScalar)
      return same(sought.value, span);
    Traced item{encoding.decode(read(span)),
                trace && span.size != 0 ? trace->termAt(span.address) : TermId()};
    if (trace)
      trace->pinComparison(Operator::Equal, sought, item);
    return item.value == sought.value;
  };
  for (int64_t index = 0; index < list.size; ++index)
    if (matches(list.items(index)))
      return true;
  return false;
}

void Machine::appendItems(const StoredList &list, const StoredList &other, ExprId site) {
  int64_t size = list.size + other.size;
  if (size > list.type.capacity)
    return fail(FaultKind::Error, model[site].location, tooManyItems(size, list.type.capacity));
  copy(list.items(list.size).address, other.items(0, other.size));
  put(list.address, list.sizeEncoding, {size});
}

void Machine::removeItem(const StoredList &list, int64_t index) {
  copy(list.items(index).address, list.items(index + 1, list.size - index - 1));
  clear(list.items(list.size - 1));
  put(list.address, list.sizeEncoding, {list.size - 1});
}

} // namespace ambit
