// SPDX-License-Identifier: Apache-2.0
#include <pluck/cast.h>

#include "kernels/common/element_bits.h"
#include "kernels/common/exact_number.h"
#include "kernels/common/running_address.h"
#include "kernels/elementwise/loops/convert.h"
#include "kernels/elementwise/loops/in_range.h"
#include "kernels/layout/strided_copy.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

bool keeps_bits(Dtype from, Dtype to) {
  return is_integer(from) ? is_integer(to) && dtype_size(from) == dtype_size(to)
                          : is_floating(from) && from == to;
}

// Whether going by way of f32 rounds no more than once. An i32 that f32 rounds overflows f16
// anyway.
bool suits_f32(Dtype from, Dtype to) {
  if (from == Dtype::i32) return to == Dtype::f32 || to == Dtype::f16;
  return is_among(from, PLUCK_BUILD_BOOL | kShortIntegers | kSingleDtypes) &&
         is_among(to, kShortIntegers | PLUCK_BUILD_I32 | kSingleDtypes);
}

// Serves any pair of dtypes, slowly.
void cast_exactly(const MapBlock& block, const void* parameters) {
  const Conversion& conversion = *static_cast<const Conversion*>(parameters);
  for (std::ptrdiff_t row = 0; row < block.outer.size; ++row) {
    for (std::ptrdiff_t column = 0; column < block.inner.size; ++column) {
      const ExactNumber number =
          exact_number_at(pointer_to(block.at(1, row, column)), conversion.from);
      const std::uint64_t result = round_to(number, conversion.to).bits;
      with_width(static_cast<std::ptrdiff_t>(dtype_size(conversion.to)), [&](auto bits) {
        store_at(block.at(0, row, column), static_cast<decltype(bits)>(result));
      });
    }
  }
}

void run(const KernelContext& ctx, const TensorView& data, const Tensor& out) {
  const Isa isa = ctx.isa();
  const Dtype from = data.dtype();
  const Dtype to = out.dtype();
  if (keeps_bits(from, to)) return copy_view(ctx, data, out);
  if (to == Dtype::boolean) {
    RankRange nonzero = range_of_nonzero(from);
    return map(ctx, out, data, in_range_loop(isa, from, nonzero), &nonzero);
  }
  if (!is_floating(from) && !is_floating(to)) {
    return map(ctx, out, data, resize_loop(isa, from, width_of(out)));
  }
  Conversion conversion{nullptr, nullptr, from, to};
  if (!suits_f32(from, to)) return map(ctx, out, data, cast_exactly, &conversion);
  conversion.to_f32 = to_f32_loop(isa, from);
  conversion.from_f32 = is_floating(to) ? round_to_half_loop(to) : truncate_loop(isa, to);
  map(ctx, out, data, conversion.loop(), &conversion);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error cast_out(KernelContext& ctx, const TensorView& data, Output out) {
  Call call(ctx, "cast");
  if (call.input(data, kData, "data") && call.output(*out, data.shape(), kData, "out")) {
    set_shape(*out, data.shape());
    run(ctx, data, *out);
  }
  return call.finish();
}

Shape cast_shape(const TensorView& data) { return data.shape(); }

ScratchSize cast_scratch(const TensorView& data) { return no_scratch(data.shape()); }

}  // namespace pluck
