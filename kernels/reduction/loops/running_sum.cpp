// SPDX-License-Identifier: Apache-2.0
// Every loop here reads a term, writes the sum so far, then adds the term. An inclusive sum is the
// same with the reads one element ahead. Floats are added in order, and only lines share a vector.
#include "kernels/reduction/loops/running_sum.h"

#include <type_traits>
#include <utility>

#include "kernels/common/element_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/common/tuning.h"
#include "platform/vector/float/float_runs_vfp.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/reduction/loops/running_sum_helium.h"
#endif

namespace pluck::detail {
namespace {

using SumLoop = void (*)(const LineBlock& block, SumRule rule);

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
  const std::ptrdiff_t turns = block.along.size - 1;
  const Loop across = block.across;
  const Byte* data = block.data;
  Byte* out = block.out[0];
  for (std::ptrdiff_t lines = across.size; lines != 0; --lines) {
    const Byte* from = std::exchange(data, advanced(data, across.step[0]));
    Byte* to = out;
    advance(out, across.step[1]);
    typename Terms::Sum sum = 0;
    if (!rule.exclusive) sum += Terms::read(std::exchange(from, advanced(from, term_step)), rule);
    const auto add_terms = [&](int count) PLUCK_INLINE_LAMBDA {
      PLUCK_UNROLL(8)
      for (int i = 0; i < count; ++i) {
        const auto term = Terms::read(from, rule);
        Terms::write(to, sum, rule);
        sum += term;
        from = advanced(from, term_step);
        to += sum_step;
        // Otherwise GCC steps both by separate instructions.
        if constexpr (kTermStep > 0) keep_in_register(from), keep_in_register(to);
      }
    };
    if constexpr (kTermStep != 0) {
      for (std::ptrdiff_t left = turns >> 3; left != 0; --left) {
        if constexpr (kHasFloatRuns && kTermStep > 0 &&
                      std::is_same_v<Terms, TypedTerms<float, float>>) {
          sum_eight_floats(from, to, sum);
        } else {
          add_terms(8);
        }
      }
      if ((turns & 4) != 0) add_terms(4);
      if ((turns & 2) != 0) add_terms(2);
      if ((turns & 1) != 0) add_terms(1);
    } else if (std::ptrdiff_t left = turns; left != 0) {
      do {
        add_terms(1);
      } while (--left != 0);
    }
    Terms::write(to, sum, rule);
  }
}

// The inclusive sums of packed rows, or of columns, of a few terms.
template <class Term, class Out, bool kAreRows, int kLength>
void sum_channels(const LineBlock& block, SumRule rule) {
  const Byte* from[kLength];
  Byte* to[kLength];
  PLUCK_UNROLL(4)
  for (int i = 0; i < kLength; ++i) {
    from[i] = block.data + i * block.along.step[0];
    to[i] = block.out[0] + i * block.along.step[1];
  }
  auto lines = static_cast<std::size_t>(block.across.size);
#if defined(PLUCK_USES_HELIUM)
  if constexpr (kAreRows && std::is_integral_v<Term> && !std::is_same_v<Term, bool>)
    sum_rows_in_lanes<Term, kLength>(from[0], to[0], lines);
#endif
  for (; lines != 0; --lines) {
    Out sum = 0;
    PLUCK_UNROLL(4)
    for (int i = 0; i < kLength; ++i) {
      const int own = kAreRows ? 0 : i;
      store(to[own], sum += TypedTerms<Term, Out>::read(from[own], rule));
      keep_in_register(from[own] += sizeof(Term));
      keep_in_register(to[own] += sizeof(Out));
    }
  }
}

template <class Term, class Out, bool kAreRows>
constexpr SumLoop kChannelLoops[] = {sum_channels<Term, Out, kAreRows, 2>,
                                     sum_channels<Term, Out, kAreRows, 3>,
                                     sum_channels<Term, Out, kAreRows, 4>};

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/reduction/loops/running_sum.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// Whether the sums can be in lanes. Helium and Armv7 NEON flush subnormal floats, Helium has no
// lanes of 64 bits, and no load widens to them.
template <class Term, class Out>
constexpr bool kHasSumLanes =
    PLUCK_HAS_VECTORS && !std::is_same_v<Term, bool> &&
    (std::is_integral_v<Out> && sizeof(Out) < 8
         ? sizeof(Term) == sizeof(Out) || sizeof(Out) == 4
         : sizeof(Term) == sizeof(Out) && (PLUCK_HAS_AVX2_PATH || kWideRegisters));

// For elements of these types. `Terms` is another kind than usual for halves.
template <class Term, class Out, class Terms = TypedTerms<Term, Out>>
SumLoop choose_typed([[maybe_unused]] SumRule rule, const LineBlock& block) {
  constexpr bool kIsTyped = std::is_same_v<Terms, TypedTerms<Term, Out>>;
  constexpr bool kHasLanes = !kPreferSize && kIsTyped && kHasSumLanes<Term, Out>;
  // Constant steps and lengths save an in-order core half of its instructions.
  constexpr bool kIsTuned =
      !kPreferSize && !kSuperscalar && sizeof(Out) == 4 && !std::is_same_v<Term, uint16_t>;
  constexpr std::ptrdiff_t kTerm = sizeof(Term), kSum = sizeof(Out);
  const auto has_steps = [](const Loop& loop, std::ptrdiff_t elements) {
    return loop.step[0] == elements * kTerm && loop.step[1] == elements * kSum;
  };
  [[maybe_unused]] const bool are_columns = has_steps(block.across, 1);
  if constexpr (kHasLanes) {
    if (are_columns) return PLUCK_FOR_ISA(rule.isa, sum_columns<Term, Out, Terms, true>);
  }
  if constexpr (kIsTuned) {
    const auto slot = static_cast<std::size_t>(block.along.size - 2);
    const bool are_short = slot <= 2 && !rule.exclusive;
    if (has_steps(block.along, 1)) {
      return are_short && has_steps(block.across, block.along.size)
                 ? kChannelLoops<Term, Out, true>[slot]
                 : sum_each_line<Terms, kTerm, kSum>;
    }
    if (!kHasLanes && are_short && are_columns) return kChannelLoops<Term, Out, false>[slot];
    if (kTerm == kSum && has_steps(block.along, -1)) return sum_each_line<Terms, -kTerm, -kSum>;
  }
  if constexpr (!kHasLanes && (kIsTuned || (kSuperscalar && !kPreferSize))) {
    if (are_columns) return baseline::sum_columns<Term, Out, Terms, false>;
  }
  return sum_each_line<Terms>;
}

template <Dtype kDtype>
constexpr auto kChooseForHalves = choose_typed<uint16_t, uint16_t, HalfTerms<kDtype>>;

// Of a term that is at least as wide as its sum, only the low bytes matter.
template <class Out>
SumLoop choose_for_integers(SumRule rule, const LineBlock& block) {
#define PLUCK_WIDEN(dtype, Term)                                                              \
  if constexpr (is_built(dtype) && (sizeof(Term) < sizeof(Out) || dtype == Dtype::boolean)) { \
    if (rule.terms == dtype) return choose_typed<Term, Out>(rule, block);                     \
  }
  PLUCK_WIDEN(Dtype::boolean, bool)
  PLUCK_WIDEN(Dtype::i8, std::int8_t)
  PLUCK_WIDEN(Dtype::u8, std::uint8_t)
  PLUCK_WIDEN(Dtype::i16, std::int16_t)
  PLUCK_WIDEN(Dtype::u16, std::uint16_t)
  PLUCK_WIDEN(Dtype::i32, std::int32_t)
  PLUCK_WIDEN(Dtype::u32, std::uint32_t)
#undef PLUCK_WIDEN
  return choose_typed<Out, Out>(rule, block);
}

SumLoop choose_sum_loop(const LineBlock& block, SumRule rule) {
  if constexpr (is_built(Dtype::f32)) {
    if (rule.terms == Dtype::f32) return choose_typed<float, float>(rule, block);
  }
  if constexpr (is_built(Dtype::f64)) {
    if (rule.terms == Dtype::f64) return choose_typed<double, double>(rule, block);
  }
  if constexpr (is_built(Dtype::f16)) {
    if (rule.terms == Dtype::f16) return kChooseForHalves<Dtype::f16>(rule, block);
  }
  if constexpr (is_built(Dtype::bf16)) {
    if (rule.terms == Dtype::bf16) return kChooseForHalves<Dtype::bf16>(rule, block);
  }
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(rule.sums));
  if constexpr (kHasWidth<4, kBuiltSums>) {
    if (width == 4) return choose_for_integers<std::uint32_t>(rule, block);
  }
  if constexpr (kPreferSize) return sum_each_line<AnyIntegerTerms>;
  SumLoop loop = nullptr;
  with_width<kBuiltSums & ~kIntegersOfWidth<4>>(
      width, [&](auto bits) { loop = choose_for_integers<decltype(bits)>(rule, block); });
  return loop;
}

}  // namespace

void sum_lines(const LineBlock& block, SumRule rule) { choose_sum_loop(block, rule)(block, rule); }

}  // namespace pluck::detail
