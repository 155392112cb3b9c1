#include <pluck/cast.h>

#include "kernels/common/element_bits.h"
#include "kernels/common/exact_number.h"
#include "kernels/elementwise/conversion.h"
#include "kernels/elementwise/loops/compare_lines.h"
#include "kernels/layout/strided_copy.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

void write_reals(const Conversion& how, const MapLine& line) {
  if (is_floating(how.to)) return round_to_halves(line, how.to);
  truncate_reals(how.isa, line, how.to);
}

// Whether going through f32 rounds no more than once. An i32 that f32 rounds overflows f16 anyway.
bool suits_reals(Dtype from, Dtype to) {
  if (from == Dtype::i32) return to == Dtype::f32 || to == Dtype::f16;
  return is_among(from, PLUCK_BUILD_BOOL | kShortIntegers | kRealDtypes) &&
         is_among(to, kShortIntegers | PLUCK_BUILD_I32 | kRealDtypes);
}

void cast_exactly(const Conversion& how, const MapLine& line) {
  for (std::ptrdiff_t i = 0; i < line.count; ++i) {
    const std::uint64_t result =
        round_to(exact_number_at(line.from + i * line.from_step, how.from), how.to).bits;
    with_width(static_cast<std::ptrdiff_t>(dtype_size(how.to)), [&](auto bits) PLUCK_INLINE_LAMBDA {
      store(line.to + i * line.to_step, static_cast<decltype(bits)>(result));
    });
  }
}

void cast_line(const Conversion& how, const MapLine& line) {
  const auto to_width = static_cast<std::ptrdiff_t>(dtype_size(how.to));
  if (how.to == Dtype::boolean) {
    static constexpr std::uint64_t kZero = 0;
    compare_line(how.isa,
                 {line.to, line.to_step, line.from, line.from_step,
                  reinterpret_cast<const Byte*>(&kZero), 0, line.count},
                 how.from, {1, 0, 1, 1});
  } else if (is_integer(how.from) && is_integer(how.to) &&
             (how.from != Dtype::u32 || to_width != 8)) {
    resize_integers(how.isa, line, how.from, to_width);
  } else if (!kPreferSize && suits_reals(how.from, how.to)) {
    through_reals<write_reals>(how, line);
  } else {
    cast_exactly(how, line);
  }
}

bool keeps_bits(Dtype from, Dtype to) {
  return is_integer(from) ? is_integer(to) && dtype_size(from) == dtype_size(to)
                          : is_floating(from) && from == to;
}

PLUCK_NOINLINE bool accept(const CallScope& scope, const TensorView& data, Tensor& out) {
  Call call(scope);
  if (!call.input(data, kData, "data") || !call.output(out, data.shape(), kData, "out")) {
    return false;
  }
  set_shape(out, data.shape());
  return true;
}

PLUCK_NOINLINE void convert(const KernelContext& ctx, const TensorView& data, const Tensor& out) {
  ConversionJob<cast_line>(ctx, data, out).run(bytes_of(data), bytes_of(out));
}

}  // namespace
}  // namespace detail

using namespace detail;

Error cast_out(KernelContext& ctx, const TensorView& data, Output out) {
  CallScope scope(ctx, "cast");
  if (accept(scope, data, *out)) {
    if (keeps_bits(data.dtype(), out->dtype())) {
      copy_view(ctx, data, *out);
    } else if (data.count() != 0) {
      convert(ctx, data, *out);
    }
  }
  return scope.finish();
}

Shape cast_shape(const TensorView& data) { return data.shape(); }

ScratchSize cast_scratch(const TensorView& data) { return no_scratch(data.shape()); }

}  // namespace pluck
