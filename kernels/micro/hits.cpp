#include "kernels/micro/hits.h"

#include "kernels/micro/element_bits.h"
#include "kernels/micro/hit_words.h"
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

  PLUCK_ALWAYS_INLINE explicit RunStart(const HitCursor& cursor)
      : keys(cursor.dtype, Order::greatest_first),
        last(cursor.previous != nullptr ? keys(load<Bits>(cursor.previous))
                                        : static_cast<Bits>(~keys(load<Bits>(cursor.at)))) {}

  PLUCK_ALWAYS_INLINE bool operator()(Bits bits) {
    const Bits before = last;
    last = keys(bits);
    return last != before;
  }
};

// `HitTest::find` with any step.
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

#define PLUCK_ISA_SOURCE "kernels/micro/hits.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

HitTest nonzero_test(Dtype dtype, Isa isa) {
  HitTest test{};
  with_width(static_cast<std::ptrdiff_t>(dtype_size(dtype)), [&](auto bits) PLUCK_INLINE_LAMBDA {
    test = PLUCK_FOR_ISA(isa, nonzero_test_of<decltype(bits)>)();
  });
  return test;
}

HitTest mask_test(Isa isa) { return PLUCK_FOR_ISA(isa, nonzero_test_of<std::uint8_t>)(); }

HitTest run_start_test(Dtype dtype, Isa isa) {
  HitTest test{};
  with_keys(dtype, Order::greatest_first, [&](auto keys) PLUCK_INLINE_LAMBDA {
    test = PLUCK_FOR_ISA(isa, run_start_test_of<decltype(keys)>)();
  });
  return test;
}

}  // namespace pluck::detail
