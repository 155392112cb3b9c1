// SPDX-License-Identifier: Apache-2.0
// One lane or a vector of them, so that a loop is written once for both. `read` widens elements to
// lanes of type T, and `write` takes lanes whose values fit the element.

template <class T>
struct OneLane {
  template <class U>
  using Of = Scalar<U>;
  static constexpr std::ptrdiff_t kCount = 1;

  static PLUCK_ALWAYS_INLINE Scalar<T> all(T value) { return value; }
  template <class Element>
  static PLUCK_ALWAYS_INLINE Scalar<T> read(std::uintptr_t from) {
    return load_at<Element>(from);
  }
  template <class Element>
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Scalar<T> v) {
    store_at(to, static_cast<Element>(v.raw));
  }
};

#if PLUCK_HAS_VECTORS
template <class T>
struct VectorLanes {
  template <class U>
  using Of = Vec<U>;
  static constexpr std::ptrdiff_t kCount = kLanes<T>;

  static PLUCK_ALWAYS_INLINE Vec<T> all(T value) { return splat(value); }
  template <class Element>
  static PLUCK_ALWAYS_INLINE Vec<T> read(std::uintptr_t from) {
    if constexpr (sizeof(Element) == sizeof(T)) {
      return vload<T>(pointer_to(from));
    } else {
      return vload_widened<T, Element>(pointer_to(from));
    }
  }
  template <class Element>
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Vec<T> v) {
    if constexpr (sizeof(Element) == sizeof(T)) {
      vstore(pointer_to(to), v);
    } else if constexpr (kSuperscalar) {
      // Narrowing on x86 always saturates.
      vstore_saturated<Element>(pointer_to(to), v);
    } else {
      vstore_narrowed<Element>(pointer_to(to), v);
    }
  }
};

using FloatLanes = std::conditional_t<kHasFloatVectors, VectorLanes<float>, OneLane<float>>;
#endif
