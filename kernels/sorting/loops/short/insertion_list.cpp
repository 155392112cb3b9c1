#include "kernels/sorting/loops/short/insertion_list.h"

#include "kernels/common/running_address.h"

namespace pluck::detail {
namespace {

// Codes are in the order of keys, but cheaper for floats: the last number is at the bottom, so the
// NaNs of both signs lie at the top, and only a code that would get into the list is tested for
// one.
template <DtypeSet kDtypes, class Code>
struct Coding {
  static constexpr bool kHasFloats = (kDtypes & kFloatDtypes) != 0;

  PLUCK_ALWAYS_INLINE Coding(const KeyRun& run, const KeyRange& range, std::ptrdiff_t width)
      : least(static_cast<Code>(range.least)) {
    const Code reversed = run.order == Order::greatest_first ? 0 : 1;
    const Code sign = Code{1} << (8 * width - 1);
    flip = (is_signed_integer(run.dtype) ? sign : 0) ^ ((2 * sign - 1) * reversed);
    if (!kHasFloats || ((kDtypes & kIntegerDtypes) != 0 && !is_floating(run.dtype))) return;
    const Code infinity =
        width == 2 ? infinity_bits<std::uint16_t>(run.dtype) : infinity_bits<Code>(run.dtype);
    flip = sign * reversed;
    magnitude = sign - 1;
    zero = infinity + reversed;
    least = greater(least, sign - zero) - (sign - zero);
    greatest = zero + infinity;
    nan = reversed != 0 ? 0 : greatest + 1;
    takes_nan = range.most >= 2 * sign - 1;
  }

  PLUCK_ALWAYS_INLINE Code operator()(Code bits) const {
    bits ^= flip;
    return zero + (kHasFloats && bits > magnitude ? magnitude + 1 - bits : bits);
  }
  bool is_nan(Code code) const { return kHasFloats && PLUCK_UNLIKELY(code > greatest); }

  Code flip;
  Code magnitude = kAllBits<Code>;
  // The codes of the least that may get in, of 0, of the greatest number, and of NaN.
  Code least, zero = 0, greatest = kAllBits<Code>, nan = 0;
  bool takes_nan = false;
};

// Positions count from the end of the line, up to 0, which ends a loop for free.
template <class Code>
struct alignas(8) ListEntry {
  std::int32_t from_end;
  Code code;
};

template <class Entry>
PLUCK_NOINLINE void write_positions(const LineTask& line, const Entry* entry, const Entry* last) {
  with_width<Slots::kPositionDtypes>(
      line.indices.width, [&, to = line.indices, count = line.run.count](auto bits) {
        for (std::ptrdiff_t i = 0; entry <= last; keep_in_register(++entry)) {
          store(to.at(i++), static_cast<decltype(bits)>(count + entry->from_end));
        }
      });
}

// `kWidth` is that of all `kDtypes`, or 0 if they differ.
template <DtypeSet kDtypes, std::ptrdiff_t kWidth>
PLUCK_NOINLINE std::ptrdiff_t insert_each(LineTask& line, const KeyRange& range) {
  using Code = std::conditional_t<kWidth == 8, std::uint64_t, std::uint32_t>;
  const auto width = kWidth != 0 ? kWidth : static_cast<std::ptrdiff_t>(dtype_size(line.run.dtype));
  const Coding<kDtypes, Code> coding(line.run, range, width);
  const std::ptrdiff_t step = line.run.step;
  // A sentinel that nothing beats stands before the list.
  ListEntry<Code> list[1 + tuning::kLongestList];
  list[0].code = kAllBits<Code>;
  auto* const last = list + line.k;
  for (;;) {
    const Byte* at = line.run.first;
    auto from_end = static_cast<std::int32_t>(-line.run.count);
    auto* tail = list;
    const auto next_code = [&]() PLUCK_INLINE_LAMBDA {
      Code bits = 0;
      with_width<kDtypes>(width,
                          [&](auto type) PLUCK_INLINE_LAMBDA { bits = load<decltype(type)>(at); });
      keep_in_register(at = advanced(at, step));
      return coding(bits);
    };
    const auto insert = [&](Code code) PLUCK_INLINE_LAMBDA {
      auto* slot = tail;
      for (; slot[-1].code < code; --slot) *slot = slot[-1];
      *slot = {from_end, code};
    };
    do {
      const Code code = next_code();
      if (code < coding.least || (coding.is_nan(code) && !coding.takes_nan)) continue;
      ++tail;
      insert(coding.is_nan(code) ? coding.nan : code);
    } while (++from_end != 0 && tail != last);
    for (Code worst = tail->code; from_end != 0; ++from_end) {
      Code code = next_code();
      if (PLUCK_LIKELY(code <= worst)) continue;
      if (coding.is_nan(code) && (!coding.takes_nan || (code = coding.nan) <= worst)) continue;
      insert(code);
      worst = tail->code;
    }
    const auto* entry = list + 1 + line.skipped;
    if (line.indices.is_given()) write_positions(line, entry, tail);
    const Slots values = line.values;
    for (std::ptrdiff_t i = 0; values.is_given() && entry <= tail; keep_in_register(++entry)) {
      with_width<kDtypes>(width, [&](auto type) PLUCK_INLINE_LAMBDA {
        store(values.at(i++), load<decltype(type)>(advanced(at, entry->from_end * step)));
      });
    }
    if (!line.advance()) return tail - list;
  }
}

}  // namespace

std::ptrdiff_t insert_in_range(LineTask& line, const KeyRange& range) {
  PLUCK_ASSERT(line.k > 0 && fits_list(line.run, line.k) && suits_list(line.run, range));
#define PLUCK_LIST_FOR(set, width)                                                      \
  if constexpr (constexpr DtypeSet kSet = kListed & (set); !kPreferSize && kSet != 0) { \
    if (is_among(line.run.dtype, kSet)) return insert_each<kSet, width>(line, range);   \
  }
  PLUCK_LIST_FOR(kFloatsOfWidth<4>, 4)
  PLUCK_LIST_FOR(kIntegersOfWidth<1>, 1)
  PLUCK_LIST_FOR(kIntegersOfWidth<2>, 2)
  PLUCK_LIST_FOR(dtypes_of_width(8), 8)
#undef PLUCK_LIST_FOR
  constexpr DtypeSet kOthers = kPreferSize ? kAllDtypes : kIntegersOfWidth<4> | kHalfDtypes;
  return insert_each<kListed & kOthers, 0>(line, range);
}

}  // namespace pluck::detail
