// SPDX-License-Identifier: Apache-2.0
// How terms combine. `V` is a `Scalar`, a `Vec` or the bytes of a word, and `across` takes a `Vec`.

template <class TermType, class ResultType>
struct FoldRule {
  using Term = TermType;
  using Result = ResultType;
  static constexpr std::ptrdiff_t kTermBytes = sizeof(Term);
  static constexpr std::ptrdiff_t kResultBytes = sizeof(Result);
  static constexpr bool kRounds = std::is_floating_point_v<Result>;
  // Whether the error depends on how many steps lie between a term and the result.
  static constexpr bool kIsFloatSum = false;
  // Whether a term may be taken twice, and no row is shorter than a vector.
  static constexpr bool kNeedsNoMask = false;

  template <class V>
  PLUCK_ALWAYS_INLINE static V finish(V v, float /*scale*/) {
    return v;
  }
};

template <class Term, class Result>
struct Sum : FoldRule<Term, Result> {
  // The rule that combines results.
  using Merging = Sum<Result, Result>;
  static constexpr Result kIdentity = 0;
  static constexpr bool kIsFloatSum = std::is_floating_point_v<Result>;

  template <class V>
  PLUCK_ALWAYS_INLINE static V combine(V a, V b) {
    return a + b;
  }
  template <class V>
  PLUCK_ALWAYS_INLINE static Result across(V v) {
    return reduce_sum(v);
  }
};

template <class Term>
struct Mean : Sum<Term, float> {
  template <class V>
  PLUCK_ALWAYS_INLINE static V finish(V v, float scale) {
    return v * scale;
  }
};

template <class Term, class Result>
struct Product : FoldRule<Term, Result> {
  using Merging = Product<Result, Result>;
  static constexpr Result kIdentity = 1;

  template <class V>
  PLUCK_ALWAYS_INLINE static V combine(V a, V b) {
    return a * b;
  }
  template <class V>
  PLUCK_ALWAYS_INLINE static Result across(V v) {
    Scalar<Result> product = v.raw[0];
    PLUCK_UNROLL(8)
    for (std::size_t lane = 1; lane < sizeof v / sizeof(Result); ++lane) {
      product = product * v.raw[lane];
    }
    return product.raw;
  }
};

template <class T, bool kGreatest>
struct Extreme : FoldRule<T, T> {
  static constexpr T kIdentity =
      kGreatest ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
  static constexpr bool kNeedsNoMask = true;

  template <class V>
  PLUCK_ALWAYS_INLINE static V combine(V a, V b) {
    return kGreatest ? vmax(a, b) : vmin(a, b);
  }
  template <class V>
  PLUCK_ALWAYS_INLINE static T across(V v) {
    return kGreatest ? reduce_max(v) : static_cast<T>(~reduce_max(v ^ static_cast<T>(-1)));
  }
};

// What `any` and `all` share: a byte stands for whether it is zero.
template <class Derived, uint8_t kOfNoTerms>
struct MaskRule : FoldRule<uint8_t, uint8_t> {
  using Merging = Derived;
  static constexpr uint8_t kIdentity = kOfNoTerms;

  template <class V>
  PLUCK_ALWAYS_INLINE static V finish(V v, float /*scale*/) {
    return vmin(v, splat_like(v, 1));
  }
  PLUCK_ALWAYS_INLINE static Scalar<int32_t> finish(Scalar<int32_t> v, float /*scale*/) {
    return (v + 255) >> 8;
  }
};

struct Any : MaskRule<Any, 0> {
  template <class V>
  PLUCK_ALWAYS_INLINE static V combine(V a, V b) {
    return a | b;
  }
  template <class V>
  PLUCK_ALWAYS_INLINE static uint8_t across(V v) {
    return any(vdiffer(v, splat_like(v, 0))) ? 1 : 0;
  }
};

struct All : MaskRule<All, 1> {
  template <class V>
  PLUCK_ALWAYS_INLINE static V combine(V a, V b) {
    return vmin(a, b);
  }
  // Two instructions where a core can saturate, against three for the lesser.
  PLUCK_ALWAYS_INLINE static Scalar<int32_t> combine(Scalar<int32_t> a, Scalar<int32_t> b) {
    return kSuperscalar ? vmin(a, b).raw : clamp_to<uint8_t>(a.raw * b.raw);
  }
  template <class V>
  PLUCK_ALWAYS_INLINE static uint8_t across(V v) {
    return any(vequal(v, splat_like(v, 0))) ? 0 : 1;
  }
};

// Sums of bytes have narrower lanes than their results, and instructions of their own.
template <class Rule>
inline constexpr bool kIsByteSum = Rule::kTermBytes == 1 && Rule::kResultBytes == 4;
