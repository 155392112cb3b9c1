// SPDX-License-Identifier: Apache-2.0
/// @file
/// C macros that create views, outputs and contexts from an array, so that its length cannot be
/// wrong.
///
///     static int8_t scores[21][64][64];
///     static int16_t spots[200][2];
///     const pluck_view in = PLUCK_VIEW(scores, PLUCK_SHAPE(21, 64, 64));
///     pluck_tensor hits = PLUCK_ROOM(spots);
///
/// An array may have up to 12 dimensions, and its length is the total number of elements. The
/// macros take the dtype from the element type, which must be bool, float, double or an integer
/// type. Plain char is excluded, because its sign depends on the target.
///
/// The macros do not compile for a pointer (which includes an array parameter), for an array of
/// pointers, or for a const array that would be written. If you have a pointer, call the functions
/// in `<pluck/c/tensor.h>` with a length in elements.
///
/// The macros work only inside functions. They need C99 or later with GNU extensions, which GCC and
/// Clang provide under any `-std`, or C++11 or later.
#pragma once

#include <pluck/c/context.h>
#include <pluck/c/tensor.h>

/// Creates a contiguous, read-only view of `array`. See `pluck_view_dense`.
#define PLUCK_VIEW(array, shape) pluck_view_dense(PLUCK_DETAIL_TYPED(array, 0), shape)
/// Creates an empty output over `array`, whose shape the kernel sets. See `pluck_tensor_room`.
#define PLUCK_ROOM(array) pluck_tensor_room(PLUCK_DETAIL_TYPED(array, 1))
/// Creates a contiguous output with a fixed shape. See `pluck_tensor_fixed`.
#define PLUCK_FIXED(array, shape) pluck_tensor_fixed(PLUCK_DETAIL_TYPED(array, 1), shape)
/// Creates a strided, read-only view of `array`. See `pluck_view_strided`.
#define PLUCK_VIEW_STRIDED(array, shape, strides, offset) \
  pluck_view_strided(PLUCK_DETAIL_TYPED(array, 0), shape, strides, offset)
/// Creates a strided output with a fixed shape. See `pluck_tensor_strided`.
#define PLUCK_FIXED_STRIDED(array, shape, strides, offset) \
  pluck_tensor_strided(PLUCK_DETAIL_TYPED(array, 1), shape, strides, offset)

/// PLUCK_VIEW with an explicit dtype, such as PLUCK_F16 for an array of uint16_t. For all the `_AS`
/// macros, `dtype` must be a constant, and they compile only if its size is that of an element.
#define PLUCK_VIEW_AS(array, dtype, shape) pluck_view_dense(PLUCK_DETAIL_AS(array, dtype, 0), shape)
/// PLUCK_ROOM with an explicit dtype.
#define PLUCK_ROOM_AS(array, dtype) pluck_tensor_room(PLUCK_DETAIL_AS(array, dtype, 1))
/// PLUCK_FIXED with an explicit dtype.
#define PLUCK_FIXED_AS(array, dtype, shape) \
  pluck_tensor_fixed(PLUCK_DETAIL_AS(array, dtype, 1), shape)
/// PLUCK_VIEW_STRIDED with an explicit dtype.
#define PLUCK_VIEW_STRIDED_AS(array, dtype, shape, strides, offset) \
  pluck_view_strided(PLUCK_DETAIL_AS(array, dtype, 0), shape, strides, offset)
/// PLUCK_FIXED_STRIDED with an explicit dtype.
#define PLUCK_FIXED_STRIDED_AS(array, dtype, shape, strides, offset) \
  pluck_tensor_strided(PLUCK_DETAIL_AS(array, dtype, 1), shape, strides, offset)

/// Creates a context that uses the whole array `scratch` as its scratch memory.
#define PLUCK_CONTEXT(scratch) pluck_context_make(PLUCK_DETAIL_BYTES(scratch))
/// Makes the whole array `scratch` the scratch memory of `ctx`.
#define PLUCK_SET_SCRATCH(ctx, scratch) pluck_context_set_scratch(ctx, PLUCK_DETAIL_BYTES(scratch))

