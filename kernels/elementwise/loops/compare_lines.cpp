#include "kernels/elementwise/loops/compare_lines.h"

#include "kernels/common/keys/order_keys.h"
#include "kernels/common/keys/threshold_keys.h"
#include "platform/vector/word.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/compare_lines.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// `key_of` gives the key of the element at an address; one above `most` is a NaN's.
template <bool kHasNans, class Key, class KeyOf>
PLUCK_ALWAYS_INLINE void compare_keys(const CompareLine& line, std::ptrdiff_t done, Key most,
                                      Verdicts verdicts, KeyOf key_of) {
  const CompareLine at = line;
  Byte* mask = at.mask + done;
  const Byte* a = at.a + done * at.a_step;
  const Byte* b = at.b + done * at.b_step;
  Key right = key_of(b);
  for (std::ptrdiff_t rest = at.count - done;; mask += at.mask_step, a += at.a_step) {
    const Key left = key_of(a);
    *mask = kHasNans && greater(left, right) > most
                ? verdicts.if_nan
                : (left < right ? verdicts.if_less
                                : (left == right ? verdicts.if_equal : verdicts.if_greater));
    if (--rest == 0) return;
    if (at.b_step != 0) right = key_of(b += at.b_step);
  }
}

}  // namespace

void compare_line(Isa isa, const CompareLine& line, Dtype dtype, Verdicts verdicts) {
  if constexpr (kPreferSize) {
    return compare_keys<true>(
        line, 0, keys_of_numbers(dtype).most, verdicts,
        [dtype](const Byte* at) { return key_at(at, dtype, Order::greatest_first); });
  }
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(dtype));
  std::ptrdiff_t done = 0;
  if (line.mask_step == 1 && line.a_step == width && (line.b_step == 0 || line.b_step == width)) {
    done = PLUCK_FOR_ISA(isa, compare_dense)(line, dtype, verdicts);
    if (done == line.count) return;
  }
  with_keys(dtype, Order::greatest_first, [&](auto keys) PLUCK_INLINE_LAMBDA {
    using Bits = typename decltype(keys)::Bits;
    compare_keys<std::is_same_v<decltype(keys), FloatKeys<Bits>>>(
        line, done, static_cast<Bits>(kAllBits<Bits> - 1), verdicts,
        [keys](const Byte* at) PLUCK_INLINE_LAMBDA { return keys(load<Bits>(at)); });
  });
}

}  // namespace pluck::detail
