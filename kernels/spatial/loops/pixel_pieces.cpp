// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/loops/pixel_pieces.h"

#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_bytes.h"

namespace pluck::detail {
namespace {

using namespace baseline;

#include "kernels/spatial/loops/each_turn.isa.h"

// What one instruction moves. Only a superscalar core takes any address.
template <class T>
struct Unit {
  static constexpr std::size_t kBytes = sizeof(T), kAlignment = kSuperscalar ? 1 : kBytes;

  explicit Unit(std::ptrdiff_t /*bytes*/) {}

  static PLUCK_ALWAYS_INLINE T read(std::uintptr_t from) {
    if constexpr (!kSuperscalar) return load_at<T>(from);
    T bits{};
    __builtin_memcpy(&bits, pointer_to(from), kBytes);
    return bits;
  }
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, T bits) {
    if constexpr (!kSuperscalar) return store_at(to, bits);
    __builtin_memcpy(pointer_to(to), &bits, kBytes);
  }
};

#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
struct VectorUnit {
  static constexpr std::size_t kBytes = kVectorBytes, kAlignment = 1;

  explicit VectorUnit(std::ptrdiff_t /*bytes*/) {}

  static PLUCK_ALWAYS_INLINE Vec<Byte> read(std::uintptr_t from) {
    return vload<Byte>(pointer_to(from));
  }
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Vec<Byte> v) {
    vstore(pointer_to(to), v);
  }
};

#if defined(PLUCK_USES_HELIUM)
// Less than a vector, of any size and alignment.
struct MaskedUnit {
  static constexpr std::size_t kBytes = 1, kAlignment = 1;

  explicit MaskedUnit(std::ptrdiff_t bytes) : lanes(first_lanes<Byte>(bytes)) {}

  PLUCK_ALWAYS_INLINE Vec<Byte> read(std::uintptr_t from) const {
    return vload(pointer_to(from), lanes);
  }
  PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Vec<Byte> v) const {
    vstore(pointer_to(to), v, lanes);
  }

  Mask<Byte> lanes;
};
#endif

// The last vector moves back to fit.
template <class T>
void zip_rows(const DoubledBlock& block) {
  const ImageLoop& outer = *block.outer;
  const std::ptrdiff_t last = (block.inner->size - kLanes<T>)*std::ptrdiff_t{sizeof(T)};
  const std::ptrdiff_t row_step = block.row_step;
  for (std::ptrdiff_t line = 0; line < outer.size; ++line) {
    const Byte* const from = block.from + line * outer.from_step;
    Byte* const to = block.to + line * outer.to_step;
    const auto zip = [&](std::ptrdiff_t at) PLUCK_INLINE_LAMBDA {
      const Vec<T> v = vload<T>(from + at);
      vstore_interleaved(to + 2 * at, Channels<T, 2>{{v, v}});
      vstore_interleaved(to + 2 * at + row_step, Channels<T, 2>{{v, v}});
    };
    for (std::ptrdiff_t at = 0; at < last; at += kVectorBytes) zip(at);
    zip(last);
  }
}
#endif

// Calls `use(write)`, where `write(to)` puts there the piece that is at `from`.
template <std::size_t kUnits, class U, class Use>
PLUCK_ALWAYS_INLINE void with_piece(const U& unit, std::uintptr_t from, Use use) {
  decltype(unit.read(0)) units[kUnits];
  PLUCK_UNROLL(4)
  for (std::size_t i = 0; i < kUnits; ++i) units[i] = unit.read(from + i * U::kBytes);
  use([&](std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < kUnits; ++i) unit.write(to + i * U::kBytes, units[i]);
  });
}

