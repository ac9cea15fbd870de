// A PackedQueue as cells.
#pragma once

#include "Proof/Encode/SymbolicStore.h"
#include "Semantics/Statechart/PackedQueue.h"

namespace ambit {

class SymbolicQueue {
public:
  /// If it `isTimed`, it is ordered by the milliseconds that are left, and its entries have tags.
  SymbolicQueue(SymbolicStore &store, const Machine &machine, const PackedQueue &packed,
                const std::string &name, bool isTimed);

  unsigned capacity() const { return entries.size(); }
  /// Whether it has an entry there.
  FormulaId has(FormulaId position);
  /// Whether its first entry has no time left.
  FormulaId isDue();
  /// What holds of it between steps.
  FormulaId isLegal();
  /// Whether this wait ends before all of its entries are due, or when the first is.
  FormulaId allowsWait(FormulaId wait);

  void insert(EventId event, const SymbolicValue &arguments, FormulaId delay = Never,
              uint32_t tag = 0);
  /// For each event, whether it stands there.
  std::vector<SymbolicSignal> peek(FormulaId position);
  void erase(FormulaId position);
  void cancel(uint32_t tag);
  void passTime(FormulaId wait);
  void clear();

private:
  /// The first cells of an entry. The arguments of each event follow.
  enum Column : uint8_t { IsUsed, Which, TimeLeft, Tag, FirstArgument };

  void addEntry(const Machine &machine, const PackedQueue &packed, const std::string &name);
  FormulaId &cell(unsigned position, size_t column) {
    return store[CellId(entries[position].index + column)];
  }
  /// Past the end, that of an unused entry.
  SymbolicValue entry(unsigned position) const {
    return position < capacity() ? store.read(entries[position], unused.size()) : unused;
  }
  void overwrite(unsigned position, FormulaId condition, const SymbolicValue &with);

  SymbolicStore &store;
  Formulas &formulas;
  bool isTimed;
  std::vector<EventId> events;
  /// Where the arguments of each start, and then where the entry ends.
  std::vector<size_t> columns = {FirstArgument};
  SymbolicValue unused;
  std::vector<CellId> entries;
};

} // namespace ambit
