#include "Observe/Knowledge.h"

#include <llvm/ADT/DenseSet.h>

namespace ambit {

void Knowledge::advance(const Forecast &forecast, llvm::function_ref<void(const Response &)> kept) {
  lacksSome = forecast.isPartial;
  llvm::SmallDenseSet<llvm::ArrayRef<Word>, 4> seen;
  size_t count = 0;
  for (const Response &response : forecast.responses) {
    if (forecast.responses.size() > 1 && !seen.insert(response.target()).second)
      continue;
    if (count == MaxConfigs) {
      lacksSome = true;
      break;
    }
    // Assigning to an old configuration reuses its memory.
    (count < possible.size() ? possible[count] : possible.emplace_back()) = response.target();
    ++count;
    if (kept)
      kept(response);
  }
  possible.truncate(count);
}

} // namespace ambit
