// A search's first probe leaves a power of two of possible answers, and each further probe settles
// one bit, so the probes need no branch on the data.
#include "kernels/sorting/loops/search/search_table.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/running_address.h"
#include "kernels/sorting/loops/search/table_comparison.h"
#include "kernels/sorting/sorting_tuning.h"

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
      : shift_(__builtin_ctzl(static_cast<unsigned long>(step))) {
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

template <class T>
void search_by_bits(const TableSearch& search) {
  const TableComparison<T> comparison(search);
  std::ptrdiff_t next = search_in_lanes(search, comparison);
  if constexpr (tuning::kInterleavedSearches > 1) {
    next = search_interleaved<tuning::kInterleavedSearches>(search, comparison, next);
  }
  if (next != search.count) search_interleaved<1>(search, comparison, next);
}

// Whether a `TableComparison` serves. Any NaNs come last, and least first their key is 0.
bool compares_by_bits(const TableSearch& search) {
  if (search.dtype == Dtype::boolean || search.table_step == 0 || search.length == 0) return false;
  const Byte* const last = search.table + (search.length - 1) * search.table_step;
  return !is_floating(search.dtype) || key_at(last, search.dtype, Order::least_first) != 0;
}

}  // namespace

void search_table(const TableSearch& search) {
  PLUCK_ASSERT(search.length >= 0 && search.count > 0);
  if (kPreferSize || !compares_by_bits(search)) return search_by_keys(search);
  with_width(static_cast<std::ptrdiff_t>(dtype_size(search.dtype)),
             [&](auto bits) { search_by_bits<std::make_signed_t<decltype(bits)>>(search); });
}

}  // namespace pluck::detail
