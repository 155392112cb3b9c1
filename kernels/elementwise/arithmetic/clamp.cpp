// SPDX-License-Identifier: Apache-2.0
#include <pluck/arithmetic.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/keys/threshold_keys.h"
#include "kernels/elementwise/arithmetic/float_extremes.h"
#include "kernels/elementwise/arithmetic/typed_loops.h"
#include "kernels/elementwise/loops/adjacent_element.h"
#include "kernels/elementwise/loops/clamp_integers.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/clamp.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_NOINLINE std::uint64_t nearest_float(std::uint64_t bits, Dtype from, Dtype to) {
  return round_to(exact_number(bits, from), to).bits;
}

PLUCK_COLD bool reject_bound(Call& call, double bound, Name name) {
  const std::uint64_t bits = nearest_float(bit_cast<std::uint64_t>(bound), Dtype::f64, Dtype::f32);
  return call.fail_real(Cause::bad_real, name, bit_cast<float>(static_cast<std::uint32_t>(bits)));
}

bool to_element(Call& call, double bound, Dtype dtype, Name name, std::uint64_t& bits) {
  const Rounded adjacent = adjacent_element(bound, dtype);
  const bool is_exact = adjacent.excess == 0;
  if (is_nan_threshold(bound) || (!is_exact && !is_floating(dtype)))
    return reject_bound(call, bound, name);
  bits =
      is_exact ? adjacent.bits : nearest_float(bit_cast<std::uint64_t>(bound), Dtype::f64, dtype);
  if (is_among(dtype, kHalfDtypes)) bits = nearest_float(bits, dtype, Dtype::f32);
  return true;
}

ClampBounds whole_range(Dtype dtype) {
  if (is_floating(dtype)) return {0x80000000U | kInfinityBits, kInfinityBits};
  if (!is_signed_integer(dtype)) return {0, UINT64_MAX};
  const std::uint64_t greatest = INT64_MAX >> (64 - 8 * dtype_size(dtype));
  return {~greatest, greatest};
}

bool are_in_order(const ClampBounds& bounds, Dtype dtype) {
  if (is_floating(dtype)) {
    const auto with_sign = [](std::uint64_t bits) {
      const auto magnitude = static_cast<std::int32_t>(bits & INT32_MAX);
      return bits > INT32_MAX ? -magnitude : magnitude;
    };
    return with_sign(bounds.low) <= with_sign(bounds.high);
  }
  const std::uint64_t sign = std::uint64_t{is_signed_integer(dtype)} << 63;
  return (bounds.low ^ sign) <= (bounds.high ^ sign);
}

bool plan(Call& call, const TensorView& data, const ClampOptions& options, ClampBounds& bounds) {
  if (!call.input(data, kAnyNumber, "data")) return false;
  const Dtype dtype = data.dtype();
  bounds = whole_range(dtype);
  return (!options.low || to_element(call, *options.low, dtype, "low", bounds.low)) &&
         (!options.high || to_element(call, *options.high, dtype, "high", bounds.high)) &&
         (are_in_order(bounds, dtype) || reject_bound(call, options.low.value_or(0), "low"));
}

}  // namespace
}  // namespace detail

using namespace detail;

Error clamp_out(KernelContext& ctx, const TensorView& data, Output out,
                const ClampOptions& options) {
  Call call(ctx, "clamp");
  ClampBounds bounds;
  if (plan(call, data, options, bounds) &&
      call.output(*out, data.shape(), exactly(data.dtype()), "out", kFirstInput)) {
    set_shape(*out, data.shape());
    const MapLoop loop =
        PLUCK_FOR_ISA(ctx.isa(), clamp_loop)(data.dtype(), options.high.has_value());
    map_widened(ctx, *out, data, loop, &bounds);
  }
  return call.finish();
}

Shape clamp_shape(const TensorView& data, const ClampOptions& options) {
  Query query;
  ClampBounds bounds;
  plan(query.call(), data, options, bounds);
  return query.answer(data.shape());
}

ScratchSize clamp_scratch(const TensorView& data, const ClampOptions& options) {
  return no_scratch(clamp_shape(data, options));
}

}  // namespace pluck
