#include "kernels/micro/convert.h"

#include "kernels/micro/real_bits.h"
#include "platform/vector/word.h"
#include "runtime/half_bits.h"

#define PLUCK_ISA_SOURCE "kernels/micro/convert.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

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
#if defined(PLUCK_USES_HELIUM)
  // So large a factor would show that a subnormal difference was flushed.
  if (PLUCK_UNLIKELY(bits_of(factor) > power_of_two_bits(64))) {
    return baseline::map_line<Word, Word, baseline::OneLane>(line, baseline::Weigh{peak, factor});
  }
#endif
  PLUCK_FOR_ISA(isa, weigh_reals)(line, peak, factor);
}

void normalize_weights(Isa isa, const MapLine& line, float reciprocal) {
  PLUCK_FOR_ISA(isa, normalize_weights)(line, reciprocal);
}

float decay(float x) { return baseline::decay_lanes<baseline::OneLane>(x); }

}  // namespace pluck::detail
