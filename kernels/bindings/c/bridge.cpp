// SPDX-License-Identifier: Apache-2.0
#include "kernels/bindings/c/bridge.h"

PLUCK_SAME_VALUE(PLUCK_WANT_BOTH, Want::both);
PLUCK_SAME_VALUE(PLUCK_WANT_VALUES, Want::values);
PLUCK_SAME_VALUE(PLUCK_WANT_INDICES, Want::indices);

namespace pluck::detail {

constexpr Tensor kMissingTensor{};

const Tensor& checked(const pluck_view* view) {
  const Tensor* const tensor = held<Tensor>(view);
  return tensor != nullptr && width_of(*tensor) != 0 ? *tensor : kMissingTensor;
}

KernelContext& context_of(pluck_context* ctx) {
  if (PLUCK_UNLIKELY(is_zeroed(ctx))) new (ctx) KernelContext();
  return *held<KernelContext>(ctx);
}

Shape from_c(const pluck_shape& shape) {
  if (shape.error != PLUCK_OK) return Shape::failed(static_cast<Error>(shape.error));
  // A negative rank becomes too large a one.
  return Shape::of(shape.sizes, static_cast<std::size_t>(shape.rank));
}

IntList from_c(pluck_list list) { return IntList::of(list.values, list.length); }

TensorList from_c(pluck_view_list list) {
  TensorList views({});
  for (std::size_t i = 0; views.ok() && i < list.length; ++i) {
    views.push_back(list.views != nullptr ? &checked(list.views[i]) : nullptr);
  }
  return views;
}

Failure from_c(const pluck_failure& failure) {
  return {static_cast<Error>(failure.code),
          failure.value_is_unsigned,
          failure.kernel != nullptr ? failure.kernel : "",
          failure.argument != nullptr ? failure.argument : "",
          failure.value,
          failure.limit,
          failure.position,
          static_cast<Cause>(failure.cause),
          failure.axis,
          failure.real};
}

pluck_failure to_c(const Failure& failure) {
  return {static_cast<pluck_error>(failure.code),
          failure.value_is_unsigned,
          failure.kernel,
          failure.argument,
          failure.value,
          failure.limit,
          failure.position,
          static_cast<pluck_cause>(failure.cause),
          failure.axis,
          failure.real};
}

pluck_shape to_c(const Shape& shape) {
  pluck_shape result{static_cast<pluck_error>(shape.error()), shape.rank(), {}};
  for (int axis = 0; axis < shape.rank(); ++axis) result.sizes[axis] = shape[axis];
  return result;
}

}  // namespace pluck::detail
