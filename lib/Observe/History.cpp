#include "Observe/History.h"

namespace ambit {

void History::advance(const Forecast &forecast) {
  bool isReset = forecast.stimulus.isReset;
  if (isReset)
    clear();
  latest = all.size();
  added = forecast.responses.front().steps.size();
  isRevised = forecast.responses.front().origin != 0;
  llvm::SmallVector<size_t, 4> origins = std::exchange(ends, {});
  known.advance(forecast, [&](const Response &response) {
    Link link;
    if (!isReset)
      link = {origins[response.origin], links[origins[response.origin]].size};
    for (const RunStep &step : response.steps) {
      ++link.size;
      links.push_back(link);
      link.previous = all.size();
      all.push_back(step);
    }
    ends.push_back(link.previous);
  });
}

void History::clear() {
  known = {};
  all.clear();
  links.clear();
  ends.clear();
  latest = added = 0;
  isRevised = false;
}

std::optional<size_t> History::previous(size_t step) const {
  return links[step].size == 1 ? std::nullopt : std::optional(links[step].previous);
}

Run History::run() const {
  std::vector<size_t> backwards;
  for (auto at = head(); at; at = previous(*at))
    backwards.push_back(*at);
  Run result(words);
  for (size_t at : llvm::reverse(backwards))
    result.add(all[at].facts, all[at].target.data());
  return result;
}

} // namespace ambit
