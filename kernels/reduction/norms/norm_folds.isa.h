// SPDX-License-Identifier: Apache-2.0
// Folds: what a norm learns in one pass over a line. `add` takes in an element, and `merge` joins
// two partial results.

// Most folds use only the first.
template <class V>
struct Sums {
  V first;
  V second;
};

template <class V>
struct LineScaling {
  V center;
  V scale;
};

template <class V>
PLUCK_ALWAYS_INLINE V filled(float value) {
  if constexpr (std::is_same_v<V, Scalar<float>>) {
    return value;
  } else {
    return {value - typename V::Raw{}};
  }
}

struct AddingFold {
  static constexpr bool kAdds = true;
  static constexpr bool kHasSecond = false;
  static constexpr float kStart = 0;

  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> merge(Sums<V> a, Sums<V> b) {
    return {a.first + b.first, a.second + b.second};
  }
};

struct Squares : AddingFold {
  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> add(Sums<V> sums, V x, V /*center*/) {
    return {vfma(x, x, sums.first), sums.second};
  }
};

// What the norms that only multiply have in common. See norm_loops.h.
struct ScalesBySquares {
  using Centering = void;
  using Spread = Squares;
  static constexpr bool kTakesBiases = false;

  template <class V>
  static PLUCK_ALWAYS_INLINE V apply(V x, LineScaling<V> scaling) {
    return x * scaling.scale;
  }
};

struct Peak {
  static constexpr bool kAdds = false;
  static constexpr bool kHasSecond = false;
  static constexpr float kStart = -std::numeric_limits<float>::infinity();

  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> add(Sums<V> sums, V x, V /*center*/) {
    return {larger(sums.first, x), sums.second};
  }
  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> merge(Sums<V> a, Sums<V> b) {
    return add(a, b.first, b.first);
  }
};

// A sum that keeps what its additions round away.
template <class V>
struct CompensatedSum {
  PLUCK_ALWAYS_INLINE void add(V term) {
    const V before = total;
    total = vopaque(total + term);
    lost = lost + vopaque(term - vopaque(total - before));
  }

  // Unlike Kahan's, it can reach infinity: what is lost is then a NaN, and is left out.
  PLUCK_ALWAYS_INLINE V value() const {
    const auto bits = vcast<int32_t>(lost);
    return total + vcast<float>(select_greater(splat_like(bits, kInfinityBits), bits & INT32_MAX,
                                               bits, splat_like(bits, 0)));
  }

  V total;
  V lost;
};
