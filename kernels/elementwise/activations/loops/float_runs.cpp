// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/activations/loops/float_runs.h"

#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {

void run_on_block(const MapBlock& block, FloatRun run, std::ptrdiff_t lanes) {
  const std::ptrdiff_t size = block.inner.size;
  const std::ptrdiff_t to_step = block.inner.step[0];
  const std::ptrdiff_t from_step = block.inner.step[1];
  const std::ptrdiff_t direct =
      to_step == sizeof(float) && from_step == sizeof(float) ? size & -lanes : 0;
  for (std::ptrdiff_t row = 0; row < block.outer.size; ++row) {
    if (direct != 0) {
      run(reinterpret_cast<float*>(block.at(0, row)), reinterpret_cast<float*>(block.at(1, row)),
          static_cast<std::size_t>(direct));
    }
    for (std::ptrdiff_t done = direct; done < size; done += tuning::kFloatRunTile) {
      const std::ptrdiff_t count = lesser(tuning::kFloatRunTile, size - done);
      const std::ptrdiff_t padded = (count + lanes - 1) & -lanes;
      const Byte* const from = pointer_to(block.at(1, row, done));
      Byte* const to = pointer_to(block.at(0, row, done));
      float tile[tuning::kFloatRunTile];
      for (std::ptrdiff_t i = 0; i < padded; ++i) {
        tile[i] = load<float>(from + lesser(i, count - 1) * from_step);
      }
      run(tile, tile, static_cast<std::size_t>(padded));
      for (std::ptrdiff_t i = 0; i < count; ++i) store(to + i * to_step, tile[i]);
    }
  }
}

}  // namespace pluck::detail
