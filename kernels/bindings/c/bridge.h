// Between the C interface and the C++ one. C's opaque types hold the C++ objects themselves, so a
// C function only converts its arguments, one for one, and calls its C++ namesake:
//
//     pluck_error pluck_copy_out(pluck_context* ctx, const pluck_view* data, pluck_tensor* out) {
//       return run_kernel<pluck::copy_out>(ctx, data, out);
//     }
//
// An options struct needs an overload of `to_options` in the global namespace.
#pragma once

#include <pluck/arguments.h>
#include <pluck/c/arguments.h>
#include <pluck/context.h>
#include <pluck/index_policy.h>

#include <array>
#include <new>
#include <tuple>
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
pluck_shape to_c(const Shape& shape);

inline pluck_scratch_size to_c(const ScratchSize& size) {
  return {size.least, size.best, static_cast<pluck_error>(size.error)};
}

// An attribute of an options struct that comes with a flag.
template <class T>
constexpr std::optional<T> if_given(bool given, T value) {
  return given ? std::optional<T>(value) : std::nullopt;
}

// Default options but for the index policy, which is that of `given`.
template <class Options, class COptions>
constexpr Options with_policy(const COptions& given) {
  return Options()
      .set_wrap_negative(given.wrap_negative)
      .set_out_of_range(static_cast<OutOfRange>(given.out_of_range));
}

}  // namespace pluck::detail

inline pluck::IndexOptions to_options(const pluck_index_options& given) {
  return pluck::detail::with_policy<pluck::IndexOptions>(given);
}

namespace pluck::detail {

// The C++ argument of type T for the C argument `given`.
template <class T, bool kIsQuery, class Given>
PLUCK_ALWAYS_INLINE decltype(auto) convert(Given given) {
  if constexpr (std::is_same_v<T, KernelContext>) {
    return *held<KernelContext>(given);
  } else if constexpr (std::is_same_v<T, TensorView>) {
    if constexpr (kIsQuery) return static_cast<const TensorView&>(checked(given));
    return *(given != nullptr ? held<TensorView>(given) : &kMissingTensor);
  } else if constexpr (std::is_same_v<T, OptionalInput>) {
    return OptionalInput(kIsQuery && given != nullptr ? &checked(given) : held<TensorView>(given));
  } else if constexpr (std::is_same_v<T, Output>) {
    // A refused call writes nothing.
    return Output(given != nullptr ? *held<Tensor>(given) : const_cast<Tensor&>(kMissingTensor));
  } else if constexpr (std::is_same_v<T, OptionalOutput>) {
    return OptionalOutput(held<Tensor>(given));
  } else if constexpr (std::is_same_v<T, OptionalAxis>) {
    return if_given(given.has_axis, given.axis);
  } else if constexpr (std::is_pointer_v<Given>) {
    return given != nullptr ? to_options(*given) : T();
  } else if constexpr (std::is_class_v<Given>) {
    return from_c(given);
  } else {
    static_assert(std::is_same_v<T, Given> || (std::is_enum_v<T> && sizeof(T) == sizeof(Given)));
    return static_cast<T>(given);
  }
}

template <bool kIsQuery, class Result, class... Types, class... Given>
PLUCK_ALWAYS_INLINE Result call_converted(Result (*function)(Types...), Given... given) {
  return function(convert<std::decay_t<Types>, kIsQuery>(given)...);
}

// Calls a `name_out` function.
template <auto kKernel, class... Given>
PLUCK_ALWAYS_INLINE pluck_error run_kernel(pluck_context* ctx, Given... given) {
  if (PLUCK_UNLIKELY(ctx == nullptr)) return PLUCK_ERROR_INVALID_ARGUMENT;
  return static_cast<pluck_error>(call_converted<false>(kKernel, ctx, given...));
}

// Calls a `name_shape` or `name_scratch` function.
template <auto kQuery, class... Given>
PLUCK_ALWAYS_INLINE auto run_query(Given... given) {
  return to_c(call_converted<true>(kQuery, given...));
}

// Calls a `name_shape` function that gives an array, for a C struct with one member a shape.
template <class Shapes, auto kQuery, class... Given>
PLUCK_ALWAYS_INLINE Shapes run_shapes_query(Given... given) {
  return std::apply([](const auto&... shapes) { return Shapes{to_c(shapes)...}; },
                    call_converted<true>(kQuery, given...));
}

}  // namespace pluck::detail

// C and C++ share the number of each enumerator.
#define PLUCK_SAME_VALUE(c_value, cpp_value) \
  static_assert(static_cast<int>(c_value) == static_cast<int>(pluck::cpp_value))
