// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/loops/spread_rows.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/running_address.h"
#include "platform/vector/vector.h"
#include "platform/vector/word.h"

namespace pluck::detail {
namespace {

constexpr DtypeSet kSpreadDtypes = (kBuiltData | kMaskDtypes) & ~dtypes_of_width(8);

// A row is filled in steps of this many bytes, so the last may run over its end.
constexpr std::ptrdiff_t kFillBytes = 16;

#if PLUCK_HAS_VECTORS

// Repeats each of `rows` elements `columns` times.
template <class T>
PLUCK_NOINLINE void spread(Byte* to, const T* from, std::size_t rows, std::ptrdiff_t columns) {
  using namespace baseline;
  static_assert(kVectorBytes == kFillBytes);
  const std::ptrdiff_t bytes = columns * std::ptrdiff_t{sizeof(T)};
  if (bytes <= kFillBytes) {
    for (; rows != 0; --rows, to += bytes) vstore(to, splat(load<T>(from++)));
    return;
  }
  for (; rows != 0; --rows, to += bytes) {
    const Vec<T> copies = splat(load<T>(from++));
    vstore(to, copies);
    vstore(to + kFillBytes, copies);
    if (bytes <= 2 * kFillBytes) continue;
    vstore(to + 2 * kFillBytes, copies);
    vstore(to + bytes - kFillBytes, copies);
  }
}

#else

template <int kColumns, class T>
PLUCK_ALWAYS_INLINE void spread_few(Byte* to, const T* from, std::size_t rows) {
  const auto row = [&](std::size_t i) PLUCK_INLINE_LAMBDA {
    const T element = load<T>(from + i);
    PLUCK_UNROLL(4)
    for (std::size_t c = 0; c < kColumns; ++c) store(to + (i * kColumns + c) * sizeof(T), element);
  };
  const T* const end = from + (rows & ~std::size_t{3});
  for (; from != end; from += 4, to += 4 * kColumns * sizeof(T)) row(0), row(1), row(2), row(3);
  PLUCK_NO_UNROLL
  for (std::size_t i = 0; i < rows % 4; ++i) row(i);
}

// Repeats each of `rows` elements `columns` times.
template <class T>
PLUCK_NOINLINE void spread(Byte* to, const T* from, std::size_t rows, std::ptrdiff_t columns) {
  if (columns == 2) return spread_few<2>(to, from, rows);
  if (columns == 3) return spread_few<3>(to, from, rows);
  if (columns == 4) return spread_few<4>(to, from, rows);
  for (; rows != 0; --rows) {
    const T element = load<T>(from++);
    Byte* const end = to + columns * std::ptrdiff_t{sizeof(T)};
    // Single elements lead up to an aligned word.
    PLUCK_UNROLL(3)
    for (std::size_t i = 0; i + sizeof(T) < sizeof(Word); i += sizeof(T)) store(to + i, element);
    if (sizeof(T) < sizeof(Word)) to += bytes_to_word(to);
    do {
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t i = 0; i < kFillBytes; i += kWordBytes) store(to + i, repeat<T>(element));
      to += kFillBytes;
    } while (to < end);
    to = end;
  }
}

#endif

}  // namespace

void spread_rows(MapBlock& block, int operand, MapLoop loop, const void* parameters) {
  static_assert(tuning::kLongestSpreadRow <= 4 * kFillBytes);
  alignas(8) Byte tile[tuning::kSpreadTileBytes + kFillBytes];
  const std::ptrdiff_t width = std::exchange(block.outer.step[operand], 0);
  const std::ptrdiff_t columns = block.inner.size;
  // Multiples of four rows keep the other operands aligned for words.
  const auto most = static_cast<std::size_t>(tuning::kSpreadTileBytes / (columns * width) & -4);
  auto left = static_cast<std::size_t>(std::exchange(block.outer.size, 1));
  std::uintptr_t from = std::exchange(block.address[operand], address_of(tile));
  block.inner.step[operand] = width;
  for (std::ptrdiff_t& step : block.outer.step)
    step *= static_cast<std::ptrdiff_t>(lesser(most, left));
  for (;; block.advance(block.outer)) {
    const std::size_t rows = lesser(most, left);
    with_width<kSpreadDtypes>(width, [&](auto bits) PLUCK_INLINE_LAMBDA {
      spread(tile, pointer_to<const decltype(bits)>(from), rows, columns);
    });
    block.inner.size = static_cast<std::ptrdiff_t>(rows) * columns;
    loop(block, parameters);
    if ((left -= rows) == 0) return;
    from += rows * static_cast<std::size_t>(width);
  }
}

}  // namespace pluck::detail
