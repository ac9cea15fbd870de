#include "Optimize/BitCounting.h"

#include <llvm/ADT/STLExtras.h>

#include <vector>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ambit {
namespace {

/// Compiled anew for the instructions of each function that it is inlined in.
[[gnu::always_inline]] inline uint32_t countWordByWord(const uint64_t *a, const uint64_t *b,
                                                       size_t words) {
  uint32_t count = 0;
  for (size_t at = 0; at < words; ++at)
    count += __builtin_popcountll(a[at] & b[at]);
  return count;
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics): each runs only where the processor has them.

[[gnu::target("popcnt")]] uint32_t countByPopcnt(const uint64_t *a, const uint64_t *b,
                                                 size_t words) {
  return countWordByWord(a, b, words);
}

/// Looks up the count of each half byte in a register (Muła).
[[gnu::target("avx2,popcnt")]] uint32_t countByAvx2(const uint64_t *a, const uint64_t *b,
                                                    size_t words) {
  const __m256i table =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i lowHalves = _mm256_set1_epi8(0x0F);
  __m256i sums = _mm256_setzero_si256();
  size_t at = 0;
  for (; at + 4 <= words; at += 4) {
    __m256i both = _mm256_loadu_si256(reinterpret_cast<const __m256i *>(a + at)) &
                   _mm256_loadu_si256(reinterpret_cast<const __m256i *>(b + at));
    __m256i byByte =
        _mm256_add_epi8(_mm256_shuffle_epi8(table, both & lowHalves),
                        _mm256_shuffle_epi8(table, _mm256_srli_epi16(both, 4) & lowHalves));
    sums += _mm256_sad_epu8(byByte, _mm256_setzero_si256());
  }
  return sums[0] + sums[1] + sums[2] + sums[3] + countWordByWord(a + at, b + at, words - at);
}

[[gnu::target("avx512f,avx512vpopcntdq")]] uint32_t countByAvx512(const uint64_t *a,
                                                                  const uint64_t *b, size_t words) {
  __m512i sums = _mm512_setzero_si512();
  size_t at = 0;
  for (; at + 8 <= words; at += 8)
    sums += _mm512_popcnt_epi64(_mm512_loadu_si512(a + at) & _mm512_loadu_si512(b + at));
  __mmask8 rest = (1U << (words - at)) - 1;
  sums += _mm512_popcnt_epi64(_mm512_maskz_loadu_epi64(rest, a + at) &
                              _mm512_maskz_loadu_epi64(rest, b + at));
  sums += __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
  sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1, 4, 5, 6, 7);
  return sums[0] + sums[1];
}

// NOLINTEND(portability-simd-intrinsics)
#endif

std::vector<BitCounter> findBitCounters() {
  std::vector<BitCounter> counters;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vpopcntdq"))
    counters.push_back({"avx512", 6, countByAvx512});
  if (__builtin_cpu_supports("avx2"))
    counters.push_back({"avx2", 12, countByAvx2});
  if (__builtin_cpu_supports("popcnt"))
    counters.push_back({"popcnt", 0, countByPopcnt});
#endif
  counters.push_back({"portable", 0, countWordByWord});
  return counters;
}

} // namespace

llvm::ArrayRef<BitCounter> bitCounters() {
  static const std::vector<BitCounter> counters = findBitCounters();
  return counters;
}

const BitCounter &bitCounterFor(size_t words) {
  return *llvm::find_if(bitCounters(),
                        [&](const BitCounter &each) { return each.minWords <= words; });
}

} // namespace ambit