template <class U, std::size_t kUnits>
void pick_pieces(const PickedRow& row) {
  const U unit(row.piece_bytes);
  const auto to_step = static_cast<std::size_t>(row.to_step);
  for (std::ptrdiff_t piece = 0; piece < row.pieces.size; ++piece) {
    const Byte* const from = row.from + piece * row.pieces.from_step;
    std::uintptr_t to = address_of(row.to + piece * row.pieces.to_step);
    const std::ptrdiff_t* offset = row.offsets;
    std::ptrdiff_t left = row.count;
    do {
      const Byte* source = from + *offset++;
      if constexpr (std::is_same_v<U, Unit<uint32_t>> && kUnits > 2) {
        Byte* place = pointer_to(to);
        copy_words<kUnits>(place, source);
      } else {
        with_piece<kUnits>(unit, address_of(source),
                           [&](auto write) PLUCK_INLINE_LAMBDA { write(to); });
      }
      keep_in_register(to += to_step);
    } while (--left != 0);
  }
}

template <class U, std::size_t kUnits>
void make_squares(const DoubledBlock& block) {
  const U unit(block.piece_bytes);
  const auto right = static_cast<std::size_t>(block.column_step);
  const auto down = static_cast<std::size_t>(block.row_step);
  each_turn(block, [&](std::uintptr_t from, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    with_piece<kUnits>(unit, from, [&](auto write) PLUCK_INLINE_LAMBDA {
      write(to), write(to + right);
      keep_in_register(to += down);
      write(to), write(to + right);
    });
  });
}

template <class U, std::size_t kUnits>
constexpr PixelPiece piece_of() {
  return {U::kBytes * kUnits, U::kAlignment, pick_pieces<U, kUnits>,
          kPreferSize ? nullptr : make_squares<U, kUnits>};
}

// Largest first.
// clang-format off
constexpr PixelPiece kPieces[] = {
#if PLUCK_PREFER_SIZE
    piece_of<Unit<uint32_t>, 2>(), piece_of<Unit<uint32_t>, 1>(), piece_of<Unit<uint16_t>, 1>(),
#elif defined(PLUCK_USES_HELIUM)
    piece_of<VectorUnit, 2>(), piece_of<VectorUnit, 1>(), piece_of<Unit<uint32_t>, 1>(),
#else
#if PLUCK_HAS_VECTORS
    piece_of<VectorUnit, 2>(), piece_of<VectorUnit, 1>(),
#else
    piece_of<Unit<uint32_t>, 4>(),
#endif
    piece_of<Unit<uint32_t>, 3>(), piece_of<Unit<uint32_t>, 2>(), piece_of<Unit<uint32_t>, 1>(),
    piece_of<Unit<uint8_t>, 3>(), piece_of<Unit<uint16_t>, 1>(),
#endif
    piece_of<Unit<uint8_t>, 1>()};
// clang-format on

}  // namespace

PixelPiece largest_piece(std::ptrdiff_t bytes, std::uintptr_t address_bits) {
  const PixelPiece* piece = kPieces;
  while (piece->bytes > bytes || (address_bits & (piece->alignment - 1U)) != 0) ++piece;
#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE
  if (bytes < kVectorBytes && piece->bytes != bytes) {
    PixelPiece rest = piece_of<MaskedUnit, 1>();
    rest.bytes = static_cast<std::uint8_t>(bytes);
    return rest;
  }
#endif
  return *piece;
}

void pick_long_pixels(const PickedRow& row) {
  for (std::ptrdiff_t i = 0; i < row.count; ++i) {
    copy_bytes(row.to + i * row.to_step, row.from + row.offsets[i], row.piece_bytes);
  }
}

DoubleLoop zip_loop([[maybe_unused]] std::ptrdiff_t width,
                    [[maybe_unused]] std::ptrdiff_t columns) {
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  if (columns * width < kVectorBytes) return nullptr;
  if (width == 1) return zip_rows<uint8_t>;
  if (width == 2) return zip_rows<uint16_t>;
  if (width == 4) return zip_rows<uint32_t>;
#endif
  return nullptr;
}

}  // namespace pluck::detail
