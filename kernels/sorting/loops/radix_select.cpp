// SPDX-License-Identifier: Apache-2.0
// Each pass counts the elements that start with the digits found so far by their next digit, until
// few enough are left to sort. It works on raw bits, whose order differs from that of the keys only
// in telling equal keys apart, and in putting negative NaNs first.
#include "kernels/sorting/loops/radix_select.h"

#include "kernels/common/keys/key_screen.h"
#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/counting.h"

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
#define PLUCK_ISA_SOURCE "kernels/sorting/loops/radix_select.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

PLUCK_ALWAYS_INLINE std::ptrdiff_t sum_of_four(const Counter* counts) {
  return counts[0] + counts[1] + counts[2] + counts[3];
}

// An element whose key is that of entry number `rank`.
template <class Bits>
PLUCK_NOINLINE Bits select_bits(const KeyRun& run, std::ptrdiff_t rank) {
  using Code = std::common_type_t<Bits, std::uint32_t>;
  constexpr Code kAll = kAllBits<Bits>;
  // 64-bit elements take more of the stack for themselves.
  constexpr int kMostBits = tuning::kSelectDigitBits - (sizeof(Bits) == 8 ? 1 : 0);
  alignas(Code) alignas(Counter) Counter counts[1 << kMostBits];
  const bool is_float = kHasWidth<sizeof(Bits), kBuiltFloats> && is_floating(run.dtype);
  const bool is_short = !is_float && run.count <= tuning::kLongestWithShortDigits;
  const int digit_bits = is_short ? tuning::kShortDigitBits : kMostBits;
  const std::ptrdiff_t digits = std::ptrdiff_t{1} << digit_bits;
  int shift = 8 * static_cast<int>(sizeof(Bits)) - digit_bits;
  clear_counters(counts, digits);
  each_element<Bits>(run, [&](Code bits) { ++counts[bits >> shift]; });
  if (is_float) {
    const Code minus_infinity = Code{kSignBit<Bits>} + infinity_bits<Bits>(run.dtype);
    std::ptrdiff_t suspects = 0;
    for (Code i = minus_infinity >> shift; i <= kAll >> shift; ++i) suspects += counts[i];
    for (std::ptrdiff_t i = 0; suspects != 0 && i < run.count; ++i) {
      if (load<Bits>(run.at(i)) > minus_infinity && rank++ == run.count) return kAll;
    }
  }
  // The counters are of raw digits, so those of negative numbers lie in the upper half.
  const Counter* count = counts;
  if (is_float || is_signed_integer(run.dtype)) {
    std::ptrdiff_t negatives = 0;
    for (std::ptrdiff_t i = digits / 2; i != digits; i += 4) negatives += sum_of_four(counts + i);
    if (rank > negatives) {
      rank -= negatives;
    } else {
      count += digits / 2;
      // Their bits ascend as negative floats descend.
      if (is_float) rank = negatives + 1 - rank;
    }
  }
  for (Code start = 0;; count = counts) {
    for (std::ptrdiff_t four = 0; !kPreferSize && (four = sum_of_four(count)) < rank; count += 4) {
      rank -= four;
    }
    while (rank -= *count++, keep_in_register(count), rank > 0) continue;
    const std::ptrdiff_t matching = *--count;
    rank += matching;
    // The first bits with these digits, and how far the others lie from them.
    start |= static_cast<Code>(count - counts) << shift;
    const Code span = (Code{1} << shift) - 1;
    if (span == 0) return static_cast<Bits>(start);
    if (matching <= lesser(tuning::kSelectLeaf + run.count / 32, digits / 2 - 1)) {
      using AnyCode __attribute__((may_alias)) = Code;
      AnyCode* const few = reinterpret_cast<AnyCode*>(counts);
      AnyCode* last = few;
      each_element<Bits>(run, [&](Code bits) {
        if (PLUCK_LIKELY((bits ^ start) > span)) return;
        *++last = bits ^ start;
        keep_in_register(last);
      });
      few[0] = 0;
      for (AnyCode* next = few + 2; next <= last; ++next) {
        const Code rest = *next;
        AnyCode* slot = next;
        for (; slot[-1] > rest; --slot) *slot = slot[-1];
        *slot = rest;
      }
      return static_cast<Bits>(start ^ few[rank]);
    }
    shift = greater(shift - digit_bits, 0);
    clear_counters(counts, digits);
    each_element<Bits>(run, [&](Code bits) {
      if ((bits ^ start) <= span) ++counts[(bits ^ start) >> shift];
    });
  }
}

// Likewise, by the quickest way.
template <class Bits>
Bits select_element(const LineTask& line) {
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if constexpr (sizeof(Bits) == 1) {
    if (PLUCK_FOR_ISA(line.isa, suits_vectors)(line.run)) {
      return PLUCK_FOR_ISA(line.isa, select_byte)(line.run, line.k);
    }
  }
#endif
  return select_bits<Bits>(line.run, line.k);
}

// The position of entry number `rank`, which has the key of `element`.
template <class Bits>
PLUCK_NOINLINE std::ptrdiff_t position_of(const KeyRun& run, Bits element, std::ptrdiff_t rank) {
  const KeyCoding<Bits> coding(run.dtype, run.order);
  const Bits key = coding.key(element);
  for (std::ptrdiff_t i = 0; i < run.count; ++i) rank -= coding.key(load<Bits>(run.at(i))) > key;
  std::ptrdiff_t position = 0;
  while (coding.key(load<Bits>(run.at(position))) != key || --rank != 0) ++position;
  return position;
}

}  // namespace

void radix_select(LineTask& line) {
  const KeyRun& run = line.run;
  PLUCK_ASSERT(line.k > 0 && line.k <= run.count && run.order == Order::least_first);
  with_width(static_cast<std::ptrdiff_t>(dtype_size(run.dtype)), [&](auto type) {
    using Bits = decltype(type);
    do {
      Bits bits = select_element<Bits>(line);
      // Zeros, NaNs and bools have several forms, among which the position decides.
      const auto magnitude = static_cast<Bits>(bits & (kSignBit<Bits> - 1));
      const bool has_forms = is_floating(run.dtype)
                                 ? magnitude == 0 || magnitude > infinity_bits<Bits>(run.dtype)
                                 : run.dtype == Dtype::boolean;
      if (has_forms || line.indices.is_given()) {
        const std::ptrdiff_t position = position_of(run, bits, line.k);
        bits = load<Bits>(run.at(position));
        if (line.indices.is_given()) line.indices.set(0, position);
      }
      if (line.values.is_given()) store(line.values.first, bits);
    } while (line.advance());
  });
}

}  // namespace pluck::detail
