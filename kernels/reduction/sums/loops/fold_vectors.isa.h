// SPDX-License-Identifier: Apache-2.0
// The lanes of fold_walks.isa.h as vectors.

#include "kernels/elementwise/loops/half_vectors.isa.h"

template <class Rule>
inline constexpr bool kHasVectors = Rule::kRounds ? kHasFloatVectors : Rule::kResultBytes <= 4;
template <class Rule>
inline constexpr bool kHasWords = false;

// The lanes of a row's last vector that the whole vectors from its start do not reach.
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> fresh_lanes(std::ptrdiff_t length) {
  const auto shared = static_cast<T>(-length & (kLanes<T> - 1));
  return select_greater(splat(shared), iota<T>(), splat<T>(0), splat(static_cast<T>(-1)));
}

template <class RuleType, class Lane = typename RuleType::Result>
class VectorLanes {
 public:
  using Rule = RuleType;
  using Term = typename Rule::Term;
  using Result = typename Rule::Result;
  using V = Vec<Lane>;
  static constexpr std::ptrdiff_t kCount = kLanes<Lane>;
  static constexpr bool kAccumulates = false;

  PLUCK_ALWAYS_INLINE static V read(const Byte* at) {
    if constexpr (std::is_same_v<Term, BoolTerm>) {
      return vmin(vload_widened<Lane, uint8_t>(at), splat<Lane>(1));
    } else if constexpr (std::is_enum_v<Term>) {
      return vcast<float>(widen_lanes<kHalfDtypeOf<Term>>(vload_widened<int32_t, uint16_t>(at)));
    } else if constexpr (sizeof(Term) < sizeof(Lane)) {
      return vload_widened<Lane, Term>(at);
    } else {
      return vload<Lane>(at);
    }
  }
  PLUCK_ALWAYS_INLINE static V absorb(V v, const Byte* at) { return Rule::combine(v, read(at)); }

  PLUCK_ALWAYS_INLINE static void write(Byte* results, V v, float scale) {
    if constexpr (sizeof(Lane) == sizeof(Result)) {
      vstore(results, Rule::finish(v, scale));
    } else {
      Lane lanes[sizeof v / sizeof(Lane)];
      vstore(lanes, v);
      vstore(results, vload_widened<Result, Lane>(lanes));
      vstore(results + kVectorBytes, vload_widened<Result, Lane>(lanes + kCount / 2));
    }
  }

  explicit VectorLanes(std::ptrdiff_t length)
      : fresh_(fresh_lanes<Bits>(length)),
        padding_(vcast<Bits>(splat<Lane>(Rule::kIdentity)) & (fresh_ ^ -1)) {}
  PLUCK_ALWAYS_INLINE V start(const Byte* at) const {
    if constexpr (Rule::kNeedsNoMask) return read(at);
    const Vec<Bits> own = vcast<Bits>(read(at)) & fresh_;
    return vcast<Lane>(bit_cast<Bits>(Rule::kIdentity) == 0 ? own : own | padding_);
  }
  PLUCK_ALWAYS_INLINE static Result across(V v) { return Rule::across(v); }

 private:
  using Bits = IntegerLike<int, sizeof(Lane)>;

  Vec<Bits> fresh_;
  Vec<Bits> padding_;
};

// Rows of bytes, whose sums each instruction set has a way to widen: its `ByteAdder`.
template <class RuleType>
class ByteRowLanes {
 public:
  using Rule = RuleType;
  using V = typename ByteAdder::Sums;
  static constexpr std::ptrdiff_t kCount = kVectorBytes;
  static constexpr bool kAccumulates = true;

  explicit ByteRowLanes(std::ptrdiff_t length)
      : fresh_(fresh_lanes<Lane>(length)), lift_(kLifts ? static_cast<uint32_t>(length) << 7 : 0) {}
  PLUCK_ALWAYS_INLINE V start(const Byte* at) const {
    return ByteAdder::add(V{}, bytes(at) & fresh_);
  }
  PLUCK_ALWAYS_INLINE static V absorb(V v, const Byte* at) { return ByteAdder::add(v, bytes(at)); }
  PLUCK_ALWAYS_INLINE int32_t across(V v) const {
    return static_cast<int32_t>(ByteAdder::total(v) - lift_);
  }

 private:
  static constexpr bool kIsSigned = std::is_signed_v<typename Rule::Term>;
  // Whether each term is raised by 128, to be unsigned.
  static constexpr bool kLifts = kIsSigned && !ByteAdder::kTakesSigned;
  using Lane = std::conditional_t<kIsSigned && !kLifts, int8_t, uint8_t>;

  PLUCK_ALWAYS_INLINE static Vec<Lane> bytes(const Byte* at) {
    const Vec<Lane> v = vload<Lane>(at);
    if constexpr (std::is_same_v<typename Rule::Term, BoolTerm>) return vmin(v, splat<Lane>(1));
    if constexpr (kLifts) return v ^ 0x80;
    return v;
  }

  Vec<Lane> fresh_;
  uint32_t lift_;
};

template <class Rule>
using RowLanes = std::conditional_t<kIsByteSum<Rule>, ByteRowLanes<Rule>, VectorLanes<Rule>>;

template <class Rule>
using ColumnLanes =
    VectorLanes<Rule, std::conditional_t<kIsByteSum<Rule>, IntegerLike<typename Rule::Term, 2>,
                                         typename Rule::Result>>;

// Rows of `kLength` without gaps, split into a vector for each position. Returns how many it did.
template <class Rule, std::size_t kLength>
PLUCK_NOINLINE std::ptrdiff_t fold_interleaved(const FoldLines& lines) {
  using L = VectorLanes<Rule>;
  using Bits = UnsignedOf<Rule::kTermBytes>;
  const std::ptrdiff_t count = lines.count & -kLanes<Bits>;
  const float scale = lines.scale;
  Byte* results = lines.results;
  const Byte* const end = lines.data + count * lines.line_step;
  for (const Byte* at = lines.data; at != end; at += kLength * kVectorBytes) {
    const Channels<Bits, kLength> terms = vload_interleaved<Bits, kLength>(at);
    if constexpr (Rule::kTermBytes == Rule::kResultBytes) {
      auto total = vcast<typename Rule::Result>(terms.of[0]);
      PLUCK_UNROLL(4)
      for (std::size_t i = 1; i < kLength; ++i) {
        total = Rule::combine(total, vcast<typename Rule::Result>(terms.of[i]));
      }
      L::write(results, total, scale);
      results += kVectorBytes;
    } else {
      // Only a load widens.
      alignas(Bits) Byte planes[kLength * kVectorBytes];
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < kLength; ++i) vstore(planes + i * kVectorBytes, terms.of[i]);
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t i = 0; i < kVectorBytes; i += kGroupBytes<L>, results += kVectorBytes) {
        L::write(results, read_tree<L, kLength>(planes + i, kVectorBytes), scale);
      }
    }
  }
  return count;
}
