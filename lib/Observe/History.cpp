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
    Node node;
    if (!isReset)
      node = {origins[response.origin], nodes[origins[response.origin]].size};
    for (const RunStep &step : response.steps) {
      ++node.size;
      nodes.push_back(node);
      node.previous = all.size();
      all.push_back(step);
    }
    ends.push_back(node.previous);
  });
}

void History::clear() {
  known = {};
  all.clear();
  nodes.clear();
  ends.clear();
  latest = added = 0;
  isRevised = false;
}

std::optional<size_t> History::previous(size_t step) const {
  return nodes[step].size == 1 ? std::nullopt : std::optional(nodes[step].previous);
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
