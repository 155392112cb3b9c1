#include "kernels/elementwise/loops/exponential.h"

#include "kernels/common/float_bits.h"
#include "kernels/common/map_loop.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/exponential.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// Below this factor, a difference of logits may overflow though its weight is not 0.
constexpr std::int32_t kLeastOrdinaryFactor = power_of_two_bits(-120);
// Above this one, it would show that Helium flushed a subnormal difference.
constexpr std::int32_t kMostOrdinaryFactor = power_of_two_bits(64);

struct WeighAtAnyFactor : MapOp<Weighing> {
  static constexpr MapForm kBestForm = MapForm::single;

  Scalar<float> operator()(Scalar<float> x) const {
    return weight_of(x.raw, given.peak, given.factor);
  }
};

}  // namespace

float decay(float x) { return baseline::decay_lanes(Scalar<float>(x)).raw; }

float weight_of(float x, float peak, float factor) {
  const bool is_ordinary = bits_of(factor) >= kLeastOrdinaryFactor;
  return decay(is_ordinary ? (x - peak) * factor : (x / 2 - peak / 2) * (2 * factor));
}

MapLoop weigh_loop(Isa isa, float factor) {
  if (kPreferSize || bits_of(factor) < kLeastOrdinaryFactor ||
      bits_of(factor) > kMostOrdinaryFactor) {
    return baseline::map_loop<WeighAtAnyFactor, float, float>;
  }
  return PLUCK_FOR_ISA(isa, weigh_loop)();
}

MapLoop scale_weights_loop(Isa isa) { return PLUCK_FOR_ISA(isa, scale_weights_loop)(); }

}  // namespace pluck::detail
