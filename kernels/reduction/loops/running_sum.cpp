// Every loop here reads a term, writes the sum so far, then adds the term. An inclusive sum is the
// same with the reads one element ahead. Floats are added in order, and only lines share a vector.
#include "kernels/reduction/loops/running_sum.h"

#include <type_traits>

#include "kernels/common/element_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "platform/target.h"

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
#define PLUCK_ISA_SOURCE "kernels/reduction/loops/running_sum.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

// Each kind of terms has the type of its `Sum`, and reads and writes one.
template <class Term, class Out>
struct PlainTerms {
  using Sum = std::conditional_t<sizeof(Out) < 4, std::uint32_t, Out>;

  static PLUCK_ALWAYS_INLINE Sum read(const Byte* from) {
    if constexpr (std::is_same_v<Term, bool>) {
      return *from != 0 ? 1 : 0;
    } else {
      return static_cast<Sum>(load<Term>(from));
    }
  }
  static PLUCK_ALWAYS_INLINE void write(Byte* to, Sum sum) { store(to, static_cast<Out>(sum)); }
};

template <Dtype kDtype>
struct HalfTerms {
  using Sum = float;

  static PLUCK_FAST_INLINE Sum read(const Byte* from) {
    return HalfCodec<kDtype>::widen(load<std::uint16_t>(from));
  }
  static PLUCK_FAST_INLINE void write(Byte* to, Sum sum) {
    store(to, HalfCodec<kDtype>::narrow(sum));
  }
};

// Integers of any two dtypes, in one copy of the loop.
struct AnyIntegerTerms {
  using Sum = std::conditional_t<kHasWidth<8, kBuiltSums>, std::uint64_t, std::uint32_t>;
  Dtype dtype;
  std::ptrdiff_t out_width;

  Sum read(const Byte* from) const {
    if (dtype == Dtype::boolean) return *from != 0 ? 1 : 0;
    Sum term = 0;
    with_width(static_cast<std::ptrdiff_t>(dtype_size(dtype)), [&](auto bits) {
      using Bits = decltype(bits);
      term = is_signed_integer(dtype) ? static_cast<Sum>(load<std::make_signed_t<Bits>>(from))
                                      : static_cast<Sum>(load<Bits>(from));
    });
    return term;
  }
  void write(Byte* to, Sum sum) const {
    with_width<kBuiltSums>(out_width,
                           [&](auto bits) { store(to, static_cast<decltype(bits)>(sum)); });
  }
};

// A `kStep` other than 0 is the step of both the terms and the sums.
template <class Terms, std::ptrdiff_t kStep = 0>
PLUCK_NOINLINE void sum_each_line(const SumLines& lines, const Terms terms) {
  const std::ptrdiff_t data_step = kStep != 0 ? kStep : lines.data_step;
  const std::ptrdiff_t out_step = kStep != 0 ? kStep : lines.out_step;
  const std::ptrdiff_t lead = lines.exclusive ? 0 : data_step;
  for (std::ptrdiff_t line = 0; line < lines.count; ++line) {
    const Byte* from = lines.data + line * lines.data_line_step;
    Byte* to = lines.out + line * lines.out_line_step;
    typename Terms::Sum sum = 0;
    if (!lines.exclusive) sum += terms.read(from);
    for (std::ptrdiff_t left = lines.length - 1; left != 0; --left) {
      const auto term = terms.read(from + lead);
      terms.write(to, sum);
      sum += term;
      from += data_step;
      to += out_step;
    }
    terms.write(to, sum);
  }
}

