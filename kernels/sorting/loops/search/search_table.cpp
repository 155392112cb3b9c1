// SPDX-License-Identifier: Apache-2.0
// A search's first probe leaves a power of two of possible answers, and each further probe settles
// one bit, so the probes need no branch on the data.
#include "kernels/sorting/loops/search/search_table.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/search/table_comparison.h"
#include "platform/bit_scan.h"

// Where there are gathers, `search_in_lanes` does as many values as it can, and says how many.
#if defined(PLUCK_USES_HELIUM)
#include "kernels/sorting/loops/search/search_helium.h"
#elif PLUCK_HAS_AVX2_PATH
#include "kernels/sorting/loops/search/search_avx2.h"
#else
namespace pluck::detail {
template <class T>
std::ptrdiff_t search_in_lanes(const TableSearch& /*search*/,
                               const TableComparison<T>& /*comparison*/) {
  return 0;
}
}  // namespace pluck::detail
#endif

namespace pluck::detail {
namespace {

// One value at a time, in any table.
void search_by_keys(const TableSearch& search) {
  const auto key = [&](const Byte* element) {
    return key_at(element, search.dtype, Order::greatest_first);
  };
  const std::ptrdiff_t widest = search.length > 0 ? widest_stride(search.length) : 0;
  for (std::ptrdiff_t i = 0; i < search.count; ++i) {
    const AnyKey value = key(search.values + i * search.value_step);
    std::ptrdiff_t below = 0;
    std::ptrdiff_t jump = search.length - widest + 1;
    for (std::ptrdiff_t stride = widest; stride != 0; jump = stride >>= 1) {
      const AnyKey entry = key(search.table + (below + jump - 1) * search.table_step);
      if (entry < value || (search.right && entry == value)) below += jump;
    }
    store_index(search.out + i * search.out_step, search.out_width, below);
  }
}

// Divides multiples of a step that is not 0: a shift, then a product with the odd part's inverse.
class ExactDivisor {
 public:
  explicit ExactDivisor(std::ptrdiff_t step)
      : shift_(trailing_zeros(static_cast<std::size_t>(step))) {
    const auto odd = static_cast<std::size_t>(step >> shift_);
    // Each round of Newton's method doubles the bits that are right.
    for (inverse_ = odd; inverse_ * odd != 1;) inverse_ *= 2 - inverse_ * odd;
  }
  std::size_t divide(std::ptrdiff_t multiple) const {
    return static_cast<std::size_t>(multiple >> shift_) * inverse_;
  }

