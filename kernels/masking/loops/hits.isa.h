// SPDX-License-Identifier: Apache-2.0
// The loops of a HitTest. Dense lines go to `find_dense` and `count_dense`, from one of these:
#if PLUCK_HAS_VECTORS
#include "kernels/masking/loops/scan_vectors.isa.h"
#else
#include "kernels/masking/loops/scan_words.isa.h"
#endif

// Hands the hits of a dense line straight to a sink, in order. `take(i)` is the hit `i` elements
// after the sink's place, and `skip(n)` moves that on. Cores without vectors unroll kWords words.
template <unsigned kWords, class Test, class Sink>
PLUCK_ALWAYS_INLINE void scan_dense(Test is_hit, const Byte* at, std::ptrdiff_t length,
                                    Sink& sink) {
  constexpr std::ptrdiff_t kWidth = sizeof(typename Test::Bits);
  const Byte* const end = at + length * kWidth;
#if !PLUCK_PREFER_SIZE && (PLUCK_HAS_WORDS || defined(PLUCK_USES_HELIUM))
  scan_blocks<kWords>(is_hit, at, end, sink);
#else
  for (; at != end; at += kWidth, sink.skip(1)) {
    if (is_hit(at)) sink.take(0);
  }
#endif
}

template <class Test>
bool is_dense(const ScanLine& line) {
  return line.at.step == sizeof(typename Test::Bits) && line.back == line.at.step;
}

template <class Test>
std::ptrdiff_t find_hits(const ScanLine& line, HitList& list, unsigned position) {
  PLUCK_ASSERT(line.length > 0 && line.length + static_cast<int>(position) <= kBatchSpan);
  PLUCK_ASSERT(list.end < list.full);
  if constexpr (!kPreferSize && kHasDenseScan<Test>) {
    if (is_dense<Test>(line) && line.length >= kLeastDenseScan) {
      return find_dense<Test>(line, list, position);
    }
  }
  const Test is_hit(line.dtype, line.back);
  const Hit* const full = list.full;
  const unsigned first = position;
  const unsigned end = position + static_cast<unsigned>(line.length);
  StridedPointer at = line.at;
  Hit* to = list.end;
  do {
    const bool hit = is_hit(at.get());
    const auto here = static_cast<Hit>(position++);
    at = at.after(1);
    if (!kSuperscalar && !hit) continue;
    // Storing every position is faster than a mispredicted branch.
    *to = here;
    to += hit ? 1 : 0;
    if (to == full) break;
  } while (position != end);
  list.end = to;
  return static_cast<std::ptrdiff_t>(position - first);
}

template <class Test>
std::ptrdiff_t count_hits(const ScanLine& line) {
  PLUCK_ASSERT(line.length > 0);
  const Test is_hit(line.dtype, line.back);
  StridedPointer at = line.at;
  std::ptrdiff_t length = line.length;
  if (at.step == 0) return is_hit(at.get()) ? length : 0;
  std::ptrdiff_t hits = 0;
  if constexpr (!kPreferSize && kHasDenseScan<Test>) {
    if (is_dense<Test>(line)) hits = count_dense<Test>(at.address, length, line.dtype);
  }
  for (; length > 0; --length, at = at.after(1)) hits += is_hit(at.get()) ? 1 : 0;
  return hits;
}
