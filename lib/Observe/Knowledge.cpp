#include "Observe/Knowledge.h"

namespace ambit {
namespace {

/// A configuration, with the outputs that are still to be heard.
struct Possibility {
  ConfigSet configs;
  Facts unheard;

  bool operator<(const Possibility &other) const {
    using std::ranges::lexicographical_compare;
    return configs.config != other.configs.config ? configs.config < other.configs.config
           : unheard != other.unheard             ? lexicographical_compare(unheard, other.unheard)
                                      : lexicographical_compare(configs.open, other.configs.open);
  }
};

} // namespace

void Knowledge::advance(const Forecast &forecast, llvm::function_ref<void(const Response &)> kept) {
  possible.clear();
  dueOutputs.clear();
  openValues.clear();
  lacksSome = forecast.isPartial;
  std::set<Possibility> seen;
  llvm::SmallVector<const Response *, 4> distinct;
  for (const Response &response : forecast.responses)
    if (forecast.responses.size() == 1 ||
        seen.insert({response.targets(), response.unheard}).second)
      distinct.push_back(&response);
  for (const Response &response : llvm::make_pointee_range(distinct)) {
    // The likeliest stays, since it is more often a run of the model than one that includes it.
    if (!possible.empty() && forecast.isRedundant(response, distinct))
      continue;
    if (possible.size() == MaxConfigs) {
      lacksSome = true;
      break;
    }
    add(response);
    if (kept)
      kept(response);
  }
}

void Knowledge::add(ConfigSet configs) {
  possible.push_back(configs.config);
  if (configs.open.empty() && openValues.empty())
    return;
  openValues.resize(possible.size());
  openValues.back().assign(configs.open.begin(), configs.open.end());
}

void Knowledge::add(const Response &response) {
  add(response.targets());
  if (response.isUnfinished)
    dueOutputs.push_back(response.unheard);
}

void Knowledge::add(const Knowledge &other) {
  for (size_t position = 0; position < other.possible.size(); ++position)
    add(other[position]);
  dueOutputs.append(other.dueOutputs);
  lacksSome |= other.lacksSome;
}

void Knowledge::normalise() {
  if (possible.size() < 2)
    return;
  Knowledge given = std::exchange(*this, {});
  lacksSome = given.lacksSome;
  std::set<Possibility> sorted;
  for (size_t position = 0; position < given.possible.size(); ++position)
    sorted.insert({given[position], given.unheard(position)});
  for (const Possibility &each : sorted) {
    add(each.configs);
    if (given.isMidReply())
      dueOutputs.push_back(each.unheard);
  }
}

} // namespace ambit
