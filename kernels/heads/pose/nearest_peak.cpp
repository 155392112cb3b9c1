// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/pose/nearest_peak.h"

#include <cfloat>

#include "kernels/elementwise/activations/loops/scalar_math.h"
#include "kernels/heads/ordinals.h"
#include "platform/vector/scalar.h"

namespace pluck::detail {
namespace {

constexpr float kDistanceBias = 1.8F;
// Far above the subnormals, so the bounds below lose no more to rounding than `kSlack` allows.
constexpr float kLeastWeight = 1e-30F;
constexpr float kSlack = 0.999F;

// A root and a division for each cell would be most of the cost, so rows are searched outwards from
// the guess. The best weight so far bounds the score that a row needs, as a stored integer. Since
// quantized scores have a ceiling, it also bounds the distance, usually to a few cells.
class Search {
 public:
  Search(const Scores& maps, std::ptrdiff_t channel, ImagePoint guess)
      : maps_(maps), first_(maps.first + channel * maps.axis[2].step), guess_(guess) {}

  GridCell run() {
    const std::ptrdiff_t rows = maps_.axis[0].size;
    const std::ptrdiff_t nearest = clamped(guess_.y + 0.5F, rows - 1);
    offer(clamped(guess_.x + 0.5F, maps_.axis[1].size - 1), nearest);
    with_ordinals(maps_.dtype, [&](auto ordinals) {
      for (std::ptrdiff_t y = nearest, step = 1; y >= 0;) {
        const bool goes_on = y != rows && search_row(ordinals, y);
        if (!goes_on && step < 0) return;
        if (!goes_on) y = nearest, step = -1;
        y += step;
      }
    });
    return cell_;
  }

 private:
  static std::ptrdiff_t clamped(float position, std::ptrdiff_t most) {
    return lesser<std::ptrdiff_t>(greater<std::int32_t>(truncate_saturated(position), 0), most);
  }

  const Byte* at(std::ptrdiff_t x, std::ptrdiff_t y) const {
    return first_ + y * maps_.axis[0].step + x * maps_.axis[1].step;
  }

  PLUCK_NOINLINE void offer(std::ptrdiff_t x, std::ptrdiff_t y) {
    const float dx = to_float(x) - guess_.x, dy = to_float(y) - guess_.y;
    const float weight =
        maps_.value(at(x, y)) / (kDistanceBias + scalar_sqrt(rounded(dx * dx) + rounded(dy * dy)));
    // The best is positive, so the bits are in order.
    if (bits_of(weight) < bits_of(best_) || is_nan(weight)) return;
    if (bits_of(weight) == bits_of(best_) && (y != cell_.y ? y > cell_.y : x > cell_.x)) return;
    best_ = weight;
    cell_ = {x, y};
  }

  // Returns false if neither this row nor any further one can hold the best cell.
  template <class Ordinals>
  PLUCK_ALWAYS_INLINE bool search_row(Ordinals ordinals, std::ptrdiff_t y) {
    const float dy = bit_cast<float>(bits_of(to_float(y) - guess_.y) & INT32_MAX);
    const float needed = lesser(best_ * (kDistanceBias + dy), FLT_MAX) * kSlack;
    const auto [columns, step] = maps_.axis[1];
    std::ptrdiff_t x = 0, end = columns;
    // A cell must exceed this ordinal. Any positive half gets the exact test.
    std::int32_t ordinal = sizeof(typename Ordinals::Lane) == sizeof needed ? bits_of(needed) : 0;
    if constexpr (!Ordinals::kIsFloat) {
      ordinal =
          maps_.quantization.zero_point +
          lesser<std::int32_t>(truncate_saturated(needed / maps_.quantization.scale), 1 << 16);
      if (ordinal >= ordinals.most) return false;
      const float ceiling = maps_.dequantized(ordinals.most);
      if (is_finite(ceiling)) {
        // Less than the whole bias comes off, which allows for the rounding of positions.
        const float reach = ceiling / (best_ * kSlack) - 1.5F;
        x = clamped(guess_.x - reach + 1, columns);
        end = clamped(guess_.x + reach + 1, columns);
      }
    }
    // Negative floats have negative bits, so they fail as they are.
    for (const Byte* const row = at(0, y); x < end; ++x) {
      if (PLUCK_UNLIKELY(load<typename Ordinals::Lane>(row + x * step) > ordinal)) offer(x, y);
    }
    return true;
  }

  const Scores& maps_;
  const Byte* first_;
  ImagePoint guess_;
  float best_ = kLeastWeight;
  GridCell cell_ = {0, 0};
};

}  // namespace

GridCell nearest_peak(const Scores& maps, std::ptrdiff_t channel, ImagePoint guess) {
  if (!is_finite(guess.x) || !is_finite(guess.y)) return {0, 0};
  return Search(maps, channel, guess).run();
}

}  // namespace pluck::detail
