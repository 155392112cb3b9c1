// SPDX-License-Identifier: Apache-2.0
// The lanes of fold_walks.isa.h as the bytes of a word, with Arm's DSP instructions, on a
// core that takes unaligned words.

template <class Rule>
inline constexpr bool kHasVectors = false;
template <class Rule>
inline constexpr bool kHasWords = Rule::kTermBytes <= 2 && !std::is_enum_v<typename Rule::Term>;

PLUCK_ALWAYS_INLINE Word word_at(const Byte* at) {
  Word word = 0;
  __builtin_memcpy(&word, at, sizeof word);
  return word;
}

// What the rules need of the vector layer.
template <class T>
struct FourBytes {
  Word raw;

  friend FourBytes operator|(FourBytes a, FourBytes b) { return {a.raw | b.raw}; }
  friend FourBytes vmax(FourBytes a, FourBytes b) { return {word_max<T>(a.raw, b.raw)}; }
  friend FourBytes vmin(FourBytes a, FourBytes b) { return {word_min<T>(a.raw, b.raw)}; }
  friend FourBytes splat_like(FourBytes /*other*/, Byte value) { return {repeat<Byte>(value)}; }
};

// For rules whose results are bytes, all of which may take a term twice.
template <class RuleType>
struct WordLanes {
  using Rule = RuleType;
  using V = FourBytes<typename Rule::Term>;
  static constexpr std::ptrdiff_t kCount = kWordBytes;
  static constexpr bool kAccumulates = false;

  PLUCK_ALWAYS_INLINE static V read(const Byte* at) { return {word_at(at)}; }
  PLUCK_ALWAYS_INLINE static V absorb(V v, const Byte* at) { return Rule::combine(v, read(at)); }
  PLUCK_ALWAYS_INLINE static void write(Byte* results, V v, float scale) {
    const Word word = Rule::finish(v, scale).raw;
    __builtin_memcpy(results, &word, sizeof word);
  }

  explicit WordLanes(std::ptrdiff_t /*length*/) {}
  PLUCK_ALWAYS_INLINE static V start(const Byte* at) { return read(at); }
  PLUCK_ALWAYS_INLINE static int32_t across(V v) {
    v = Rule::combine(v, V{v.raw >> 16});
    return static_cast<Byte>(Rule::combine(v, V{v.raw >> 8}).raw);
  }
};

// Sums along a row. A signed term is raised by 128.
template <class RuleType>
class RowSumLanes {
 public:
  using Rule = RuleType;
  using V = Word;
  static constexpr std::ptrdiff_t kCount = kWordBytes;
  static constexpr bool kAccumulates = true;

  explicit RowSumLanes(std::ptrdiff_t length)
      : shared_bits_(8 * (-length & 3)), first_sum_(0 - kLift * static_cast<Word>(length)) {}
  PLUCK_ALWAYS_INLINE V start(const Byte* at) const {
    return add(first_sum_, terms(at) >> shared_bits_);
  }
  PLUCK_ALWAYS_INLINE static V absorb(V sum, const Byte* at) { return add(sum, terms(at)); }
  PLUCK_ALWAYS_INLINE static int32_t across(V sum) { return static_cast<int32_t>(sum); }

 private:
  static constexpr Word kLift = std::is_signed_v<typename Rule::Term> ? 0x80 : 0;

  PLUCK_ALWAYS_INLINE static Word terms(const Byte* at) {
    return word_at(at) ^ repeat<Byte>(kLift);
  }
  PLUCK_ALWAYS_INLINE static V add(V sum, Word bytes) {
    __asm__("usada8 %0, %1, %2, %3" : "=r"(sum) : "r"(bytes), "r"(0), "r"(sum));
    return sum;
  }

  std::ptrdiff_t shared_bits_;
  Word first_sum_;
};

// Sums down four columns, in 16 bits.
template <class RuleType>
struct ColumnSumLanes {
  using Rule = RuleType;
  using Half = IntegerLike<typename Rule::Term, 2>;
  struct V {
    Word even;
    Word odd;
  };
  static constexpr std::ptrdiff_t kCount = kWordBytes;

