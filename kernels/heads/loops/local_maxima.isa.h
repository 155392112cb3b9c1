// SPDX-License-Identifier: Apache-2.0
// Where many cells pass, as on a plateau: a separable 3 x 3 maximum, a vector at a time.

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE

#include "kernels/common/keys/key_vectors.isa.h"

// Of a mask with one bit for each lane.
inline std::ptrdiff_t count_lanes(MaskBits bits) {
  constexpr MaskBits kOnes = ~MaskBits{0};
  bits -= bits >> 1 & kOnes / 3;
  bits = (bits & kOnes / 5) + (bits >> 2 & kOnes / 5);
  bits = (bits + (bits >> 4)) & kOnes / 17;
  return static_cast<std::ptrdiff_t>(bits * (kOnes / 255) >> 8 * (sizeof bits - 1));
}

// Searches the rows [top, bottom) of the run, at the `wanted` lanes of the vector at `place`. Those
// all have neighbours on the same sides as the place `like`.
template <class L>
void search_strip(PeakSearch& search, std::ptrdiff_t top, std::ptrdiff_t bottom,
                  std::ptrdiff_t place, std::ptrdiff_t like, MaskBits wanted) {
  using T = typename L::Lane;
  const auto read = [](const Byte* from) PLUCK_INLINE_LAMBDA {
    if constexpr (L::kIsFloat) {
      return VectorKeys(Dtype::f32, Order::greatest_first)(vload<T>(from));
    } else {
      return vload<T>(from);
    }
  };
  const std::ptrdiff_t left = search.left(like);
  const std::ptrdiff_t right = search.right(like);
  // What a row counts for in the rows above and below is its cells, with or without those beside.
  const bool diagonals = search.diagonals;
  const auto widened = [&](Vec<T> cells, const Byte* at) PLUCK_INLINE_LAMBDA {
    return vmax(cells, vmax(read(at + left), read(at + right)));
  };
  const Vec<T> least = splat(static_cast<T>(L::of_key(search.passing.least)));
  std::ptrdiff_t i = top * search.runs.row_length + place;
  const Byte* at = search.runs.run.at(i);
  Vec<T> above = read(at + search.up(top));
  if (diagonals) above = widened(above, at + search.up(top));
  Vec<T> cells = read(at);
  Vec<T> wide = widened(cells, at);
  // Ordinals up to this cannot get into the ranking. It may lie below the lanes' range.
  std::int32_t floor = L::of_key(search.least_wanted(i)) - 1;
  const std::ptrdiff_t wanted_count = count_lanes(wanted);
  for (std::ptrdiff_t row = top; row != bottom; ++row, i += search.runs.row_length) {
    const Vec<T> own = cells;
    const Vec<T> around = vmax(vmax(above, wide), least);
    above = diagonals ? wide : cells;
    at += search.down(row);
    cells = read(at);
    wide = widened(cells, at);
    MaskBits peaks = mask_bits(vequal(own, vmax(around, diagonals ? wide : cells))) & wanted;
    if constexpr (L::kIsFloat) peaks &= mask_bits(vdiffer(own, splat<T>(INT32_MAX)));
    if (peaks == 0) continue;
    search.found += peaks == wanted ? wanted_count : count_lanes(peaks);
    if (floor >= L::kLeast) peaks &= mask_bits(vgreater(own, splat(static_cast<T>(floor))));
    for (; PLUCK_UNLIKELY(peaks != 0); peaks &= peaks - 1) {
      const std::ptrdiff_t cell = i + first_lane<T>(peaks);
      search.offer(L::key_of(L::at(search.runs.run.at(cell))), cell);
      floor = L::of_key(search.least_wanted(cell)) - 1;
    }
  }
}

template <class L>
PLUCK_NOINLINE std::ptrdiff_t search_rows(PeakSearch& search, std::ptrdiff_t next,
                                          std::ptrdiff_t hit) {
  using T = typename L::Lane;
  constexpr unsigned kLaneBits = sizeof(T) * kMaskBitsPerByte;
  constexpr MaskBits kFirstBits = ~MaskBits{0} / ((MaskBits{1} << kLaneBits) - 1);
  const MapRuns& runs = search.runs;
  const std::ptrdiff_t length = runs.row_length;
  if (runs.run.step != sizeof(T) || length - runs.depth < runs.depth + kLanes<T>) return 0;
  const std::ptrdiff_t top = hit / length;
  std::ptrdiff_t place = greater<std::ptrdiff_t>(next - top * length, 0);
  const std::ptrdiff_t rows = place != 0 ? 1 : tuning::kPeakStripRows + tuning::kPeakBlock / length;
  const std::ptrdiff_t bottom = top + lesser(rows, runs.joined_rows - top);
  for (std::ptrdiff_t count = 0; place != length; place += count) {
    const std::ptrdiff_t inner_end = length - runs.depth;
    const std::ptrdiff_t end = place < runs.depth  ? runs.depth
                               : place < inner_end ? inner_end
                                                   : length;
    // The vector moves back where it, or its neighbours, would leave the row.
    const std::ptrdiff_t start = lesser(place, greater(end, inner_end) - kLanes<T>);
    count = lesser(end - place, kLanes<T>);
    const MaskBits lanes =
        kFirstBits >> (8 * sizeof(MaskBits) - static_cast<unsigned>(count) * kLaneBits);
    search_strip<L>(search, top, bottom, start, place,
                    lanes << static_cast<unsigned>(place - start) * kLaneBits);
  }
  return bottom * length;
}

#endif

// Searches from the element `next` of the run, or from the start of the row of the later `hit`, to
// the end of some row. Returns that end, or 0 if it has no loop for these maps.
inline std::ptrdiff_t search_crowd([[maybe_unused]] PeakSearch& search,
                                   [[maybe_unused]] std::ptrdiff_t next,
                                   [[maybe_unused]] std::ptrdiff_t hit) {
  std::ptrdiff_t end = 0;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  with_ordinals(search.maps.dtype, [&](auto ordinals) {
    using L = decltype(ordinals);
    if constexpr (!L::kIsFloat || sizeof(typename L::Lane) == 4) {
      end = search_rows<L>(search, next, hit);
    }
  });
#endif
  return end;
}
