#include "kernels/micro/hit_coordinates.h"

#include "kernels/micro/element_bits.h"
#include "kernels/micro/hit_words.h"

namespace pluck::detail {
namespace {

// Divides numbers below `size + kBatchSpan` by `size`, with a 32-bit multiplication.
struct Divider {
  std::size_t size;
  std::size_t reciprocal;

  explicit Divider(std::size_t divisor)
      : size(divisor), reciprocal(divisor < kBatchSpan ? 0x10000U / divisor : 0) {}

  // Returns the quotient, and leaves the remainder in `value`.
  PLUCK_ALWAYS_INLINE std::size_t reduce(std::size_t& value) const {
    const std::size_t estimate = value * reciprocal >> 16;  // At most one too low.
    value -= estimate * size;
    if (value < size) return estimate;
    value -= size;
    return estimate + 1;
  }
};

// Divides each `first + hits[i]` by `divider`. The remainders go to `inner`, and `outer_first` plus
// the quotients to `outer`.
template <class Inner, class Outer>
PLUCK_NOINLINE void split_hits(const Hit* hits, const Hit* end, std::size_t first,
                               const Divider& divider, Places inner, Places outer,
                               std::size_t outer_first) {
  const std::size_t size = divider.size;
#if !PLUCK_MICROCONTROLLER
  // With few hits in each row, a test for the row's end would often be mispredicted.
  if (size < kBatchSpan && static_cast<std::size_t>(end - hits) * size < 12U * end[-1]) {
    const std::uint64_t reciprocal = UINT32_MAX / size + 1;  // Exact for 16-bit numbers.
    do {
      const std::size_t value = first + *hits;
      const auto quotient = static_cast<std::size_t>(value * reciprocal >> 32);
      inner.put(static_cast<Inner>(value - quotient * size));
      outer.put(static_cast<Outer>(outer_first + quotient));
    } while (++hits != end);
    return;
  }
#endif
  do {
    std::size_t value = first + *hits;
    if (PLUCK_UNLIKELY(value >= size)) {
      outer_first += divider.reduce(value);
      first = value - *hits;
    }
    inner.put(static_cast<Inner>(value));
    outer.put(static_cast<Outer>(outer_first));
  } while (++hits != end);
}

template <class T>
PLUCK_NOINLINE std::uintptr_t write_hits_of(const HitMatrix& matrix, Places to,
                                            std::ptrdiff_t axis_step) {
  const Word magnitude = repeat<T>(magnitude_bits<T>(matrix.dtype));
  std::uint32_t row = 0;
  do {
    const Byte* const at = matrix.first + static_cast<std::ptrdiff_t>(row) * matrix.row_step;
    for_hits_of_line<T>(
        at, at + matrix.row_bytes, magnitude, 0,
        [&](unsigned column) PLUCK_INLINE_LAMBDA {
          store_at(to.address, row);
          store_at<std::uint32_t>(to.shifted(axis_step).address, column);
          to = to.after(1);
          keep_in_register(to.address);
        },
        [] { return false; });
  } while (static_cast<std::ptrdiff_t>(++row) != matrix.rows);
  return to.address;
}

}  // namespace

void fill_indices(Places to, std::ptrdiff_t count, std::ptrdiff_t width, std::int64_t value) {
  with_width<kBuiltIndices>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
    for (; count != 0; --count) to.put(static_cast<decltype(bits)>(value));
  });
}

void write_coordinates(const CoordinateList& list, const Shape& shape, std::ptrdiff_t start,
                       Hit* hits, std::ptrdiff_t count) {
  const Hit* const end = hits + count;
  // `start` is `outer` turns of the axes before `axis`, and `first` along it.
  auto outer = static_cast<std::size_t>(start);
  std::size_t first = 0;
  int axis = shape.rank();
  const auto size = [&]() PLUCK_INLINE_LAMBDA { return static_cast<std::size_t>(shape[axis]); };
  const auto next_axis = [&]() PLUCK_INLINE_LAMBDA {
    --axis;
    first = outer;
    outer = first < size() ? 0 : first / size();
    first -= outer * size();
  };
  // Axis by axis from the last, `hits` become their quotients, until they all lie in one turn.
  next_axis();
  for (bool differ = true; differ;) {
    const Places inner = list.of_axis(axis);
    const std::size_t inner_first = first;
    std::size_t last = first + end[-1];
    if (last < size()) {
      with_width<kBuiltIndices>(list.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
        Places to = inner;
        for (const Hit* hit = hits; hit != end; ++hit) {
          to.put(static_cast<decltype(bits)>(inner_first + *hit));
        }
      });
      break;
    }
    const Divider divider(size());
    next_axis();
    differ = first + divider.reduce(last) >= size();
    with_width<kBuiltIndices>(list.width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      using Index = decltype(bits);
      if (differ) {
        split_hits<Index, Hit>(hits, end, inner_first, divider, inner,
                               {address_of(hits), sizeof(Hit)}, 0);
      } else {
        split_hits<Index, Index>(hits, end, inner_first, divider, inner, list.of_axis(axis), first);
      }
    });
  }
  while (axis > 0) {
    next_axis();
    fill_indices(list.of_axis(axis), count, list.width, static_cast<std::ptrdiff_t>(first));
  }
}

std::uintptr_t write_matrix_hits(const HitMatrix& matrix, Places to, std::ptrdiff_t axis_step) {
  if constexpr (kWritesMatrixHits) {
    with_width<kBuiltData & ~dtypes_of_width(8)>(
        static_cast<std::ptrdiff_t>(dtype_size(matrix.dtype)), [&](auto bits) PLUCK_INLINE_LAMBDA {
          to.address = write_hits_of<decltype(bits)>(matrix, to, axis_step);
        });
  }
  return to.address;
}

}  // namespace pluck::detail