  PLUCK_ALWAYS_INLINE static V read(const Byte* at) { return absorb({0, 0}, at); }
  PLUCK_ALWAYS_INLINE static V absorb(V v, const Byte* at) {
#define PLUCK_ADD_BYTES(add)                              \
  __asm__(add " %0, %0, %2\n\t" add " %1, %1, %2, ror #8" \
          : "+&r"(v.even), "+r"(v.odd)                    \
          : "r"(word_at(at)))
    if constexpr (std::is_signed_v<Half>) PLUCK_ADD_BYTES("sxtab16");
    if constexpr (!std::is_signed_v<Half>) PLUCK_ADD_BYTES("uxtab16");
#undef PLUCK_ADD_BYTES
    return v;
  }
  PLUCK_ALWAYS_INLINE static void write(Byte* results, V v, float /*scale*/) {
    store<int32_t>(results, static_cast<Half>(v.even));
    store<int32_t>(results + 4, static_cast<Half>(v.odd));
    store<int32_t>(results + 8, static_cast<Half>(v.even >> 16));
    store<int32_t>(results + 12, static_cast<Half>(v.odd >> 16));
  }
};

// Sums of i16, along a row or down two columns.
template <class RuleType>
class PairSumLanes {
 public:
  using Rule = RuleType;
  struct V {
    Scalar<int32_t> low;
    Scalar<int32_t> high;
  };
  static constexpr std::ptrdiff_t kCount = 2;
  static constexpr bool kAccumulates = true;

  PLUCK_ALWAYS_INLINE static V read(const Byte* at) { return absorb({0, 0}, at); }
  PLUCK_ALWAYS_INLINE static V absorb(V v, const Byte* at) {
    auto pair = static_cast<int32_t>(word_at(at));
    // Otherwise GCC loads each half by itself.
    keep_in_register(pair);
    return {v.low + static_cast<int16_t>(pair), v.high + (pair >> 16)};
  }
  PLUCK_ALWAYS_INLINE static void write(Byte* results, V v, float /*scale*/) {
    store(results, v.low.raw);
    store(results + 4, v.high.raw);
  }

  explicit PairSumLanes(std::ptrdiff_t length) : low_mask_(length % 2 == 0 ? -1 : 0) {}
  PLUCK_ALWAYS_INLINE V start(const Byte* at) const {
    const V last = read(at);
    return {last.low & low_mask_, last.high};
  }
  PLUCK_ALWAYS_INLINE static int32_t across(V v) { return (v.low + v.high).raw; }

 private:
  int32_t low_mask_;
};

template <class Rule, template <class> class ByteSumLanes>
using LanesOrSums = std::conditional_t<
    kIsByteSum<Rule>, ByteSumLanes<Rule>,
    std::conditional_t<Rule::kTermBytes == 2, PairSumLanes<Rule>, WordLanes<Rule>>>;
template <class Rule>
using RowLanes = LanesOrSums<Rule, RowSumLanes>;
template <class Rule>
using ColumnLanes = LanesOrSums<Rule, ColumnSumLanes>;

// Rows of 2 bytes without gaps, two to a word. Returns how many it did.
template <class Rule>
std::ptrdiff_t fold_byte_pairs(const FoldLines& lines) {
  using V = typename WordLanes<Rule>::V;
  const std::ptrdiff_t count = lines.count & -2;
  const Byte* at = lines.data;
  Byte* const end = lines.results + count;
  for (Byte* result = lines.results; result != end; result += 2, at += kWordBytes) {
    const Word terms = word_at(at);
    const Word both = Rule::finish(Rule::combine(V{terms}, V{terms >> 8}), 1).raw;
    result[0] = static_cast<Byte>(both);
    result[1] = static_cast<Byte>(both >> 16);
  }
  return count;
}

// `all` of rows of 3 or 4 bytes without gaps. A word runs on into the next row, so this does all
// but the last, and returns their number.
[[maybe_unused]] std::ptrdiff_t find_rows_without_zeros(const FoldLines& lines) {
  const std::ptrdiff_t length = lines.length;
  const Word ones = repeat<Byte>(1) >> 8 * (kWordBytes - length);
  const Byte* at = lines.data;
  Byte* const last = lines.results + lines.count - 1;
  for (Byte* result = lines.results; result != last; at += length) {
    *result++ = word_excess<Byte>(ones, word_at(at)) == 0 ? 1 : 0;
  }
  return lines.count - 1;
}
