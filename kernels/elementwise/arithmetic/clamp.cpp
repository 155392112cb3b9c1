#include <pluck/arithmetic.h>

#include "kernels/common/exact_number.h"
#include "kernels/elementwise/arithmetic/float_extremes.h"
#include "kernels/elementwise/arithmetic/number_roles.h"
#include "kernels/elementwise/arithmetic/typed_loops.h"
#include "kernels/elementwise/unary.h"

namespace pluck::detail {

// The bits of two elements. Those of f16 and bf16 are widened to f32.
struct ClampBounds {
  std::uint64_t low;
  std::uint64_t high;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/arithmetic/clamp.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_COLD bool refuse_bound(Call& call, double bound, Name name) {
  const ExactNumber number = exact_number(bit_cast<std::uint64_t>(bound), Dtype::f64);
  const auto bits = static_cast<std::uint32_t>(round_to(number, Dtype::f32).bits);
  return call.fail_real(Cause::bad_real, name, bit_cast<float>(bits));
}

// The usual bounds need only 32-bit arithmetic: zero, any normal f32, and small whole numbers.
PLUCK_ALWAYS_INLINE bool to_usual_element(double bound, Dtype dtype, std::uint64_t& bits) {
  const auto upper = static_cast<std::uint32_t>(bit_cast<std::uint64_t>(bound) >> 32);
  const auto lower = static_cast<std::uint32_t>(bit_cast<std::uint64_t>(bound));
  const int exponent = static_cast<int>(upper >> 20 & 0x7FF) - 1023;
  if ((upper | lower) == 0) {
    bits = 0;
    return true;
  }
  if (dtype == Dtype::f32 && exponent >= -126 && exponent < 128) {
    const std::uint32_t magnitude = (upper << 3 | lower >> 29) - ((1023U - 127) << 23);
    const bool rounds_up = (lower << 3 | (magnitude & 1)) > 1U << 31;
    bits = (upper & 1U << 31) | (magnitude + (rounds_up ? 1 : 0));
    return true;
  }
  // Every integer dtype holds 1 to 127, and every signed one their negatives too.
  if (is_floating(dtype) || exponent < 0 || exponent > 6 || (upper << (12 + exponent) | lower) != 0)
    return false;
  const std::int64_t whole = (upper << 11 | 1U << 31) >> (31 - exponent);
  bits = static_cast<std::uint64_t>(upper >> 31 != 0 ? -whole : whole);
  return upper >> 31 == 0 || is_signed_integer(dtype);
}

PLUCK_NOINLINE bool to_any_element(Call& call, double bound, Dtype dtype, Name name,
                                   std::uint64_t& bits) {
  const ExactNumber number = exact_number(bit_cast<std::uint64_t>(bound), Dtype::f64);
  const Rounded rounded = round_to(number, dtype);
  if (number.is_nan || (rounded.excess != 0 && !is_floating(dtype))) {
    return refuse_bound(call, bound, name);
  }
  bits = is_among(dtype, kHalfDtypes) ? round_to(exact_number(rounded.bits, dtype), Dtype::f32).bits
                                      : rounded.bits;
  return true;
}

bool to_element(Call& call, double bound, Dtype dtype, Name name, std::uint64_t& bits) {
  return (!kPreferSize && to_usual_element(bound, dtype, bits)) ||
         to_any_element(call, bound, dtype, name, bits);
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
         (are_in_order(bounds, dtype) || refuse_bound(call, options.low.value_or(0), "low"));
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
