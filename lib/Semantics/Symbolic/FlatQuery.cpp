#include "Semantics/Symbolic/FlatQuery.h"

namespace ambit {

FlatQuery::FlatQuery(const Terms &terms, const Query &query)
    : terms(terms), order(query.closure(terms)), values(order.size()) {
  for (auto [position, id] : llvm::enumerate(order)) {
    const Term &term = terms[id];
    if (term.kind == TermKind::Unknown)
      inputs.push_back({id, position, term.range});
    else if (term.kind == TermKind::Constant)
      constants.push_back(values[position] = term.value);
    else
      operations.push_back({term.op, term.kind == TermKind::Defined, position,
                            positionOf(term.left), positionOf(term.right)});
  }
  // Ids depend on what was solved before, and a witness must not.
  llvm::sort(inputs, [&](auto &a, auto &b) { return terms[a.id].value < terms[b.id].value; });
  for (const Constraint &constraint : query.constraints)
    required.push_back({positionOf(constraint.term), constraint.value});
}

} // namespace ambit
