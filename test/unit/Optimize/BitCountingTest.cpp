#include "Optimize/BitCounting.h"
#include "Support/Random.h"

#include <gtest/gtest.h>

namespace ambit {
namespace {

TEST(BitCounters, AgreeWithCountingBitByBit) {
  Random random(1);
  for (size_t words = 0; words <= 70; ++words)
    for (bool isFull : {false, true}) {
      // The words on either side must not count, and leave the sets unaligned.
      std::vector<uint64_t> a(words + 9, UINT64_MAX), b = a;
      uint32_t shared = 0;
      for (size_t at = 1; at <= words; ++at) {
        a[at] = isFull ? UINT64_MAX : random.next();
        b[at] = isFull ? UINT64_MAX : random.next();
        for (int bit = 0; bit < 64; ++bit)
          shared += (a[at] >> bit & 1) && (b[at] >> bit & 1);
      }
      for (const BitCounter &counter : bitCounters())
        EXPECT_EQ(counter.countShared(&a[1], &b[1], words), shared)
            << counter.name << " on " << words << " words";
    }
}

} // namespace
} // namespace ambit
