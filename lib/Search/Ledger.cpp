#include "Search/Ledger.h"

#include "Support/Progress.h"

namespace ambit {

Ledger::Ledger(const llvm::BitVector &wanted, bool seeksFailures)
    : all(wanted), undecided(wanted), met(wanted.size()), refuted(wanted.size()),
      wantedCount(wanted.count()), mayFindFaults(seeksFailures), mayFindDeadlocks(seeksFailures) {}

llvm::BitVector Ledger::decidedBy(const Engine &engine) const {
  auto found = authors.find(&engine);
  return found == authors.end() ? llvm::BitVector(all.size()) : found->second;
}

void Ledger::decide(llvm::BitVector goals, const Engine &engine, llvm::BitVector &verdicts) {
  goals &= undecided;
  undecided.reset(goals);
  verdicts |= goals;
  authors[&engine] |= goals;
  decided += goals.count();
  if (progress)
    progress->set(decided);
}

} // namespace ambit
