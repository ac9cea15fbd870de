#include "Explore/ConfigTable.h"

#include <llvm/Support/ErrorHandling.h>

#include <sys/mman.h>

namespace ambit {
namespace {

/// Of a bucket's seven slots. With more, many lookups would go on to a second bucket.
constexpr size_t MeanSlotsInUse = 5;
constexpr size_t HugePage = 2 << 20;

} // namespace

ConfigTable::ConfigTable(unsigned words) : words(words) { resize(4); }

void ConfigTable::Unmap::operator()(Bucket *memory) const {
  if (bytes < HugePage)
    delete[] memory;
  else
    munmap(memory, bytes);
}

void ConfigTable::resize(size_t newBucketCount) {
  size_t bytes = newBucketCount * sizeof(Bucket);
  Bucket *memory = nullptr;
  if (bytes < HugePage) {
    memory = new Bucket[newBucketCount]();
  } else {
    void *mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
      llvm::report_bad_alloc_error("no memory for the table of configurations");
    // Lookups go all over the table, and would otherwise miss the TLB as well as the cache.
    madvise(mapped, bytes, MADV_HUGEPAGE);
    memory = static_cast<Bucket *>(mapped);
  }

  auto old = std::exchange(buckets, {memory, Unmap{bytes}});
  constexpr size_t BucketsOfPage = HugePage / sizeof(Bucket);
  for (size_t at = 0, oldCount = std::exchange(bucketCount, newBucketCount); at < oldCount; ++at) {
    for (Word used = old[at].tags & Bucket::UsedBits; used != 0; used &= used - 1)
      place(old[at].slots[std::countr_zero(used) / 8]);
    // Both tables are in the order of the hashes, so the new one grows as the old one goes.
    if ((at + 1) % BucketsOfPage == 0)
      madvise(&old[at + 1 - BucketsOfPage], HugePage, MADV_DONTNEED);
  }
}

void ConfigTable::reserve(size_t more) {
  size_t wanted = bucketCount;
  while (count + more > wanted * MeanSlotsInUse)
    wanted *= 2;
  if (wanted != bucketCount)
    resize(wanted);
  stored.reserve((count + more) * words);
  first = stored.data();
  roomFor = std::min(bucketCount * MeanSlotsInUse, stored.capacity() / words);
}

void ConfigTable::findAll(const Steps &steps, const uint32_t *hashes, NodeId *found) const {
  size_t size = steps.size();
  for (size_t step = 0; step < size; ++step)
    found[step] = probe(hashes[step], [](NodeId) { return true; });
  // Asked after the lookups, since another thread may have added the first wide one meanwhile.
  if (!isWide() && words == 1) {
    for (size_t step = 0; step < size; ++step)
      found[step] = isNarrow(steps.target(step)) ? found[step] : NodeId();
    return;
  }
  for (size_t step = 0; step < size; ++step)
    __builtin_prefetch((*this)[found[step] ? found[step] : NodeId(0)]);
  for (size_t step = 0; step < size; ++step)
    if (found[step] && !areSame(steps.target(step), (*this)[found[step]], words))
      found[step] = find(steps.target(step), hashes[step]);
}

std::pair<NodeId, bool> ConfigTable::insert(Config config) {
  uint32_t code = hash(config);
  NodeId known = find(config, code);
  return {known ? known : add(config, code), !known};
}

} // namespace ambit