// For lines that lie side by side, where one at a time would use little of each cache line.
template <class Terms>
PLUCK_NOINLINE void sum_side_by_side(const SumLines lines) {
  constexpr std::ptrdiff_t kTile = 128;
  typename Terms::Sum sums[kTile];
  for (std::ptrdiff_t first = 0; first < lines.count; first += kTile) {
    const std::ptrdiff_t count = lesser(lines.count - first, kTile);
    for (std::ptrdiff_t i = 0; i < count; ++i) sums[i] = 0;
    for (std::ptrdiff_t turn = 0; turn < lines.length; ++turn) {
      const Byte* const from = lines.data + first * lines.data_line_step + turn * lines.data_step;
      Byte* const to = lines.out + first * lines.out_line_step + turn * lines.out_step;
      for (std::ptrdiff_t i = 0; i < count; ++i) {
        const auto before = sums[i];
        sums[i] = before + Terms::read(from + i * lines.data_line_step);
        Terms::write(to + i * lines.out_line_step, lines.exclusive ? before : sums[i]);
      }
    }
  }
}

template <class Terms>
PLUCK_ALWAYS_INLINE void sum_as(const SumLines& lines) {
  if constexpr (!PLUCK_MICROCONTROLLER && !kPreferSize) {
    if (lines.count >= 8 && absolute(lines.out_line_step) < absolute(lines.out_step)) {
      return sum_side_by_side<Terms>(lines);
    }
  }
  sum_each_line(lines, Terms());
}

// Terms and sums of one type. Vectors take as many of the lines as they can.
template <class T>
PLUCK_ALWAYS_INLINE void sum_alike(SumLines& lines) {
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  PLUCK_FOR_ISA(lines.isa, take_vectors_of_lines<T>)(lines);
#endif
  if constexpr (PLUCK_MICROCONTROLLER && !kPreferSize && sizeof(T) == 4) {
    if (lines.data_step == 4 && lines.out_step == 4) {
      return sum_each_line<PlainTerms<T, T>, 4>(lines, {});
    }
  }
  sum_as<PlainTerms<T, T>>(lines);
}

template <Dtype kDtype, class Term, class Out>
PLUCK_ALWAYS_INLINE bool sum_if_widened(const SumLines& lines) {
  if constexpr (is_built(kDtype) && (sizeof(Term) < sizeof(Out) || kDtype == Dtype::boolean)) {
    if (lines.dtype == kDtype) sum_as<PlainTerms<Term, Out>>(lines);
    return lines.dtype == kDtype;
  } else {
    return false;
  }
}

// Of a term that is at least as wide as the sum, only the low bytes matter.
template <class Out>
PLUCK_ALWAYS_INLINE void sum_integers(SumLines& lines) {
  const bool done = sum_if_widened<Dtype::boolean, bool, Out>(lines) ||
                    sum_if_widened<Dtype::i8, std::int8_t, Out>(lines) ||
                    sum_if_widened<Dtype::u8, std::uint8_t, Out>(lines) ||
                    sum_if_widened<Dtype::i16, std::int16_t, Out>(lines) ||
                    sum_if_widened<Dtype::u16, std::uint16_t, Out>(lines) ||
                    sum_if_widened<Dtype::i32, std::int32_t, Out>(lines) ||
                    sum_if_widened<Dtype::u32, std::uint32_t, Out>(lines);
  if (!done) sum_alike<Out>(lines);
}

}  // namespace

void sum_lines(SumLines& lines) {
  if constexpr (is_built(Dtype::f32)) {
    if (lines.dtype == Dtype::f32) return sum_alike<float>(lines);
  }
  if constexpr (is_built(Dtype::f64)) {
    if (lines.dtype == Dtype::f64) return sum_alike<double>(lines);
  }
  if constexpr (is_built(Dtype::f16)) {
    if (lines.dtype == Dtype::f16) return sum_as<HalfTerms<Dtype::f16>>(lines);
  }
  if constexpr (is_built(Dtype::bf16)) {
    if (lines.dtype == Dtype::bf16) return sum_as<HalfTerms<Dtype::bf16>>(lines);
  }
  if constexpr (kPreferSize) {
    sum_each_line(lines, AnyIntegerTerms{lines.dtype, lines.out_width});
  } else {
    with_width<kBuiltSums>(lines.out_width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      sum_integers<decltype(bits)>(lines);
    });
  }
}

}  // namespace pluck::detail
