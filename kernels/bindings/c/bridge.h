// SPDX-License-Identifier: Apache-2.0
// Between the C interface and the C++ one. C's opaque types hold the C++ objects themselves, so a
// C function only converts its arguments, one for one, and calls its C++ namesake. Those of the
// kernels are in generated/, and those of the runtime are beside this file.
#pragma once

#include <pluck/arguments.h>
#include <pluck/c/arguments.h>
#include <pluck/context.h>

#include <new>
#include <type_traits>

#include "runtime/access.h"

namespace pluck::detail {

// The C storage that holds `object`, and the object that is in `storage`.
template <class Storage, class Object>
PLUCK_ALWAYS_INLINE Storage hold(const Object& object) {
  static_assert(sizeof(Object) <= sizeof(Storage) && alignof(Object) <= alignof(Storage),
                "enlarge the opaque type in its header under pluck/c/");
  static_assert(std::is_trivially_copyable_v<Object>);
  Storage storage;
  new (&storage) Object(object);
  return storage;
}

template <class Object, class Storage>
PLUCK_ALWAYS_INLINE auto* held(Storage* storage) {
  return reinterpret_cast<std::conditional_t<std::is_const_v<Storage>, const Object, Object>*>(
      storage);
}

// Stands in for a null pointer, so that the kernel refuses it under the argument's own name.
extern const Tensor kMissingTensor;

// The view, or `kMissingTensor` if it is null or was zeroed rather than made. Kernels refuse a
// zeroed view by themselves, but queries and derived views would take it for an empty one.
const Tensor& checked(const pluck_view* view);

Shape from_c(const pluck_shape& shape);
IntList from_c(pluck_list list);
TensorList from_c(pluck_view_list list);
Failure from_c(const pluck_failure& failure);
pluck_failure to_c(const Failure& failure);
pluck_shape to_c(const Shape& shape);

inline pluck_scratch_size to_c(const ScratchSize& size) {
  return {size.least, size.best, static_cast<pluck_error>(size.error)};
}

inline pluck_error to_c(Error error) { return static_cast<pluck_error>(error); }

inline OptionalAxis from_c(pluck_optional_axis given) {
  return given.has_axis ? OptionalAxis(given.axis) : all_axes;
}

inline OptionalInput checked_optional(const pluck_view* view) {
  return view != nullptr ? &checked(view) : nullptr;
}

// Whether `ctx` was zeroed rather than made. The strings of a failure are never null otherwise.
inline bool is_zeroed(const pluck_context* ctx) {
  return held<KernelContext>(ctx)->failure().kernel == nullptr;
}

// The context in `ctx`, which is not null. A zeroed one is made first.
KernelContext& context_of(pluck_context* ctx);

// The tensors of a `name_out` function.
inline const TensorView& as_input(const pluck_view* view) {
  return *(view != nullptr ? held<TensorView>(view) : &kMissingTensor);
}

inline OptionalInput as_optional_input(const pluck_view* view) { return held<TensorView>(view); }

inline Output as_output(pluck_tensor* tensor) {
  // A refused call writes nothing.
  return tensor != nullptr ? *held<Tensor>(tensor) : const_cast<Tensor&>(kMissingTensor);
}

inline OptionalOutput as_optional_output(pluck_tensor* tensor) { return held<Tensor>(tensor); }

}  // namespace pluck::detail

// C and C++ share the number of each enumerator.
#define PLUCK_SAME_VALUE(c_value, cpp_value) \
  static_assert(static_cast<int>(c_value) == static_cast<int>(pluck::cpp_value))
