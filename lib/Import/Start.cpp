#include "Import/Start.h"

#include "Import/Readers.h"
#include "Support/BreadthFirst.h"
#include "Support/Warnings.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/Sequence.h>

namespace ambit {
namespace {

bool isNamedLikeStart(llvm::StringRef name) {
  return llvm::is_contained({"start", "init", "initial", "begin", "idle", "s0", "q0", "0"},
                            llvm::StringRef(name.lower()));
}

/// Marks the states that `from` leads to without passing a marked one, and counts them.
size_t markReachable(llvm::ArrayRef<std::vector<size_t>> successors, size_t from,
                     OnceEachIndex &marked) {
  BreadthFirst<size_t, OnceEachIndex &> search(marked);
  for (search.reach(from); std::optional<size_t> state = search.next();)
    search.reachAll(successors[*state]);
  return search.reached().size();
}

} // namespace

std::optional<size_t> findStart(Diagnostics &diags, Location machine,
                                llvm::ArrayRef<Snippet> states, llvm::StringRef wanted) {
  for (auto [position, state] : llvm::enumerate(states))
    if (state.text == wanted)
      return position;
  diags
      .report(diag::UnknownName, machine, "--start names '{}', which is no state of this model",
              wanted)
      .suggest(wanted, textsOf(states));
  return std::nullopt;
}

size_t likeliestStart(const Outline &outline) {
  size_t count = outline.states.size();
  std::vector<std::vector<size_t>> successors(count);
  llvm::BitVector isEntered(count);
  OnceEachIndex marked(count);
  for (auto [from, to] : outline.arrows)
    if (from != to) {
      successors[from].push_back(to);
      isEntered.set(to);
    }
  auto candidates = llvm::to_vector(llvm::seq(count));
  llvm::stable_sort(candidates, [&](size_t a, size_t b) {
    return std::pair(isEntered.test(a), !isNamedLikeStart(outline.states[a].text)) <
           std::pair(isEntered.test(b), !isNamedLikeStart(outline.states[b].text));
  });
  // A state that an earlier one leads to cannot lead to more. If any of the rest leads to all, it
  // is the last, so that one is tried even where there are too many to try them all.
  llvm::erase_if(candidates,
                 [&](size_t state) { return markReachable(successors, state, marked) == 0; });
  constexpr size_t MaxCandidates = 100;
  if (candidates.size() > MaxCandidates)
    candidates.erase(candidates.begin() + MaxCandidates, candidates.end() - 1);
  size_t best = 0, most = 0;
  for (size_t state : candidates) {
    marked.seen.reset();
    if (size_t reach = markReachable(successors, state, marked); reach > most)
      std::tie(best, most) = std::pair(state, reach);
  }
  return best;
}

void reportAssumedStart(Diagnostics &diags, const Snippet &state) {
  diags.report(diag::Assumed, state.location,
               "the model has no initial state; Ambit starts it in '{}', and --start names another",
               state.text);
}

} // namespace ambit
