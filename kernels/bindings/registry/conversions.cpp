#include <pluck/cast.h>
#include <pluck/compare.h>
#include <pluck/softmax.h>

#include "kernels/bindings/registry/quantization.h"

namespace pluck::detail {

template <>
struct Words<Relation> {
  static constexpr const char* kList[] = {"equal",      "not_equal", "less",
                                          "less_equal", "greater",   "greater_equal"};
};

PLUCK_FIELDS(SoftmaxOptions, PLUCK_FIELD(axis), PLUCK_FIELD(temperature));

// By name, an `AxisQuantization` is two inputs and an attribute. These hide the public functions.
#define PLUCK_REGISTER_PER_AXIS(name)                                                           \
  static Error name##_out(KernelContext& ctx, const TensorView& data, const TensorView& scales, \
                          OptionalInput zero_points, int axis, Output out) {                    \
    return pluck::name##_out(ctx, data, {axis, scales, zero_points}, out);                      \
  }                                                                                             \
  static Shape name##_shape(const TensorView& data, const TensorView& scales,                   \
                            OptionalInput zero_points, int axis) {                              \
    return pluck::name##_shape(data, {axis, scales, zero_points});                              \
  }                                                                                             \
  static ScratchSize name##_scratch(const TensorView& data, const TensorView& scales,           \
                                    OptionalInput zero_points, int axis) {                      \
    return pluck::name##_scratch(data, {axis, scales, zero_points});                            \
  }                                                                                             \
  PLUCK_REGISTER(name, "data", "scales", "zero_points", "axis", "out")

PLUCK_REGISTER(quantize, "data", "out");
PLUCK_REGISTER_PER_AXIS(quantize_per_axis);
PLUCK_REGISTER(dequantize, "data", "out");
PLUCK_REGISTER_PER_AXIS(dequantize_per_axis);
PLUCK_REGISTER(cast, "data", "out");
PLUCK_REGISTER(compare, "a", "b", "relation", "mask");
PLUCK_REGISTER(compare_scalar, "a", "value", "relation", "mask");
PLUCK_REGISTER_IN_PLACE(softmax, 1, "data", "out");

}  // namespace pluck::detail
