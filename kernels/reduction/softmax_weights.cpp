#include "kernels/reduction/softmax_weights.h"

#include "kernels/common/float_bits.h"
#include "kernels/common/map_tuning.h"
#include "kernels/common/to_float.h"
#include "kernels/elementwise/loops/convert.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/reduction/kahan_sum.h"
#include "kernels/reduction/load_f32.h"

namespace pluck::detail {
namespace {

// Four partial sums keep a pipelined adder busy.
float sum_tile(const Byte* at, std::ptrdiff_t step, std::ptrdiff_t count) {
  float sums[4] = {};
  for (std::ptrdiff_t i = 0; i < (count & -4); i += 4) {
    PLUCK_UNROLL(4)
    for (int lane = 0; lane < 4; ++lane) sums[lane] += load<float>(at + (i + lane) * step);
  }
  for (std::ptrdiff_t i = count & -4; i < count; ++i) sums[0] += load<float>(at + i * step);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

float count_infinities(const KeyRun& run) {
  std::int32_t count = 0;
  for (std::ptrdiff_t i = 0; i < run.count; ++i) {
    count += bits_of(load_as_f32(run.at(i), run.dtype)) == kInfinityBits ? 1 : 0;
  }
  return to_float(count);
}

}  // namespace

float logit_factor(float scale, float temperature) {
  return bit_cast<float>(
      greater(lesser(bits_of(scale / temperature), kInfinityBits - 1), std::int32_t{1}));
}

float total_weight(Isa isa, const KeyRun& run, float peak, float factor, Byte* weights,
                   std::ptrdiff_t step) {
  PLUCK_ASSERT(run.count > 0 && (is_finite(peak) || weights == nullptr));
  if (!is_finite(peak)) return count_infinities(run);
  float tile[tuning::kF32Tile];
  const Conversion widening{to_f32_loop(isa, run.dtype), nullptr, run.dtype, Dtype::f32, {}};
  const MapLoop weigh = weigh_loop(isa, factor);
  const Weighing weighing{peak, factor};
  KahanSum total;
  for (std::ptrdiff_t done = 0, count = 0; done < run.count; done += count) {
    count = lesser(tuning::kF32Tile, run.count - done);
    MapBlock row =
        one_row(count, address_of(tile), sizeof(float), address_of(run.at(done)), run.step);
    if (widening.to_f32 != nullptr) {
      widening.to_f32(row, &widening);
      row.address[1] = address_of(tile);
      row.inner.step[1] = sizeof(float);
    }
    if (weights != nullptr) {
      row.address[0] = address_of(weights + done * step);
      row.inner.step[0] = step;
    }
    weigh(row, &weighing);
    total.add(sum_tile(reinterpret_cast<const Byte*>(row.address[0]), row.inner.step[0], count));
  }
  return total.value();
}

}  // namespace pluck::detail
