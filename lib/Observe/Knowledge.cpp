#include "Observe/Knowledge.h"

namespace ambit {
namespace {

/// A configuration, with the outputs that are still to be heard.
struct Possibility {
  llvm::ArrayRef<Word> config;
  Facts unheard;

  bool operator<(const Possibility &other) const {
    return config != other.config ? std::ranges::lexicographical_compare(config, other.config)
                                  : std::ranges::lexicographical_compare(unheard, other.unheard);
  }
};

} // namespace

void Knowledge::advance(const Forecast &forecast, llvm::function_ref<void(const Response &)> kept) {
  possible.clear();
  dueOutputs.clear();
  lacksSome = forecast.isPartial;
  std::set<Possibility> seen;
  for (const Response &response : forecast.responses) {
    if (forecast.responses.size() > 1 && !seen.insert({response.target(), response.unheard}).second)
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

void Knowledge::add(const Response &response) {
  possible.push_back(response.target());
  if (response.isUnfinished)
    dueOutputs.push_back(response.unheard);
}

void Knowledge::add(const Knowledge &other) {
  possible.append(other.possible);
  dueOutputs.append(other.dueOutputs);
  lacksSome |= other.lacksSome;
}

void Knowledge::normalise() {
  if (possible.size() < 2)
    return;
  Knowledge given = std::exchange(*this, {});
  lacksSome = given.lacksSome;
  std::set<Possibility> sorted;
  for (auto [position, config] : llvm::enumerate(given.possible))
    sorted.insert({config, given.unheard(position)});
  for (const Possibility &each : sorted) {
    possible.emplace_back(each.config);
    if (given.isMidReply())
      dueOutputs.push_back(each.unheard);
  }
}

} // namespace ambit
