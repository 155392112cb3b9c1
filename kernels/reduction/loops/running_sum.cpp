// Every loop here reads a term, writes the sum so far, then adds the term. An inclusive sum is the
// same with the reads one element ahead. Floats are added in order, and only lines share a vector.
#include "kernels/reduction/loops/running_sum.h"

#include <type_traits>

#include "kernels/common/element_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/reduction/reduction_tuning.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/reduction/loops/running_sum.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

// Each kind of terms has the type of its `Sum`, and reads and writes one.
template <class Term, class Out>
struct TypedTerms {
  using Sum = std::conditional_t<sizeof(Out) < 4, std::uint32_t, Out>;

  static Sum read(const Byte* from, SumRule /*rule*/) {
    if constexpr (std::is_same_v<Term, bool>) {
      return *from != 0 ? 1 : 0;
    } else {
      return static_cast<Sum>(load<Term>(from));
    }
  }
  static void write(Byte* to, Sum sum, SumRule /*rule*/) { store(to, static_cast<Out>(sum)); }
};

template <Dtype kDtype>
struct HalfTerms {
  using Sum = float;

  static Sum read(const Byte* from, SumRule /*rule*/) {
    return HalfCodec<kDtype>::widen(load<std::uint16_t>(from));
  }
  static void write(Byte* to, Sum sum, SumRule /*rule*/) {
    store(to, HalfCodec<kDtype>::narrow(sum));
  }
};

// Integers of any two dtypes, in one copy of the loop.
struct AnyIntegerTerms {
  using Sum = std::conditional_t<kHasWidth<8, kBuiltSums>, std::uint64_t, std::uint32_t>;

  static Sum read(const Byte* from, SumRule rule) {
    if (rule.terms == Dtype::boolean) return *from != 0 ? 1 : 0;
    Sum term = 0;
    with_width(static_cast<std::ptrdiff_t>(dtype_size(rule.terms)), [&](auto bits) {
      using Bits = decltype(bits);
      term = is_signed_integer(rule.terms) ? static_cast<Sum>(load<std::make_signed_t<Bits>>(from))
                                           : static_cast<Sum>(load<Bits>(from));
    });
    return term;
  }
  static void write(Byte* to, Sum sum, SumRule rule) {
    with_width<kBuiltSums>(static_cast<std::ptrdiff_t>(dtype_size(rule.sums)),
                           [&](auto bits) { store(to, static_cast<decltype(bits)>(sum)); });
  }
};

// Steps other than 0 are those of the terms and of the sums.
template <class Terms, std::ptrdiff_t kTermStep = 0, std::ptrdiff_t kSumStep = 0>
void sum_each_line(const LineBlock& block, SumRule rule) {
  const std::ptrdiff_t term_step = kTermStep != 0 ? kTermStep : block.along.step[0];
  const std::ptrdiff_t sum_step = kSumStep != 0 ? kSumStep : block.along.step[1];
  PLUCK_ASSERT(term_step == block.along.step[0] && sum_step == block.along.step[1]);
  const std::ptrdiff_t lead = rule.exclusive ? 0 : term_step;
  const std::ptrdiff_t length = block.along.size;
  const Loop across = block.across;
  const Byte* const data = block.data;
  Byte* const out = block.out[0];
  for (std::ptrdiff_t line = 0; line < across.size; ++line) {
    const Byte* from = data + line * across.step[0];
    Byte* to = out + line * across.step[1];
    typename Terms::Sum sum = 0;
    if (!rule.exclusive) sum += Terms::read(from, rule);
    for (std::ptrdiff_t left = length - 1; left != 0; --left) {
      const auto term = Terms::read(from + lead, rule);
      Terms::write(to, sum, rule);
      sum += term;
      from += term_step;
      to += sum_step;
    }
    Terms::write(to, sum, rule);
  }
}

// For lines that lie side by side, where one at a time would use little of each cache line.
template <class Terms>
void sum_side_by_side(const LineBlock& block, SumRule rule) {
  const Loop along = block.along;
  const Loop across = block.across;
  typename Terms::Sum sums[tuning::kCumsumTileLines];
  for (std::ptrdiff_t first = 0; first < across.size; first += tuning::kCumsumTileLines) {
    const std::ptrdiff_t count = lesser(across.size - first, tuning::kCumsumTileLines);
    for (std::ptrdiff_t i = 0; i < count; ++i) sums[i] = 0;
    for (std::ptrdiff_t turn = 0; turn < along.size; ++turn) {
      const Byte* const from = block.data + first * across.step[0] + turn * along.step[0];
      Byte* const to = block.out[0] + first * across.step[1] + turn * along.step[1];
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        const auto before = sums[i];
        sums[i] = before + Terms::read(from + i * across.step[0], rule);
        Terms::write(to + i * across.step[1], rule.exclusive ? before : sums[i], rule);
      }
    }
  }
}

