#include "kernels/indexing/loops/divide_sum.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/common/keys/order_keys.h"
#include "kernels/common/to_float.h"

namespace pluck::detail {
namespace {

template <Dtype kDtype>
void divide_half(Byte* sum, std::size_t terms) {
  using Codec = HalfCodec<kDtype>;
  store(sum, Codec::narrow(Codec::widen(load<std::uint16_t>(sum)) / to_float(terms)));
}

}  // namespace

void divide_sum(Byte* sum, Dtype dtype, std::size_t terms) {
  if (is_built(Dtype::f32) && dtype == Dtype::f32) {
    store(sum, load<float>(sum) / to_float(terms));
  } else if (is_built(Dtype::f64) && dtype == Dtype::f64) {
    store(sum, load<double>(sum) / static_cast<double>(terms));
  } else if (is_built(Dtype::f16) && dtype == Dtype::f16) {
    divide_half<Dtype::f16>(sum, terms);
  } else if (is_built(Dtype::bf16) && dtype == Dtype::bf16) {
    divide_half<Dtype::bf16>(sum, terms);
  } else {
    with_width<kBuiltIntegers>(static_cast<std::ptrdiff_t>(dtype_size(dtype)), [&](auto zero) {
      using Bits = decltype(zero);
      const Bits bits = load<Bits>(sum);
      // The floor of -n / terms is the complement of (n - 1) / terms.
      const Bits flip = is_signed_integer(dtype) && bits >= kSignBit<Bits> ? kAllBits<Bits> : 0;
      store(sum, static_cast<Bits>(static_cast<Bits>(bits ^ flip) / terms ^ flip));
    });
  }
}

}  // namespace pluck::detail
