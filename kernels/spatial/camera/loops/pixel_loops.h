// SPDX-License-Identifier: Apache-2.0
// Each filter as a `PixelLoop`, which reads, converts, blends and writes a pixel in one turn. `Io`
// is one of pixel_writers.h.
#pragma once

#include "kernels/spatial/camera/loops/pixel_writers.h"
#include "kernels/spatial/camera/loops/resample_task.h"
#include "kernels/spatial/camera/loops/weighted_pair.h"

namespace pluck::detail {

// `level(c)` for each channel.
template <int kChannels, class Level>
PLUCK_ALWAYS_INLINE PixelLevels<kChannels> each_channel(Level level) {
  if constexpr (kChannels == 1) return {{level(0)}};
  if constexpr (kChannels == 3) return {{level(0), level(1), level(2)}};
}

template <class Io>
PLUCK_ALWAYS_INLINE std::ptrdiff_t position_of(const Io& io, const FrameColumn& column) {
  return kWideRegisters ? column.at * io.unit : column.at;
}

// Writes `pixel(at, weights)` for each column.
template <class Io, class Pixel>
PLUCK_ALWAYS_INLINE void write_row(const PixelRows& rows, const Io& io, Byte* to, Pixel pixel) {
  const FrameColumn* column = rows.columns;
  const FrameColumn* const end = rows.end;
  do {
    io.write(pixel(position_of(io, *column), column->weights), to);
  } while (++column != end);
}

// So short a turn is worth repeating.
template <class Io>
void nearest_pixels(const PixelRows& rows, TapWalk& down, int count, Byte* to) {
  using Reader = decltype(Io::reader);
  constexpr bool kIsShortest =
      Io::kChannels == 1 || std::is_same_v<Reader, GrayPixels> || std::is_same_v<Reader, RgbPixels>;
  constexpr std::ptrdiff_t kTurn = !Io::kIsPacked ? 1 : (kIsShortest ? 4 : 2);
  const Io io(rows);
  const FrameColumn* const singles_end = rows.columns + (rows.end - rows.columns) % kTurn;
  do {
    const FrameLine line = rows.frame->line(down.next(FrameFilter::nearest).first);
    const FrameColumn* column = rows.columns;
    const FrameColumn* const end = rows.end;
    Byte* pixel = to;
    const auto copy = [&](std::ptrdiff_t i) PLUCK_INLINE_LAMBDA {
      const auto levels = read_pixel<Io::kChannels>(io.reader, line, position_of(io, column[i]));
      const auto biased = [&](int c) PLUCK_INLINE_LAMBDA { return levels.of[c] + io.bias(); };
      io.write(each_channel<Io::kChannels>(biased), pixel);
    };
    for (; kTurn != 1 && column != singles_end; ++column) copy(0);
    for (; column != end; column += kTurn) {
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t i = 0; i < kTurn; ++i) copy(i);
    }
    to += rows.row_step;
  } while (--count != 0);
}

// The blend of two samples of a row. Without its low kBlendShift bits, it is rounded to 1/128.
inline constexpr int kBlendShift = kBlendBits - kSublevelBits;
template <class Io, int kChannels = Io::kChannels>
PLUCK_ALWAYS_INLINE PixelLevels<kChannels> blend_across(const Io& io, FrameLine line,
                                                        std::ptrdiff_t at, std::uint32_t weights) {
  constexpr std::uint32_t kHalf = 1U << (kBlendShift - 1);
  if constexpr (decltype(io.reader)::kHasPairs && kChannels == 3) {
    const PixelLevels<3> pairs = io.reader.rgb_pairs(line, at, io.next);
    return each_channel<3>(
        [&](int c) PLUCK_INLINE_LAMBDA { return weigh_pair(pairs.of[c], weights, kHalf); });
  } else {
    const PixelLevels<kChannels> left = read_pixel<kChannels>(io.reader, line, at);
    const PixelLevels<kChannels> right = read_pixel<kChannels>(io.reader, line, at, io.next);
    return each_channel<kChannels>([&](int c) PLUCK_INLINE_LAMBDA {
      return weigh<0>(left.of[c], right.of[c], weights, kHalf);
    });
  }
}

