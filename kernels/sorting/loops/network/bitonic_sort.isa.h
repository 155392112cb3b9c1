// SPDX-License-Identifier: Apache-2.0
// A bitonic sort of a table that is one vector wide and a power of two high. It sorts down the
// columns, so nearly every step is the minimum and maximum of two rows, with no shuffle.

using Row = Vec<std::int32_t>;
constexpr std::ptrdiff_t kColumns = kLanes<std::int32_t>;

struct Table {
  std::int32_t* keys;
  std::ptrdiff_t rows;

  PLUCK_ALWAYS_INLINE Row get(std::ptrdiff_t row) const {
    return vload<std::int32_t>(keys + row * kColumns);
  }
  PLUCK_ALWAYS_INLINE void set(std::ptrdiff_t row, Row v) const {
    vstore(keys + row * kColumns, v);
  }
};

PLUCK_ALWAYS_INLINE void order_rows(Row& low, Row& high) {
  const Row least = vmin(low, high);
  high = vmax(low, high);
  low = least;
}

// The steps between rows that lie from `kRows / 2 * gap` down to `gap` apart, in registers.
template <int kRows>
void merge_steps(Table table, std::ptrdiff_t gap) {
  for (std::ptrdiff_t block = 0; block < table.rows; block += kRows * gap) {
    for (std::ptrdiff_t first = block; first < block + gap; ++first) {
      Row v[std::size_t{kRows}];
#pragma GCC unroll 8
      for (int i = 0; i < kRows; ++i) v[i] = table.get(first + i * gap);
#pragma GCC unroll 3
      for (int apart = kRows / 2; apart > 0; apart /= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < kRows; ++i) {
          if ((i & apart) == 0) order_rows(v[i], v[i + apart]);
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < kRows; ++i) table.set(first + i * gap, v[i]);
    }
  }
}

// Sorts each column's bitonic runs of `length` rows.
void merge_runs(Table table, std::ptrdiff_t length) {
  for (; length >= 8; length /= 8) merge_steps<8>(table, length / 8);
  if (length == 4) merge_steps<4>(table, 1);
  if (length == 2) merge_steps<2>(table, 1);
}

// GCC 14 drops the copy of `v` as dead, and then warns that it is missing.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
// Lane i of the result is lane `i ^ kBits`.
template <int kBits>
PLUCK_ALWAYS_INLINE Row exchange_lanes(Row v) {
  Row exchanged = v;
#pragma GCC unroll 8
  for (int lane = 0; lane < kColumns; ++lane) exchanged.raw[lane] = v.raw[lane ^ kBits];
  return exchanged;
}
#pragma GCC diagnostic pop

// The lesser of each pair of lanes where the lane's number lacks `kBit`, else the greater.
template <int kBit>
PLUCK_ALWAYS_INLINE Row keep_in_order(Row own, Row other) {
  const auto is_low = vequal(iota<std::int32_t>() & kBit, splat<std::int32_t>(0));
  return vselect(is_low, vmin(own, other), vmax(own, other));
}

// The steps across columns for one row, which first meets the row as far from the other end.
template <int kHalf>
PLUCK_ALWAYS_INLINE Row merge_lanes(Row own, Row mirrored) {
  own = keep_in_order<kHalf>(own, exchange_lanes<2 * kHalf - 1>(mirrored));
  if constexpr (kHalf > 2) own = keep_in_order<2>(own, exchange_lanes<2>(own));
  if constexpr (kHalf > 1) own = keep_in_order<1>(own, exchange_lanes<1>(own));
  return own;
}

// Merges sorted runs of `kHalf` columns in pairs.
template <int kHalf>
void merge_columns(Table table) {
  for (std::ptrdiff_t top = 0, bottom = table.rows - 1; top < bottom; ++top, --bottom) {
    const Row upper = table.get(top), lower = table.get(bottom);
    table.set(top, merge_lanes<kHalf>(upper, lower));
    table.set(bottom, merge_lanes<kHalf>(lower, upper));
  }
  merge_runs(table, table.rows);
}

template <std::ptrdiff_t kWidth = kColumns>
void sort_table(Table table) {
  for (std::ptrdiff_t length = 2; length <= table.rows; length *= 2) {
    for (std::ptrdiff_t block = 0; block < table.rows; block += length) {
      for (std::ptrdiff_t top = block, bottom = block + length - 1; top < bottom; ++top, --bottom) {
        Row low = table.get(top), high = table.get(bottom);
        order_rows(low, high);
        table.set(top, low);
        table.set(bottom, high);
      }
    }
    merge_runs(table, length / 2);
  }
  merge_columns<1>(table);
  merge_columns<2>(table);
  if constexpr (kWidth > 4) merge_columns<4>(table);
}

bool bitonic_sort(const LineTask& line) {
  using Limits = std::numeric_limits<std::int32_t>;
  const std::ptrdiff_t count = line.run.count;
  PLUCK_ASSERT(count >= 2 * kColumns);
  // Under twice the count, and so within the scratch of a radix sort.
  Table table = {reinterpret_cast<std::int32_t*>(line.scratch), 2};
  while (table.rows * kColumns < count) table.rows *= 2;

  // Keys are signed and ascend. Both steps from bits to key are their own inverses.
  const bool is_float = line.run.dtype == Dtype::f32;
  const std::int32_t if_negative = is_float ? Limits::max() : 0;
  const std::int32_t always = (line.run.dtype == Dtype::u32 ? Limits::min() : 0) ^
                              (line.run.order == Order::greatest_first ? -1 : 0);
  for (std::ptrdiff_t row = count / kColumns; row < table.rows; ++row) {
    table.set(row, splat(Limits::max()));
  }
  Row magnitude = splat<std::int32_t>(0), least = magnitude;
  for (std::ptrdiff_t i = 0; i < count; i += kColumns) {
    const std::ptrdiff_t at = lesser(i, count - kColumns);
    const Row bits = vload<std::int32_t>(line.run.at(at));
    magnitude = vmax(magnitude, bits & Limits::max());
    least = vmin(least, bits);
    vstore(table.keys + at, bits ^ ((bits >> 31) & if_negative) ^ always);
  }
  constexpr std::int32_t kInfinity = 0x7F800000;
  if (is_float &&
      any(vgreater(magnitude, splat(kInfinity)) | vequal(least, splat(Limits::min())))) {
    return false;
  }

  sort_table(table);

  for (std::ptrdiff_t row = 0; row < table.rows; ++row) {
    const Row keys = table.get(row) ^ always;
    table.set(row, keys ^ ((keys >> 31) & if_negative));
  }
  const Slots values = line.values;
  for (std::ptrdiff_t first = 0, column = 0; first < count; first += table.rows, ++column) {
    const std::ptrdiff_t rows = lesser(table.rows, count - first);
#pragma GCC unroll 4
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
      store(values.at(first + row), load<std::int32_t>(table.keys + row * kColumns + column));
    }
  }
  return true;
}
