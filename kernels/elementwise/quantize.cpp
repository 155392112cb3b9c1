#include <pluck/quantize.h>

#include "kernels/elementwise/conversion.h"
#include "kernels/elementwise/quantization_check.h"

namespace pluck {
namespace detail {
namespace {

constexpr Role kReals = make_role(kRealDtypes, kBuiltData);
constexpr DtypeSet kZeroPointDtypes = kShortIntegers | PLUCK_BUILD_I32 | PLUCK_BUILD_U32;

struct Quantizing {
  static constexpr Role kInput = kReals;
  static constexpr Role kOutput = make_role(kShortIntegers, kBuiltData);
  static constexpr bool kReadsIntegers = false;

  static void write(const Conversion& how, const MapLine& line) {
    quantize_reals(how.isa, line, how.to, how.quantization);
  }
};

struct Dequantizing {
  static constexpr Role kInput = make_role(kShortIntegers | PLUCK_BUILD_I32, kBuiltData);
  static constexpr Role kOutput = kReals;
  static constexpr bool kReadsIntegers = true;

  static void write(const Conversion& how, const MapLine& line) { round_to_halves(line, how.to); }
};

template <class Way>
using Job = ConversionJob<through_reals<Way::write>>;

template <class Way>
bool plan(Call& call, const TensorView& data, Quantization quantization) {
  return call.input(data, Way::kInput, "data") && check_scale(call, quantization.scale, "scale") &&
         (!Way::kReadsIntegers ||
          check_zero_point(call, quantization.zero_point, data.dtype(), "zero_point"));
}

bool check_list(Call& call, const TensorView& list, DtypeSet dtypes, std::ptrdiff_t length,
                Name name) {
  return call.input(list, make_role(dtypes, dtypes), name) &&
         call.same_rank(list.rank(), 1, name) && call.same_size(list.count(), length, name, 0);
}

template <class Way>
bool plan(Call& call, const TensorView& data, AxisQuantization& along) {
  if (!call.input(data, Way::kInput, "data") || !call.axis(along.axis, data.rank())) return false;
  if (!along.scales) return call.fail({Error::invalid_tensor, Cause::unassigned}, "scales");
  const std::ptrdiff_t length = axis_size(data, along.axis);
  return check_list(call, *along.scales, PLUCK_BUILD_F32, length, "scales") &&
         (!along.zero_points ||
          check_list(call, *along.zero_points, kZeroPointDtypes, length, "zero_points"));
}

float scale_at(const TensorView& scales, std::ptrdiff_t i) {
  return load<float>(bytes_of(scales) + i * step_of(scales, 0));
}

std::int64_t zero_point_at(const TensorView& zero_points, std::ptrdiff_t i) {
  const Byte* const at = bytes_of(zero_points) + i * step_of(zero_points, 0);
  switch (zero_points.dtype()) {
    case Dtype::i8: return load<std::int8_t>(at);
    case Dtype::u8: return load<std::uint8_t>(at);
    case Dtype::i16: return load<std::int16_t>(at);
    case Dtype::u16: return load<std::uint16_t>(at);
    case Dtype::i32: return load<std::int32_t>(at);
    default: return load<std::uint32_t>(at);
  }
}

// A broadcast list has one entry to check, however long it is.
std::ptrdiff_t distinct_entries(const TensorView& list) {
  return list.stride(0) == 0 ? lesser<std::ptrdiff_t>(list.count(), 1) : list.count();
}

bool check_entries(Call& call, const AxisQuantization& along, Dtype dtype) {
  for (std::ptrdiff_t i = 0; i < distinct_entries(*along.scales); ++i) {
    if (!check_scale(call, scale_at(*along.scales, i), "scales")) return false;
  }
  for (std::ptrdiff_t i = 0; along.zero_points && i < distinct_entries(*along.zero_points); ++i) {
    if (!check_zero_point(call, zero_point_at(*along.zero_points, i), dtype, "zero_points")) {
      return false;
    }
  }
  return true;
}

// What is left to check once the dtype of the integers is known.
bool check_entries(Call& call, Quantization quantization, Dtype dtype) {
  return check_zero_point(call, quantization.zero_point, dtype, "zero_point");
}

template <class Way, class Parameters>
PLUCK_NOINLINE bool accept(const CallScope& scope, const TensorView& data, Parameters& quantization,
                           Tensor& out) {
  Call call(scope);
  if (!plan<Way>(call, data, quantization) ||
      !call.output(out, data.shape(), Way::kOutput, "out") ||
      !check_entries(call, quantization, Way::kReadsIntegers ? data.dtype() : out.dtype())) {
    return false;
  }
  set_shape(out, data.shape());
  return true;
}

template <class Way>
PLUCK_NOINLINE void convert(const KernelContext& ctx, const TensorView& data,
                            const Quantization& quantization, const Tensor& out) {
  Job<Way>(ctx, data, out).run(bytes_of(data), bytes_of(out), quantization);
}

template <class Way>
PLUCK_NOINLINE void convert(const KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& along, const Tensor& out) {
  Job<Way> job(ctx, data, out, along.axis);
  for (std::ptrdiff_t i = 0; i < along.scales->count(); ++i) {
    const std::int64_t zero_point = along.zero_points ? zero_point_at(*along.zero_points, i) : 0;
    job.run(bytes_of(data) + i * axis_step(data, along.axis),
            bytes_of(out) + i * axis_step(out, along.axis),
            {scale_at(*along.scales, i), static_cast<std::int32_t>(zero_point)});
  }
}

template <class Way, class Parameters>
Error run(KernelContext& ctx, const char* name, const TensorView& data, Parameters quantization,
          Tensor& out) {
  CallScope scope(ctx, name);
  if (accept<Way>(scope, data, quantization, out) && out.count() != 0) {
    convert<Way>(ctx, data, quantization, out);
  }
  return scope.finish();
}

template <class Way, class Parameters>
Shape shape_of(const TensorView& data, Parameters quantization) {
  Query query;
  plan<Way>(query.call(), data, quantization);
  return query.answer(data.shape());
}

}  // namespace
}  // namespace detail

using namespace detail;

// The four kernels differ only in their direction and in how they are given their quantization.
#define PLUCK_DEFINE(name, Way, Parameters)                                             \
  Error name##_out(KernelContext& ctx, const TensorView& data, Parameters quantization, \
                   Output out) {                                                        \
    return run<Way>(ctx, #name, data, quantization, *out);                              \
  }                                                                                     \
  Shape name##_shape(const TensorView& data, Parameters quantization) {                 \
    return shape_of<Way>(data, quantization);                                           \
  }                                                                                     \
  ScratchSize name##_scratch(const TensorView& data, Parameters quantization) {         \
    return no_scratch(name##_shape(data, quantization));                                \
  }

PLUCK_DEFINE(quantize, Quantizing, Quantization)
PLUCK_DEFINE(quantize_per_axis, Quantizing, const AxisQuantization&)
PLUCK_DEFINE(dequantize, Dequantizing, Quantization)
PLUCK_DEFINE(dequantize_per_axis, Dequantizing, const AxisQuantization&)

#undef PLUCK_DEFINE

}  // namespace pluck