// The rest of this file is internal.

#define PLUCK_DETAIL_TYPED(array, written) \
  (array), PLUCK_DETAIL_DTYPE(array), PLUCK_DETAIL_COUNT(array, written, 0)
#define PLUCK_DETAIL_AS(array, dtype, written) \
  (array), (dtype), PLUCK_DETAIL_COUNT(array, written, PLUCK_DETAIL_SIZE(dtype))
#define PLUCK_DETAIL_BYTES(array) (array), ((void)PLUCK_DETAIL_COUNT(array, 1, 0), sizeof(array))

// clang-format off
// An invalid dtype gets a size that no element has.
#define PLUCK_DETAIL_SIZE(dtype)                                               \
  ((dtype) == PLUCK_BOOL || (dtype) == PLUCK_I8 || (dtype) == PLUCK_U8 ? 1U :  \
   (dtype) == PLUCK_I16 || (dtype) == PLUCK_U16 || (dtype) == PLUCK_F16 ||     \
       (dtype) == PLUCK_BF16 ? 2U :                                            \
   (dtype) == PLUCK_I32 || (dtype) == PLUCK_U32 || (dtype) == PLUCK_F32 ? 4U : \
   (dtype) == PLUCK_I64 || (dtype) == PLUCK_U64 || (dtype) == PLUCK_F64 ? 8U : SIZE_MAX)

#define PLUCK_DETAIL_SIGNED(type) \
  (sizeof(type) == 2 ? PLUCK_I16 : sizeof(type) == 4 ? PLUCK_I32 : PLUCK_I64)
#define PLUCK_DETAIL_UNSIGNED(type) \
  (sizeof(type) == 2 ? PLUCK_U16 : sizeof(type) == 4 ? PLUCK_U32 : PLUCK_U64)
#define PLUCK_DETAIL_ELEMENTS(ROW)                                                     \
  ROW(bool, PLUCK_BOOL) ROW(float, PLUCK_F32) ROW(double, PLUCK_F64)                   \
  ROW(signed char, PLUCK_I8) ROW(unsigned char, PLUCK_U8)                              \
  ROW(short, PLUCK_I16) ROW(unsigned short, PLUCK_U16)                                 \
  ROW(int, PLUCK_DETAIL_SIGNED(int)) ROW(unsigned, PLUCK_DETAIL_UNSIGNED(int))         \
  ROW(long, PLUCK_DETAIL_SIGNED(long)) ROW(unsigned long, PLUCK_DETAIL_UNSIGNED(long)) \
  ROW(long long, PLUCK_I64) ROW(unsigned long long, PLUCK_U64)
// clang-format on

// Each language defines PLUCK_DETAIL_DTYPE, and PLUCK_DETAIL_COUNT: the number of elements, once it
// has checked that they are writable if `written`, and have `size` bytes unless that is 0.
#ifdef __cplusplus

extern "C++" {
#include <type_traits>

// Not pluck::detail: a program that uses only the C interface may have a `pluck` of its own.
namespace pluck_detail {

template <class Reference>
using CArray = typename std::remove_reference<Reference>::type;
template <class Reference>
using CElement = typename std::remove_all_extents<CArray<Reference>>::type;

template <class Element>
struct CDtype {
  static_assert(sizeof(Element) == 0, "pluck_needs_a_dtype_for_this_element_type");
};
#define PLUCK_DETAIL_ROW(type, dtype) \
  template <>                         \
  struct CDtype<const type> : std::integral_constant<pluck_dtype, dtype> {};
PLUCK_DETAIL_ELEMENTS(PLUCK_DETAIL_ROW)

template <class Reference, bool kWritten, size_t kSize>
constexpr size_t c_array_count() {
  using Element = CElement<Reference>;
  static_assert(std::is_array<CArray<Reference>>::value && !std::is_pointer<Element>::value,
                "pluck_needs_an_array_not_a_pointer");
  static_assert(!kWritten || !std::is_const<Element>::value, "pluck_cannot_write_a_const_array");
  static_assert(kSize == 0 || kSize == sizeof(Element), "pluck_needs_a_dtype_of_the_element_size");
  return sizeof(CArray<Reference>) / (sizeof(Element));
}

}  // namespace pluck_detail
}

