// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/loops/direct_scans.h"

#include "kernels/common/element_bits.h"
#include "kernels/layout/loops/copy_bytes.h"
#include "kernels/masking/loops/scan_lines.h"

namespace pluck::detail {
namespace {

using baseline::scan_dense;
constexpr DtypeSet kUpToWords = ~dtypes_of_width(8);

template <class T, bool kPacks>
struct ElementSink {
  std::uintptr_t sparse;
  std::uintptr_t packed;

  PLUCK_ALWAYS_INLINE void take(unsigned i) {
    const std::uintptr_t at = sparse + i * sizeof(T);
    store_at(kPacks ? packed : at, load_at<T>(kPacks ? at : packed));
    keep_in_register(packed += sizeof(T));
  }
  PLUCK_ALWAYS_INLINE void skip(unsigned count) { keep_in_register(sparse += count * sizeof(T)); }
};

template <class T, bool kPacks>
PLUCK_NOINLINE Byte* move_elements(const Byte* sparse, const Byte* packed, const Byte* mask,
                                   std::ptrdiff_t length) {
  ElementSink<T, kPacks> sink{address_of(sparse), address_of(packed)};
  scan_dense<sizeof(T) < 8 ? 4 : 1>(IsNonzero<Byte>(Dtype::u8), mask, length, sink);
  return pointer_to(sink.packed);
}

// Copies from two aligned elements to kLongestInlineRow bytes, without the set-up of `copy_bytes`.
template <class T>
PLUCK_ALWAYS_INLINE void copy_few(Byte* to, const Byte* from, std::ptrdiff_t bytes) {
#if defined(PLUCK_USES_HELIUM)
  copy_within_vector(to, from, bytes);
#else
  const Byte* const end = from + bytes;
  const auto copy_next = [&]() PLUCK_INLINE_LAMBDA {
    store(to, load<T>(from));
    keep_in_register(to += sizeof(T));
    keep_in_register(from += sizeof(T));
  };
  if ((static_cast<std::size_t>(bytes) & sizeof(T)) != 0) copy_next();
  do copy_next(), copy_next();
  while (from != end);
#endif
}

template <auto kCopy>
struct ItemSink {
  std::uintptr_t from;
  Byte* to;
  std::size_t bytes;

  PLUCK_ALWAYS_INLINE void take(unsigned i) {
    kCopy(to, pointer_to(from + i * bytes), static_cast<std::ptrdiff_t>(bytes));
    to += bytes;
  }
  PLUCK_ALWAYS_INLINE void skip(unsigned count) { from += count * bytes; }
};

template <auto kCopy, bool kIsLong = false>
PLUCK_NOINLINE Byte* pack_items(Byte* to, const Byte* from, const Byte* mask, std::ptrdiff_t length,
                                std::ptrdiff_t bytes) {
  ItemSink<kCopy> sink{address_of(from), to, static_cast<std::size_t>(bytes)};
  const IsNonzero<Byte> is_hit(Dtype::u8);
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if constexpr (kPacksByBits && kIsLong) {
    using baseline::kBlockLength;
    for (; length >= kBlockLength; length -= kBlockLength, mask += kBlockLength) {
      for (auto bits = baseline::block_bits(is_hit, mask); bits != 0; bits &= bits - 1) {
        sink.take(static_cast<unsigned>(__builtin_ctzll(bits)));
      }
      sink.skip(kBlockLength);
    }
  }
#endif
  scan_dense<2>(is_hit, mask, length, sink);
  return sink.to;
}

// Each hit ends one run and starts the next.
template <class T>
struct RunSink {
  ElementSink<T, true> values;
  StridedPointer counts;
  // From the start of the current run to the sink's place.
  std::uint32_t length;

