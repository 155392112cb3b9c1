#include "kernels/sorting/loops/short/insertion_list.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/keys/key_screen.h"
#include "kernels/common/running_address.h"

namespace pluck::detail {
namespace {

template <class Bits>
void insert_elements(const KeyRun run, std::ptrdiff_t k, std::uint32_t* positions) {
  using Key = std::common_type_t<Bits, std::uint32_t>;
  const KeyCoding<Bits> coding(run.dtype, run.order);
  // A sentinel that nothing beats stands before the list.
  Key keys[1 + kLongestList];
  keys[0] = kAllBits<Key>;
  Key worst = 0;
  const Byte* at = run.first;
  for (std::ptrdiff_t i = 0; i != run.count; ++i, at = advanced(at, run.step)) {
    const Key key = coding.key(load<Bits>(at));
    if (key <= worst && i >= k) continue;
    const std::ptrdiff_t last = lesser(i, k - 1);
    Key* before = keys + last;
    std::uint32_t* slot = positions + last;
    for (; key > *before; --before, --slot) {
      before[1] = before[0];
      slot[0] = slot[-1];
    }
    before[1] = key;
    *slot = static_cast<std::uint32_t>(i);
    worst = keys[last + 1];
  }
}

}  // namespace

void insert_best(const KeyRun& run, std::ptrdiff_t k, std::uint32_t* positions) {
  PLUCK_ASSERT(k > 0 && k <= run.count && k <= kLongestList);
  with_width(static_cast<std::ptrdiff_t>(dtype_size(run.dtype)),
             [&](auto bits) { insert_elements<decltype(bits)>(run, k, positions); });
}

}  // namespace pluck::detail
