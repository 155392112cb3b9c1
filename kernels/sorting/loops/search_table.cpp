// A search never branches on the data. Its first probe leaves a power of two of possible answers,
// and each further probe settles one bit.
#include "kernels/sorting/loops/search_table.h"

#include <limits>

#include "kernels/common/element_bits.h"
#include "kernels/common/keys/order_keys.h"
#include "kernels/common/running_address.h"
#include "platform/vector/vector.h"

namespace pluck::detail {
namespace {

// The greatest power of two within `length`, which is positive.
PLUCK_ALWAYS_INLINE std::ptrdiff_t widest_stride(std::ptrdiff_t length) {
  return std::ptrdiff_t{1} << (8 * sizeof(long) - 1 -
                               static_cast<unsigned>(
                                   __builtin_clzl(static_cast<unsigned long>(length))));
}

// One value at a time, in any table. `key_of` reads an element's key.
template <class KeyOf>
PLUCK_ALWAYS_INLINE void search_by_keys(const TableSearch& search, KeyOf key_of) {
  const std::ptrdiff_t widest = search.length > 0 ? widest_stride(search.length) : 0;
  const std::ptrdiff_t right = search.right ? 1 : 0;
  for (std::ptrdiff_t i = 0; i < search.count; ++i) {
    const auto value = key_of(search.values + i * search.value_step);
    std::ptrdiff_t below = 0;
    std::ptrdiff_t jump = search.length - widest + 1;
    for (std::ptrdiff_t stride = widest; stride != 0; jump = stride >>= 1) {
      const auto entry = key_of(search.table + (below + jump - 1) * search.table_step);
      auto is_below = static_cast<std::ptrdiff_t>(entry < value) |
                      (right & static_cast<std::ptrdiff_t>(entry == value));
      if constexpr (!PLUCK_MICROCONTROLLER) keep_in_register(is_below);
      below += jump & -is_below;
    }
    store_index(search.out + i * search.out_step, search.out_width, below);
  }
}

// How a table without NaNs is compared with a value in two instructions: an entry lies below it if
// `(entry ^ mask) < bound`, as signed numbers. Against a negative float, the mask inverts
// magnitudes.
template <class T>
struct Comparison {
  static constexpr T kLeast = std::numeric_limits<T>::min();
  static constexpr T kGreatest = std::numeric_limits<T>::max();

  // The bits of infinity, or 0 for an integer dtype.
  T infinity;
  // Makes unsigned integers signed.
  T flip;
  bool right;

  PLUCK_ALWAYS_INLINE void prepare(T value, T& mask, T& bound) const {
    mask = flip;
    if (infinity != 0) {
      const auto magnitude = static_cast<T>(value & kGreatest);
      // Of the two zeros, take the one on the side that the search stops at.
      value = magnitude == 0 ? (right ? T{0} : kLeast) : value;
      value = magnitude > infinity ? kGreatest : value;
      mask = static_cast<T>(value >> (8 * sizeof(T) - 1) & kGreatest);
    }
    bound = static_cast<T>(static_cast<std::make_unsigned_t<T>>(value ^ mask) + (right ? 1U : 0U));
  }

  // Whether the bound went past the greatest number, and so stands for the whole table.
  PLUCK_ALWAYS_INLINE bool wrapped(T bound) const { return right && bound == kLeast; }
};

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
                                                 const Comparison<T> comparison,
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
    each_way<kWays>([&](int way) PLUCK_INLINE_LAMBDA {
      comparison.prepare(load<T>(search.values + (next + way) * search.value_step), masks[way],
                         bounds[way]);
      known[way] =
          before_table +
          (first_jump & (0 - static_cast<std::uintptr_t>((first ^ masks[way]) < bounds[way])));
    });
    for (std::ptrdiff_t stride = widest * step; stride != step;) {
      stride >>= 1;
      each_way<kWays>([&](int way) PLUCK_INLINE_LAMBDA {
        std::uintptr_t probe = known[way] + static_cast<std::uintptr_t>(stride);
        // Keeps the choice a conditional move where a branch would be mispredicted.
        if constexpr (!PLUCK_MICROCONTROLLER) keep_in_register(probe);
        const T entry = load_at<T>(probe);
        known[way] = (entry ^ masks[way]) < bounds[way] ? probe : known[way];
      });
    }
    with_width<kBuiltIndices>(search.out_width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      each_way<kWays>([&](int way) PLUCK_INLINE_LAMBDA {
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

}  // namespace
}  // namespace pluck::detail

#if (defined(PLUCK_USES_HELIUM) || PLUCK_HAS_AVX2_PATH) && !PLUCK_PREFER_SIZE
#define PLUCK_SEARCHES_BY_GATHERS 1
#define PLUCK_ISA_SOURCE "kernels/sorting/loops/search_table.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {
namespace {

template <class T>
void search_by_bits(const TableSearch& search, const Comparison<T>& comparison) {
  std::ptrdiff_t next = 0;
#if defined(PLUCK_SEARCHES_BY_GATHERS)
  next = PLUCK_FOR_ISA(search.isa, search_by_gathers<T>)(search, comparison);
#endif
  if constexpr (!PLUCK_MICROCONTROLLER) next = search_interleaved<8>(search, comparison, next);
  if (next != search.count) search_interleaved<1>(search, comparison, next);
}

template <class Keys>
PLUCK_NOINLINE void search_with(const TableSearch& search, const Keys keys) {
  using Bits = typename Keys::Bits;
  using T = std::make_signed_t<Bits>;
  const auto key_of = [keys](const Byte* element) { return keys(load<Bits>(element)); };
  if constexpr (!std::is_same_v<Keys, BoolKeys>) {
    if (search.table_step != 0 && search.length > 0) {
      if constexpr (std::is_same_v<Keys, IntegerKeys<Bits>>) {
        const auto flip = static_cast<T>(keys.flip ^ kSignBit<Bits>);
        return search_by_bits<T>(search, {0, flip, search.right});
      } else if (key_of(search.table + (search.length - 1) * search.table_step) != kAllBits<Bits>) {
        return search_by_bits<T>(search, {static_cast<T>(keys.infinity), 0, search.right});
      }
    }
  }
  search_by_keys(search, key_of);
}

}  // namespace

void search_table(const TableSearch& search) {
  if constexpr (kPreferSize) {
    search_by_keys(search, [&](const Byte* element) {
      return key_at(element, search.dtype, Order::greatest_first);
    });
  } else {
    with_keys(search.dtype, Order::greatest_first,
              [&](auto keys) PLUCK_INLINE_LAMBDA { search_with(search, keys); });
  }
}

}  // namespace pluck::detail
