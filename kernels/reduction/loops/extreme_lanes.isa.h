// SPDX-License-Identifier: Apache-2.0
// The steps of the vector searches that an instruction set may do better. Its own file derives
// `Lanes` from these.

template <class T>
inline constexpr T kLeastKey = std::numeric_limits<T>::min();

// `a > b ? yes : no`. Unlike `vselect`, GCC keeps this predicate out of the general registers.
template <class T, class Choice>
Vec<Choice> select_if_greater(Vec<T> a, Vec<T> b, Vec<Choice> yes, Vec<Choice> no) {
  return {a.raw > b.raw ? yes.raw : no.raw};
}

// In the lanes where `key` beats `best`, it takes its place, and `tag` that of `tags`.
template <class Keys, class V>
void keep_leaders(const Keys& /*keys*/, V& best, V& tags, V key, V tag) {
  tags = select_if_greater(key, best, tag, tags);
  best = vmax(best, key);
}

// Only Helium with floats has them.
struct FpuKeys;

struct PortableLanes {
  static constexpr bool kCompares64Bits = true;
  // Whether there is a `GatheredLines`: a loader like `AdjacentLines`, for lines that are not.
  static constexpr bool kGathers = false;

  template <class T>
  static Vec<T> plus(Vec<T> v, T addend) {
    return v + splat(addend);
  }

  // The magnitude of a float with its sign, times a `direction` of 1 or -1, plus `shift`.
  template <class T>
  static Vec<T> signed_magnitude(Vec<T> bits, Vec<T> direction, T shift) {
    const Vec<T> sign = splat(kLeastKey<T>);
    bits = bits ^ (direction & sign);
    if constexpr (sizeof(T) == 8) {
      return vselect(vgreater(splat<T>(0), bits), sign - bits, bits) + splat(shift);
    } else {
      return (vabs(bits) ^ (bits & sign)) + splat(shift);
    }
  }

  template <class T>
  static T greatest(Vec<T> v) {
    if constexpr (sizeof(T) == 8) {
      T best = v.raw[0];
      PLUCK_UNROLL(4)
      for (int lane = 1; lane < kLanes<T>; ++lane) best = greater<T>(best, v.raw[lane]);
      return best;
    } else {
      return reduce_max(v);
    }
  }

  template <class Unsigned>
  static void widen_four(std::ptrdiff_t* out, const Unsigned* from) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4; ++i) store(out + i, static_cast<std::ptrdiff_t>(from[i]));
  }
};
