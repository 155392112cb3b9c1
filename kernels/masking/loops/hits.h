// Finding and counting the hits of a line: its non-zero elements, or those that start a run.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "kernels/common/keys/order_keys.h"
#include "platform/compiler.h"
#include "platform/target.h"

namespace pluck::detail {

// A hit's position, counted from the start of its batch.
using Hit = std::uint16_t;

// Positions lie below this.
inline constexpr std::ptrdiff_t kBatchSpan = 1 << 15;
// The entries that a finder may use beyond a full list.
inline constexpr std::ptrdiff_t kHitSlack = !PLUCK_MICROCONTROLLER ? 72
                                            : PLUCK_HAS_VECTORS    ? 32
                                                                   : 16;

// The rest of a line, and the list that its hits go to.
struct HitCursor {
  const Byte* at;
  std::ptrdiff_t step;
  Dtype dtype;
  std::uint8_t width;
  Isa isa;
  // For run starts: the element before `at`, or null if there is none. Both functions update it.
  const Byte* previous;
  Hit* list_end;
  const Hit* list_full;
};

// A test says what makes an element a hit. Its functions take a positive length.
//
// `find` appends the hits among `length` elements to the list, which is not full, numbering the
// first element `position`. It stops early once the list is full, and returns how many elements it
// has looked at. `count` takes constant time if the step is 0.
//
// A list is full with `kBatchHits`: on a microcontroller, what the stack of its kernels has left.
#define PLUCK_HIT_TEST(Test, looks_back, small_batch)                                          \
  struct Test {                                                                                \
    static constexpr bool kLooksBack = looks_back;                                             \
    static constexpr std::ptrdiff_t kBatchHits = PLUCK_MICROCONTROLLER ? (small_batch) : 1024; \
    static std::ptrdiff_t find(HitCursor& cursor, std::ptrdiff_t length, unsigned position);   \
    static std::ptrdiff_t count(HitCursor& cursor, std::ptrdiff_t length);                     \
  }

// Of a built data dtype. NaN and subnormals are non-zero, and -0 is zero.
PLUCK_HIT_TEST(Nonzeros, false, PLUCK_HAS_VECTORS ? 72 : 56);
// Of a mask dtype.
PLUCK_HIT_TEST(TruePlaces, false, 72);
// Of a built data dtype: the elements that differ from the one before, in the one order.
PLUCK_HIT_TEST(RunStarts, true, 72);

#undef PLUCK_HIT_TEST

// The bits that make an element of `dtype` non-zero: all but a float's sign.
template <class Bits>
PLUCK_ALWAYS_INLINE Bits magnitude_bits(Dtype dtype) {
  if constexpr (sizeof(Bits) == 1) return kAllBits<Bits>;
  return static_cast<Bits>(kAllBits<Bits> >> (dtype >= Dtype::f16 ? 1 : 0));
}

}  // namespace pluck::detail