 private:
  int shift_;
  std::size_t inverse_;
};

// A loop that is always unrolled. Here GCC 12 applies a pragma to the loop around it instead.
template <int kWays, class Body>
PLUCK_ALWAYS_INLINE void each_way(Body body) {
  if constexpr (kWays > 1) each_way<kWays - 1>(body);
  body(kWays - 1);
}

// Searches for `kWays` values at once, so that their loads overlap. Returns the next value's
// number.
template <int kWays, class T>
PLUCK_NOINLINE std::ptrdiff_t search_interleaved(const TableSearch& given,
                                                 const TableComparison<T> comparison,
                                                 std::ptrdiff_t next) {
  const TableSearch search = given;
  const std::ptrdiff_t step = search.table_step;
  const ExactDivisor entries(step);
  const std::ptrdiff_t widest = widest_stride(search.length);
  const T first = load<T>(search.table + (search.length - widest) * step);
  // Each search keeps the address of the last entry known to lie below its value.
  const std::uintptr_t before_table = address_of(search.table) - static_cast<std::uintptr_t>(step);
  const auto first_jump = static_cast<std::uintptr_t>((search.length - widest + 1) * step);
  for (; search.count - next >= kWays; next += kWays) {
    T masks[kWays];
    T bounds[kWays];
    std::uintptr_t known[kWays];
    each_way<kWays>([&](int way) {
      comparison.prepare(load<T>(search.values + (next + way) * search.value_step), masks[way],
                         bounds[way]);
      known[way] =
          before_table +
          (first_jump & (0 - static_cast<std::uintptr_t>((first ^ masks[way]) < bounds[way])));
    });
    for (std::ptrdiff_t stride = widest * step; stride != step;) {
      stride >>= 1;
      each_way<kWays>([&](int way) {
        std::uintptr_t probe = known[way] + static_cast<std::uintptr_t>(stride);
        // Keeps the choice a conditional move where a branch would be mispredicted.
        if constexpr (kSuperscalar) keep_in_register(probe);
        const T entry = load_at<T>(probe);
        known[way] = (entry ^ masks[way]) < bounds[way] ? probe : known[way];
      });
    }
    with_width<kBuiltIndices>(search.out_width, [&](auto bits) {
      each_way<kWays>([&](int way) {
        const std::size_t below =
            comparison.wrapped(bounds[way])
                ? static_cast<std::size_t>(search.length)
                : entries.divide(static_cast<std::ptrdiff_t>(known[way] - before_table));
        store(search.out + (next + way) * search.out_step, static_cast<decltype(bits)>(below));
      });
    });
  }
  return next;
}

// For adjacent entries on a core that runs one instruction at a time: each probe has its distance
// in the code, and a search jumps in at the first that it needs. `prepare(value)` returns the test
// of whether an entry lies below it.
template <class T, class Prepare>
PLUCK_NOINLINE void search_unrolled(const TableSearch& given, std::ptrdiff_t next,
                                    Prepare prepare) {
  const TableSearch search = given;
  const std::ptrdiff_t widest = widest_stride(search.length);
  const int probes = trailing_zeros(static_cast<std::size_t>(widest));
  const auto* const table = reinterpret_cast<const T*>(search.table);
  const T* const upper = table + search.length - widest + 1;
  const Byte* value = search.values + next * search.value_step;
  Byte* out = search.out + next * search.out_step;
  for (std::ptrdiff_t left = search.count - next;;
       value += search.value_step, out += search.out_step) {
    const auto is_below = prepare(load<T>(value));
    const T* rest = is_below(load<T>(upper - 1)) ? upper : table;
    const auto probe = [&](std::ptrdiff_t stride) PLUCK_INLINE_LAMBDA {
      if (is_below(load<T>(rest + stride - 1))) rest += stride;
      keep_in_register(rest);
    };
    switch (probes) {
      default:
        for (int i = probes; i > 8; --i) probe(std::ptrdiff_t{1} << (i - 1));
        [[fallthrough]];
      case 8: probe(128); [[fallthrough]];
      case 7: probe(64); [[fallthrough]];
      case 6: probe(32); [[fallthrough]];
      case 5: probe(16); [[fallthrough]];
      case 4: probe(8); [[fallthrough]];
      case 3: probe(4); [[fallthrough]];
      case 2: probe(2); [[fallthrough]];
      case 1: probe(1); [[fallthrough]];
      case 0: store_index(out, search.out_width, rest - table);
    }
    if (--left == 0) return;
  }
}

// Short integers compare as they are, and their bound cannot wrap.
template <class T>
void search_short_integers(const TableSearch& search, std::ptrdiff_t next) {
  search_unrolled<T>(search, next, [right = search.right ? 1 : 0](T value) {
    return [bound = value + right](T entry) { return entry < bound; };
  });
}

// As a `TableComparison` does it, but with a branch for zeros and NaNs, and a bound that is itself
// below, which cannot wrap.
void search_floats(const TableSearch& search, std::ptrdiff_t next) {
  search_unrolled<std::int32_t>(search, next, [left = search.right ? 0 : 1](std::int32_t value) {
    if (PLUCK_UNLIKELY((static_cast<std::uint32_t>(value) << 1) - 1 >= 0xFF000000)) {
      value = (value & INT32_MAX) != 0 ? INT32_MAX : (left != 0 ? INT32_MIN : 0);
    }
    const std::int32_t mask = value >> 31 & INT32_MAX;
    return
        [=, bound = (value ^ mask) - left](std::int32_t entry) { return (entry ^ mask) <= bound; };
  });
}

template <class T>
void search_by_bits(const TableSearch& search) {
  const TableComparison<T> comparison(search);
  std::ptrdiff_t next = kPreferSize ? 0 : search_in_lanes(search, comparison);
  if constexpr (!kPreferSize && tuning::kInterleavedSearches > 1) {
    next = search_interleaved<tuning::kInterleavedSearches>(search, comparison, next);
  }
  if (next == search.count) return;
  if (search.table_step == sizeof(T)) {
    const auto is = [&](Dtype dtype) { return is_built(dtype) && search.dtype == dtype; };
    if (sizeof(T) == 4 && is(Dtype::f32)) return search_floats(search, next);
    if (sizeof(T) == 1 && is(Dtype::i8)) return search_short_integers<std::int8_t>(search, next);
    if (sizeof(T) == 1 && is(Dtype::u8)) return search_short_integers<std::uint8_t>(search, next);
    if (sizeof(T) == 2 && is(Dtype::i16)) return search_short_integers<std::int16_t>(search, next);
  }
  if constexpr (kPreferSize) return search_by_keys(search);
  search_interleaved<1>(search, comparison, next);
}

// Whether a `TableComparison` serves. Any NaNs come last, and least first their key is 0.
bool compares_by_bits(const TableSearch& search) {
  if (search.dtype == Dtype::boolean || search.table_step == 0 || search.length == 0) return false;
  const Byte* const last = search.table + (search.length - 1) * search.table_step;
  if (search.dtype == Dtype::f32) return load<std::uint32_t>(last) << 1 <= 0xFF000000;
  return !is_floating(search.dtype) || key_at(last, search.dtype, Order::least_first) != 0;
}

}  // namespace

void search_table(const TableSearch& search) {
  PLUCK_ASSERT(search.length >= 0 && search.count > 0);
  if (!compares_by_bits(search)) return search_by_keys(search);
  with_width(static_cast<std::ptrdiff_t>(dtype_size(search.dtype)),
             [&](auto bits) { search_by_bits<std::make_signed_t<decltype(bits)>>(search); });
}

}  // namespace pluck::detail
