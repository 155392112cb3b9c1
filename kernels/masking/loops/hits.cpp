#include "kernels/masking/loops/hits.h"

#include "kernels/common/element_bits.h"
#include "kernels/masking/loops/hit_words.h"
#include "platform/vector/vector.h"

#define PLUCK_HIT_VECTORS (PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE)
#define PLUCK_HIT_WORDS (PLUCK_HAS_WORDS && !PLUCK_PREFER_SIZE)

namespace pluck::detail {
namespace {

#if PLUCK_HIT_VECTORS && !PLUCK_MICROCONTROLLER
// For each byte, where its set bits are and how many.
struct SetBits {
  alignas(16) Hit positions[256][8] = {};
  std::uint8_t counts[256] = {};

  constexpr SetBits() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (Hit bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1U) != 0) positions[byte][counts[byte]++] = bit;
      }
    }
  }
};
constexpr SetBits kSetBits;
#endif

// Tells, for each element in turn, whether it differs from the one before.
template <class Keys>
struct RunStart {
  using Bits = typename Keys::Bits;
  Keys keys;
  Bits last;

  // Before the first element lies one that differs from it: 0 and 1 do in every dtype.
  PLUCK_ALWAYS_INLINE explicit RunStart(const HitCursor& cursor)
      : keys(cursor.dtype, Order::greatest_first),
        last(cursor.previous != nullptr ? load<Bits>(cursor.previous)
                                        : Bits{keys(load<Bits>(cursor.at)) == keys(0)}) {}

  PLUCK_ALWAYS_INLINE bool operator()(Bits bits) {
    const Bits before = last;
    last = bits;
    if constexpr (std::is_same_v<Keys, IntegerKeys<Bits>>) return bits != before;
    return bits != before && keys(bits) != keys(before);
  }
};

// A test's `find` with any step.
template <class T, class IsHit>
PLUCK_ALWAYS_INLINE std::ptrdiff_t find_one_by_one(HitCursor& cursor, std::ptrdiff_t length,
                                                   unsigned position, IsHit is_hit) {
  const std::ptrdiff_t step = cursor.step;
  const Hit* const full = cursor.list_full;
  const unsigned first = position;
  const unsigned end = position + static_cast<unsigned>(length);
  std::uintptr_t at = address_of(cursor.at);
  Hit* to = cursor.list_end;
  do {
    const bool hit = is_hit(load_at<T>(at));
    const auto here = static_cast<Hit>(position++);
    at += static_cast<std::uintptr_t>(step);
    if (PLUCK_MICROCONTROLLER && !hit) continue;
    // With a branch predictor, storing every position is faster than guessing.
    *to = here;
    to += hit ? 1 : 0;
    if (to == full) break;
  } while (position != end);
  cursor.list_end = to;
  return static_cast<std::ptrdiff_t>(position - first);
}

template <class T, class IsHit>
PLUCK_ALWAYS_INLINE std::ptrdiff_t count_one_by_one(const Byte* first, std::ptrdiff_t step,
                                                    std::ptrdiff_t length, IsHit is_hit) {
  std::ptrdiff_t hits = 0;
  std::uintptr_t at = address_of(first);
  for (; length > 0; --length, at += static_cast<std::uintptr_t>(step)) {
    hits += is_hit(load_at<T>(at)) ? 1 : 0;
  }
  return hits;
}

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/masking/loops/hits.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

#define PLUCK_BY_WIDTH(function, ...)                                                  \
  std::ptrdiff_t result = 0;                                                           \
  with_width(cursor.width, [&](auto bits) PLUCK_INLINE_LAMBDA {                        \
    result = PLUCK_FOR_ISA(cursor.isa, function<decltype(bits)>)(cursor, __VA_ARGS__); \
  });                                                                                  \
  return result

#define PLUCK_BY_KEYS(function, ...)                                                   \
  std::ptrdiff_t result = 0;                                                           \
  with_keys(cursor.dtype, Order::greatest_first, [&](auto keys) PLUCK_INLINE_LAMBDA {  \
    result = PLUCK_FOR_ISA(cursor.isa, function<decltype(keys)>)(cursor, __VA_ARGS__); \
  });                                                                                  \
  return result

std::ptrdiff_t Nonzeros::find(HitCursor& cursor, std::ptrdiff_t length, unsigned position) {
  PLUCK_BY_WIDTH(find_nonzero, length, position);
}

std::ptrdiff_t Nonzeros::count(HitCursor& cursor, std::ptrdiff_t length) {
  PLUCK_BY_WIDTH(count_nonzero, length);
}

std::ptrdiff_t TruePlaces::find(HitCursor& cursor, std::ptrdiff_t length, unsigned position) {
  return PLUCK_FOR_ISA(cursor.isa, find_nonzero<std::uint8_t>)(cursor, length, position);
}

std::ptrdiff_t TruePlaces::count(HitCursor& cursor, std::ptrdiff_t length) {
  return PLUCK_FOR_ISA(cursor.isa, count_nonzero<std::uint8_t>)(cursor, length);
}

std::ptrdiff_t RunStarts::find(HitCursor& cursor, std::ptrdiff_t length, unsigned position) {
  PLUCK_BY_KEYS(find_run_starts, length, position);
}

std::ptrdiff_t RunStarts::count(HitCursor& cursor, std::ptrdiff_t length) {
  PLUCK_BY_KEYS(count_run_starts, length);
}

}  // namespace pluck::detail
