#include "Generate/RunTrie.h"

namespace ambit {

bool RunTrie::add(const Run &run, uint64_t maxLength) {
  size_t known = prefixes.size();
  PrefixId at = Root;
  for (size_t step = 0; step < run.size(); ++step) {
    auto [entry, isNew] = arcs.try_emplace(arcFrom(at, run.facts(step), run.target(step)));
    if (isNew) {
      ++prefixes[at].children;
      entry->second = prefixes.add({runs.size(), step + 1});
      if (step < maxLength)
        forks.push_back(entry->second);
    }
    at = entry->second;
  }
  if (prefixes.size() == known)
    return false;
  runs.push_back(run);
  return true;
}

Run RunTrie::runTo(PrefixId prefix) const {
  Run run = runs[prefixes[prefix].run];
  run.truncate(prefixes[prefix].size);
  return run;
}

} // namespace ambit