template <class Terms>
SumLoop choose_by_layout(const LineBlock& block) {
  if constexpr (kSuperscalar && !kPreferSize) {
    if (block.across.size >= tuning::kFewestCumsumTileLines &&
        absolute(block.across.step[1]) < absolute(block.along.step[1])) {
      return sum_side_by_side<Terms>;
    }
  }
  return sum_each_line<Terms>;
}

// Constant steps save an in-order core two of seven instructions a term.
template <class Term, class Out>
SumLoop choose_typed(const LineBlock& block) {
  if constexpr (!kSuperscalar && !kPreferSize && sizeof(Out) == 4) {
    if (block.along.step[0] == sizeof(Term) && block.along.step[1] == sizeof(Out)) {
      return sum_each_line<TypedTerms<Term, Out>, sizeof(Term), sizeof(Out)>;
    }
  }
  return choose_by_layout<TypedTerms<Term, Out>>(block);
}

// For terms that are read as the type of their sums.
template <class T>
SumLoop choose_alike([[maybe_unused]] Isa isa, const LineBlock& block) {
#if PLUCK_HAS_VECTORS
  // Helium and Armv7 NEON flush subnormal floats, and Helium has no lanes of 64 bits.
  constexpr bool kIsExact =
      PLUCK_HAS_AVX2_PATH || kWideRegisters || (std::is_integral_v<T> && sizeof(T) < 8);
  if constexpr (kIsExact && !kPreferSize) {
    if (block.across.step[0] == sizeof(T) && block.across.step[1] == sizeof(T)) {
      return PLUCK_FOR_ISA(isa, sum_columns<T, sum_each_line<TypedTerms<T, T>>>);
    }
  }
#endif
  return choose_typed<T, T>(block);
}

// Of a term that is at least as wide as its sum, only the low bytes matter.
template <class Out>
SumLoop choose_for_integers(Isa isa, const LineBlock& block, Dtype terms) {
#define PLUCK_WIDEN(dtype, Term)                                                              \
  if constexpr (is_built(dtype) && (sizeof(Term) < sizeof(Out) || dtype == Dtype::boolean)) { \
    if (terms == dtype) return choose_typed<Term, Out>(block);                                \
  }
  PLUCK_WIDEN(Dtype::boolean, bool)
  PLUCK_WIDEN(Dtype::i8, std::int8_t)
  PLUCK_WIDEN(Dtype::u8, std::uint8_t)
  PLUCK_WIDEN(Dtype::i16, std::int16_t)
  PLUCK_WIDEN(Dtype::u16, std::uint16_t)
  PLUCK_WIDEN(Dtype::i32, std::int32_t)
  PLUCK_WIDEN(Dtype::u32, std::uint32_t)
#undef PLUCK_WIDEN
  return choose_alike<Out>(isa, block);
}

}  // namespace

SumLoop choose_sum_loop(Isa isa, const LineBlock& block, SumRule rule) {
  if constexpr (is_built(Dtype::f32)) {
    if (rule.terms == Dtype::f32) return choose_alike<float>(isa, block);
  }
  if constexpr (is_built(Dtype::f64)) {
    if (rule.terms == Dtype::f64) return choose_alike<double>(isa, block);
  }
  if constexpr (is_built(Dtype::f16)) {
    if (rule.terms == Dtype::f16) return choose_by_layout<HalfTerms<Dtype::f16>>(block);
  }
  if constexpr (is_built(Dtype::bf16)) {
    if (rule.terms == Dtype::bf16) return choose_by_layout<HalfTerms<Dtype::bf16>>(block);
  }
  if constexpr (kPreferSize) return sum_each_line<AnyIntegerTerms>;
  SumLoop loop = nullptr;
  with_width<kBuiltSums>(static_cast<std::ptrdiff_t>(dtype_size(rule.sums)), [&](auto bits) {
    loop = choose_for_integers<decltype(bits)>(isa, block, rule.terms);
  });
  return loop;
}

}  // namespace pluck::detail
