#include "Run/Logs/Hypothesis.h"

namespace ambit {

bool Hypotheses::add(const TransitionSystem &system, Hypothesis added) {
  auto includes = [&](const Hypothesis &wide, const Hypothesis &narrow) {
    return wide.claimed == narrow.claimed && wide.isCutOff <= narrow.isCutOff &&
           ConfigSet{wide.config, wide.open}.includes(system, {narrow.config, narrow.open});
  };
  if (llvm::any_of(all, [&](const Hypothesis &each) { return includes(each, added); }))
    return false;
  std::erase_if(all, [&](const Hypothesis &each) { return includes(added, each); });
  if (all.size() == MaxSize) {
    hasOverflowed = true;
    return false;
  }
  all.push_back(std::move(added));
  return true;
}

} // namespace ambit
