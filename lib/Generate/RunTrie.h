// Runs as a tree of their prefixes, which tells where a run could differ from them all.
#pragma once

#include "Semantics/Run.h"

namespace ambit {

class RunTrie {
public:
  using PrefixId = Id<struct PrefixTag>;
  /// The empty run.
  static constexpr PrefixId Root{0};

  explicit RunTrie(unsigned words) : words(words), prefixes(1) {}

  /// False if it has the run already. No run is to be longer than `maxLength`.
  bool add(const Run &run, uint64_t maxLength);
  bool has(PrefixId from, Facts step, Config target) const {
    return arcs.contains(arcFrom(from, step, target));
  }
  size_t childrenOf(PrefixId prefix) const { return prefixes[prefix].children; }
  /// Not for the root.
  Run runTo(PrefixId prefix) const;

  /// The prefixes that may have a further child. The caller removes those that do not.
  std::vector<PrefixId> forks = {Root};

private:
  struct Prefix {
    size_t run = 0, size = 0, children = 0;
  };
  using Arc = std::tuple<PrefixId, uint64_t, PackedConfig>;

  Arc arcFrom(PrefixId from, Facts step, Config target) const {
    return {from, hashFacts(step), PackedConfig(target, target + words)};
  }

  unsigned words;
  std::vector<Run> runs;
  IdVector<PrefixId, Prefix> prefixes;
  std::map<Arc, PrefixId> arcs;
};

} // namespace ambit