#define PLUCK_DETAIL_DTYPE(array) \
  ::pluck_detail::CDtype<const ::pluck_detail::CElement<decltype(array)>>::value
#define PLUCK_DETAIL_COUNT(array, written, size) \
  (::pluck_detail::c_array_count<decltype(array), (written) != 0, (size)>())

#else

// clang-format off
// The compiler's error shows `message`.
#define PLUCK_DETAIL_REQUIRE(condition, message) \
  (void)sizeof(struct { unsigned message : (condition) ? 1 : -1; })

// The comma operator turns an array into a pointer, and leaves any other type as it is.
#define PLUCK_DETAIL_IS_ARRAY(type) \
  (!__builtin_types_compatible_p(type, __typeof__((void)0, *(type*)0)))

// Names the type with one dimension fewer than `from`, or `from` itself if it has none.
#define PLUCK_DETAIL_PEEL(from, to)                                                     \
  typedef __typeof__(*__builtin_choose_expr(PLUCK_DETAIL_IS_ARRAY(pluck_detail_##from), \
      *(pluck_detail_##from*)0, (pluck_detail_##from*)0)) pluck_detail_##to;

// Runs the statements with the types pluck_detail_array and pluck_detail_element.
#define PLUCK_DETAIL_WITH_TYPES(given, ...) __extension__({                         \
  typedef __typeof__(given) pluck_detail_array;                                     \
  PLUCK_DETAIL_PEEL(array, 1) PLUCK_DETAIL_PEEL(1, 2) PLUCK_DETAIL_PEEL(2, 3)       \
  PLUCK_DETAIL_PEEL(3, 4) PLUCK_DETAIL_PEEL(4, 5) PLUCK_DETAIL_PEEL(5, 6)           \
  PLUCK_DETAIL_PEEL(6, 7) PLUCK_DETAIL_PEEL(7, 8) PLUCK_DETAIL_PEEL(8, 9)           \
  PLUCK_DETAIL_PEEL(9, 10) PLUCK_DETAIL_PEEL(10, 11) PLUCK_DETAIL_PEEL(11, element) \
  __VA_ARGS__; })

#define PLUCK_DETAIL_IS_POINTER(type) \
  (__builtin_classify_type(*(type*)0) == __builtin_classify_type((void*)0))

#define PLUCK_DETAIL_COUNT(array, written, size) PLUCK_DETAIL_WITH_TYPES(array,            \
  PLUCK_DETAIL_REQUIRE(PLUCK_DETAIL_IS_ARRAY(pluck_detail_array) &&                        \
      !PLUCK_DETAIL_IS_POINTER(pluck_detail_element), pluck_needs_an_array_not_a_pointer); \
  PLUCK_DETAIL_REQUIRE(!(written) || !__builtin_types_compatible_p(pluck_detail_element*,  \
      const pluck_detail_element*), pluck_cannot_write_a_const_array);                     \
  PLUCK_DETAIL_REQUIRE((size) == 0 || (size) == sizeof(pluck_detail_element),              \
      pluck_needs_a_dtype_of_the_element_size);                                            \
  sizeof(pluck_detail_array) / (sizeof(pluck_detail_element)))

#define PLUCK_DETAIL_ROW(type, dtype) type: dtype,
#define PLUCK_DETAIL_DTYPE(array) PLUCK_DETAIL_WITH_TYPES(array,                            \
  enum { pluck_detail_dtype = _Generic(*(pluck_detail_element*)0,                           \
      PLUCK_DETAIL_ELEMENTS(PLUCK_DETAIL_ROW) default: -1) };                               \
  PLUCK_DETAIL_REQUIRE(pluck_detail_dtype >= 0, pluck_needs_a_dtype_for_this_element_type); \
  (pluck_dtype)pluck_detail_dtype)
// clang-format on

#endif