  PLUCK_ALWAYS_INLINE void take(unsigned i) {
    values.take(i);
    counts.put<std::uint32_t>(length + i);
    length = 0 - i;
  }
  PLUCK_ALWAYS_INLINE void skip(unsigned count) {
    values.skip(count);
    keep_in_register(length += count);
  }
};

template <class T>
PLUCK_NOINLINE Byte* pack_runs(Byte* values, StridedPointer counts, const Byte* from,
                               std::ptrdiff_t length) {
  store(values, load<T>(from));
  from += sizeof(T);
  RunSink<T> sink{{address_of(from), address_of(values + sizeof(T))}, counts, 1};
  scan_dense<4>(IsChange<IntegerKeys<T>>(Dtype::u8, sizeof(T)), from, length - 1, sink);
  sink.counts.put(sink.length);
  return pointer_to(sink.values.packed);
}

// Rows come from positions by a multiplication, so short ones cost no more than long ones.
template <class Index>
struct CoordinateSink {
  StridedPointer to;
  std::ptrdiff_t row_offset;
  std::uint32_t columns;
  std::uint32_t reciprocal = PLUCK_THUMB1 ? 0 : UINT32_MAX / columns + 1;
  std::uint32_t position = 0;
  std::uint32_t row = 0;

  PLUCK_ALWAYS_INLINE void take(unsigned i) {
    std::uint32_t column = position + i;
    if constexpr (!PLUCK_THUMB1) {
      row = static_cast<std::uint32_t>(std::uint64_t{column} * reciprocal >> 32);
      column -= row * columns;
    }
    to.shifted(row_offset).put(static_cast<Index>(row));
    to.put(static_cast<Index>(column));
    keep_in_register(to.address);
  }
  PLUCK_ALWAYS_INLINE void skip(unsigned count) { keep_in_register(position += count); }
};

template <class T, class Index>
std::uintptr_t list_matrix(const Byte* from, StridedPointer to, const DenseMatrix& matrix) {
  CoordinateSink<Index> sink{to, matrix.row_offset, static_cast<std::uint32_t>(matrix.columns)};
  const IsNonzero<T> is_hit(matrix.dtype);
  for (auto left = matrix.lines; left != 0; --left, from = advanced(from, matrix.line_step)) {
    scan_dense<sizeof(T) == 4 ? 8 : PLUCK_THUMB1 ? 4 : 2>(is_hit, from, matrix.length, sink);
    if constexpr (PLUCK_THUMB1) sink.position = 0, ++sink.row;
  }
  return sink.to.address;
}

}  // namespace

Byte* pack_dense(Byte* to, const Byte* from, const Byte* mask, std::ptrdiff_t length,
                 std::ptrdiff_t bytes) {
  // The widest element, up to a word, for which every item is aligned.
  const auto bits = address_of(to) | address_of(from) | static_cast<std::size_t>(bytes) | 4U;
  const auto width = static_cast<std::ptrdiff_t>(bits & (0 - bits));
  Byte* end = nullptr;
  with_width<kUpToWords>(width, [&](auto element) {
    using T = decltype(element);
    if (bytes == width) {
      end = move_elements<T, true>(from, to, mask, length);
    } else if (!kPreferSize && bytes <= tuning::kLongestInlineRow) {
      end = pack_items<copy_few<T>>(to, from, mask, length, bytes);
    } else {
      end = pack_items<copy_bytes, true>(to, from, mask, length, bytes);
    }
  });
  return end;
}

void expand_dense(Byte* to, const Byte* from, const Byte* mask, std::ptrdiff_t length,
                  std::ptrdiff_t width) {
  with_width(width,
             [&](auto bits) { move_elements<decltype(bits), false>(to, from, mask, length); });
}

Byte* pack_dense_runs(Byte* values, StridedPointer counts, const Byte* from, std::ptrdiff_t length,
                      std::ptrdiff_t width) {
  with_width<kBuiltIntegers & kUpToWords>(
      width, [&](auto bits) { values = pack_runs<decltype(bits)>(values, counts, from, length); });
  return values;
}

MatrixLister matrix_lister(std::ptrdiff_t width, std::ptrdiff_t index_width) {
  MatrixLister lister = nullptr;
  with_width<kBuiltData&(dtypes_of_width(1) | dtypes_of_width(4))>(width, [&](auto bits) {
    with_width<kBuiltIndices&(dtypes_of_width(2) | dtypes_of_width(4))>(
        index_width, [&](auto index) { lister = list_matrix<decltype(bits), decltype(index)>; });
  });
  return lister;
}

}  // namespace pluck::detail
