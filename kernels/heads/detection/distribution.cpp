#include "kernels/heads/detection/distribution.h"

#include "kernels/elementwise/loops/exponential.h"
#include "kernels/heads/detection/box_decoder.h"
#include "platform/vector/scalar.h"

namespace pluck::detail {
namespace {

// The weight of the likeliest bin. With it, the moment of kMostBins bins just fits an i32.
constexpr float kFullWeight = 0x1p22F;
// So far below that bin, a weight rounds to 0.
constexpr float kWeightlessGap = 16;

float mean_of(std::int32_t moment, std::int32_t total) {
  return to_float(moment) / to_float(total);
}

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/heads/detection/distribution.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

std::array<float, 4> mean_bins(Isa isa, const Scores& logits, const Byte* first, int bins) {
  PLUCK_ASSERT(bins >= 1 && bins <= kMostBins);
  const auto side = [&](std::ptrdiff_t i) {
    return PLUCK_FOR_ISA(isa, mean_bin)(logits, first + i * bins * logits.axis[1].step, bins);
  };
  return {side(0), side(1), side(2), side(3)};
}

}  // namespace pluck::detail
