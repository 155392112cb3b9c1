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

  static PLUCK_ALWAYS_INLINE Vec<Byte> read(std::uintptr_t from) {
    return vload<Byte>(pointer_to(from));
  }
  static PLUCK_ALWAYS_INLINE void write(std::uintptr_t to, Vec<Byte> v) {
    vstore(pointer_to(to), v);
  }
};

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
template <class U, std::size_t kUnits, class Use>
PLUCK_ALWAYS_INLINE void with_piece(std::uintptr_t from, Use use) {
  decltype(U::read(0)) units[kUnits];
  PLUCK_UNROLL(4)
  for (std::size_t i = 0; i < kUnits; ++i) units[i] = U::read(from + i * U::kBytes);
  use([&](std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < kUnits; ++i) U::write(to + i * U::kBytes, units[i]);
  });
}

template <class U, std::size_t kUnits>
void pick_pieces(const PickedRow& row) {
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
        with_piece<U, kUnits>(address_of(source),
                              [&](auto write) PLUCK_INLINE_LAMBDA { write(to); });
      }
      keep_in_register(to += to_step);
    } while (--left != 0);
  }
}

template <class U, std::size_t kUnits>
void make_squares(const DoubledBlock& block) {
  const auto right = static_cast<std::size_t>(block.column_step);
  const auto down = static_cast<std::size_t>(block.row_step);
  each_turn(block, [&](std::uintptr_t from, std::uintptr_t to) PLUCK_INLINE_LAMBDA {
    with_piece<U, kUnits>(from, [&](auto write) PLUCK_INLINE_LAMBDA {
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

constexpr PixelPiece kPieces[] = {
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
    piece_of<VectorUnit, 2>(),     piece_of<VectorUnit, 1>(),
#elif !PLUCK_PREFER_SIZE
    piece_of<Unit<uint32_t>, 4>(),
#endif
#if !PLUCK_PREFER_SIZE
    piece_of<Unit<uint32_t>, 3>(),
#endif
    piece_of<Unit<uint32_t>, 2>(), piece_of<Unit<uint32_t>, 1>(),
#if !PLUCK_PREFER_SIZE
    piece_of<Unit<uint8_t>, 3>(),
#endif
    piece_of<Unit<uint16_t>, 1>(), piece_of<Unit<uint8_t>, 1>(),
};

}  // namespace

const PixelPiece& largest_piece(std::ptrdiff_t bytes, std::uintptr_t address_bits) {
  const PixelPiece* piece = kPieces;
  while (piece->bytes > bytes || (address_bits & (piece->alignment - 1U)) != 0) ++piece;
  return *piece;
}

void pick_long_pixels(const PickedRow& row) {
  for (std::ptrdiff_t i = 0; i < row.count; ++i) {
    copy_bytes(row.to + i * row.to_step, row.from + row.offsets[i], row.pieces.size);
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
