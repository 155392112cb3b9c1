// SPDX-License-Identifier: Apache-2.0
// The part of the vector layer that NEON, SSE2 and AVX2 share: a mask is a vector whose lanes are
// all ones or all zeros.

template <class T>
struct Mask {
  typename Vec<std::make_signed_t<T>>::Raw raw;
};

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vload(const void* from) {
  Vec<T> v;
  __builtin_memcpy(&v.raw, from, sizeof v.raw);
  return v;
}

template <class T>
PLUCK_ALWAYS_INLINE void vstore(void* to, Vec<T> v) {
  __builtin_memcpy(to, &v.raw, sizeof v.raw);
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vmax(Vec<T> a, Vec<T> b) {
  const auto x = a.raw;
  const auto y = b.raw;
  return {x > y ? x : y};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vmin(Vec<T> a, Vec<T> b) {
  const auto x = a.raw;
  const auto y = b.raw;
  return {x < y ? x : y};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> vgreater(Vec<T> a, Vec<T> b) {
  return {reinterpret_cast<decltype(Mask<T>::raw)>(a.raw > b.raw)};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> vequal(Vec<T> a, Vec<T> b) {
  return {reinterpret_cast<decltype(Mask<T>::raw)>(a.raw == b.raw)};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> vdiffer(Vec<T> a, Vec<T> b) {
  return {~vequal(a, b).raw};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> operator|(Mask<T> a, Mask<T> b) {
  return {a.raw | b.raw};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> operator&(Mask<T> a, Mask<T> b) {
  return {a.raw & b.raw};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vselect(Mask<T> mask, Vec<T> yes, Vec<T> no) {
  return {mask.raw ? yes.raw : no.raw};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> select_greater(Vec<T> a, Vec<T> b, Vec<T> yes, Vec<T> no) {
  return vselect(vgreater(a, b), yes, no);
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> select_equal(Vec<T> a, Vec<T> b, Vec<T> yes, Vec<T> no) {
  return vselect(vequal(a, b), yes, no);
}
