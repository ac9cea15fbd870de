#include "Coverage/Criteria/ReportMonitor.h"

namespace ambit {

ReportMonitor::ReportMonitor(std::vector<Entry> given) : entries(std::move(given)) {
  std::ranges::stable_sort(entries, {}, [](const Entry &entry) {
    return std::pair(entry.requirement.location.file, entry.requirement.location.offset);
  });
  for (auto [index, entry] : llvm::enumerate(entries))
    indexOf[{entry.fact.id, entry.fact.value}] = index;
}

Monitor::Memory ReportMonitor::observe(Memory, const Move &move, Met &met) {
  for (const Fact &fact : factsOf(move.facts, entries.front().fact.kind))
    if (auto found = indexOf.find({fact.id, fact.value}); found != indexOf.end())
      met.push_back(found->second);
  return 0;
}

std::vector<Prerequisite> ReportMonitor::prerequisites(uint32_t index) const {
  std::vector<Prerequisite> needed = {{sign::Reports{entries[index].fact}}};
  if (!entries[index].occasion.empty())
    needed.push_back(entries[index].occasion);
  return needed;
}

} // namespace ambit