template <class Io>
void bilinear_pixels(const PixelRows& rows, TapWalk& down, int count, Byte* to) {
  constexpr int kBits = kBlendBits + kSublevelBits;
  // The two roundings in one.
  constexpr std::uint32_t kHalves = (1U << (kBlendBits - 1)) + (1U << (kBits - 1));
  const Io io(rows);
  const std::uint32_t bias = kHalves + (io.bias() << kBits);
  do {
    const FrameTaps taps = down.next(FrameFilter::bilinear);
    FrameLine top = rows.frame->line(taps.first);
    FrameLine bottom = rows.frame->line(taps.first + (taps.weight != 0 ? 1 : 0));
    keep_in_register(top.first), keep_in_register(bottom.first);
    const std::uint32_t weights = pair_of_weights(taps.weight);
    write_row(rows, io, to, [&](std::ptrdiff_t at, std::uint32_t across) PLUCK_INLINE_LAMBDA {
      const auto above = blend_across(io, top, at, across);
      const auto below = blend_across(io, bottom, at, across);
      return each_channel<Io::kChannels>([&](int c) PLUCK_INLINE_LAMBDA {
        return weigh<kBlendShift>(above.of[c], below.of[c], weights, bias) >> kBits;
      });
    });
    to += rows.row_step;
  } while (--count != 0);
}

template <int kChannels>
PLUCK_ALWAYS_INLINE void add_weighted(PixelLevels<kChannels>& sums,
                                      const PixelLevels<kChannels>& levels, int weight) {
  sums = each_channel<kChannels>([&](int c) PLUCK_INLINE_LAMBDA {
    return sums.of[c] + levels.of[c] * static_cast<std::uint32_t>(weight);
  });
}

// A sample's place. Unless the format shares its chroma, the pointer alone moves.
template <class Reader>
struct SampleCursor {
  PLUCK_ALWAYS_INLINE void move_across(std::ptrdiff_t step) {
    if constexpr (Reader::kSharesChroma) {
      at += step;
    } else {
      line.first += step;
      keep_in_register(line.first);
    }
  }
  PLUCK_ALWAYS_INLINE void move_down(const FrameBytes& frame, std::ptrdiff_t row_step) {
    line.first += row_step;
    if constexpr (Reader::kSharesChroma) {
      if ((++y & frame.chroma_row_bits) == 0) line.second += frame.row_steps[1];
    }
  }

  FrameLine line;
  int y;
  std::ptrdiff_t at = 0;
};

// The weighted sum of the samples of one row that are under a result, without its low 8 bits.
template <class Io, class Cursor, int kChannels = Io::kChannels>
PLUCK_ALWAYS_INLINE PixelLevels<kChannels> sum_across(const Io& io, Cursor cursor, int first,
                                                      int unit, int rest) {
  PixelLevels<kChannels> sums{};
  const auto add = [&](int weight, std::ptrdiff_t step) PLUCK_INLINE_LAMBDA {
    cursor.move_across(step);
    add_weighted(sums, read_pixel<kChannels>(io.reader, cursor.line, cursor.at), weight);
  };
  add(first, 0);
  // As the vector loops round it.
  sums = each_channel<kChannels>(
      [&](int c) PLUCK_INLINE_LAMBDA { return sums.of[c] >> kAreaDropBits << kAreaDropBits; });
  if constexpr (Io::kIsPacked || (kSuperscalar && !kPreferSize)) {
    for (; rest > unit; rest -= unit) add(unit, io.next);
    if (rest != 0) add(rest, io.next);
  } else {
    for (; rest > 0; rest -= unit) add(lesser(rest, unit), io.next);
  }
  return each_channel<kChannels>([&](int c)
                                     PLUCK_INLINE_LAMBDA { return sums.of[c] >> kAreaDropBits; });
}

template <class Io>
void area_pixels(const PixelRows& rows, TapWalk& down, int count, Byte* to) {
  const Io io(rows);
  const std::uint64_t bias = kMeanHalves + (std::uint64_t{io.bias()} << kMeanBits);
  const FrameBytes& frame = *rows.frame;
  const int across_unit = rows.across.unit();
  const int down_unit = down.area.unit();
  const std::ptrdiff_t row_step = frame.row_steps[0];
  do {
    const FrameTaps taps = down.next(FrameFilter::area);
    const FrameLine top = frame.line(taps.first);
    write_row(rows, io, to, [&](std::ptrdiff_t at, std::uint32_t weights) PLUCK_INLINE_LAMBDA {
      const auto first = static_cast<int>(weights);
      const int rest = rows.across.total - first;
      PixelLevels<Io::kChannels> sums{};
      SampleCursor<decltype(io.reader)> cursor{top, taps.first};
      cursor.move_across(at);
      for (int weight = taps.weight, left = down.area.total;; weight = lesser(left, down_unit)) {
        add_weighted(sums, sum_across(io, cursor, first, across_unit, rest), weight);
        if ((left -= weight) == 0) break;
        cursor.move_down(frame, row_step);
      }
      return each_channel<Io::kChannels>([&](int c) PLUCK_INLINE_LAMBDA {
        const std::uint64_t scaled = std::uint64_t{sums.of[c]} * rows.reciprocal + bias;
        return static_cast<std::uint32_t>(scaled >> kMeanBits);
      });
    });
    to += rows.row_step;
  } while (--count != 0);
}

}  // namespace pluck::detail
