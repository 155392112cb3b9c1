#include "kernels/elementwise/loops/convert.h"

#include "kernels/common/real_bits.h"
#include "platform/vector/word.h"
#include "runtime/half_bits.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/convert.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// Below this factor, a difference of logits may overflow though its weight is not 0.
constexpr std::int32_t kLeastPlainFactor = power_of_two_bits(-120);
// Above this one, it would show that Helium flushed a subnormal difference.
constexpr std::int32_t kMostPlainFactor = power_of_two_bits(64);

}  // namespace

void to_reals(Isa isa, const MapLine& line, Dtype from, Quantization quantization) {
  PLUCK_FOR_ISA(isa, to_reals)(line, from, quantization);
}

void quantize_reals(Isa isa, const MapLine& line, Dtype to, Quantization quantization) {
  PLUCK_FOR_ISA(isa, quantize_reals)(line, to, quantization);
}

void truncate_reals(Isa isa, const MapLine& line, Dtype to) {
  PLUCK_FOR_ISA(isa, truncate_reals)(line, to);
}

void round_to_halves(const MapLine& line, Dtype to) {
  baseline::map_line<Word, std::uint16_t, baseline::OneLane>(line, baseline::ToHalf{to});
}

void resize_integers(Isa isa, const MapLine& line, Dtype from, std::ptrdiff_t to_width) {
  PLUCK_FOR_ISA(isa, resize_integers)(line, from, to_width);
}

void weigh_reals(Isa isa, const MapLine& line, float peak, float factor) {
  if (PLUCK_UNLIKELY(bits_of(factor) < kLeastPlainFactor || bits_of(factor) > kMostPlainFactor)) {
    for (std::ptrdiff_t i = 0; i < line.count; ++i) {
      store(line.to + i * line.to_step,
            weight_of(load<float>(line.from + i * line.from_step), peak, factor));
    }
    return;
  }
  PLUCK_FOR_ISA(isa, weigh_reals)(line, peak, factor);
}

void normalize_weights(Isa isa, const MapLine& line, float reciprocal) {
  PLUCK_FOR_ISA(isa, normalize_weights)(line, reciprocal);
}

float weight_of(float x, float peak, float factor) {
  if (bits_of(factor) >= kLeastPlainFactor) return decay((x - peak) * factor);
  return decay((x / 2 - peak / 2) * (2 * factor));
}

float decay(float x) { return baseline::decay_lanes<baseline::OneLane>(x); }

}  // namespace pluck::detail
