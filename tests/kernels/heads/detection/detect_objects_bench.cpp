// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/heads/detection/raw_yolo.h"

namespace pluck::bench {
namespace {

PLUCK_WORKLOADS(detect_objects) {
  // A synthetic scene like a real YOLOv8n's at 192 x 192: 756 anchors, 24 of them candidates.
  using Model = RawYolo<192, 80>;
  auto& base = Model::describe(add("detect_objects_dfl", "detect_objects", Model::call));
  base.edit(2, plant_raw_objects<1>).edit(3, plant_raw_objects<5>).exact_room();
  base.neighbour("empty").edit(2, make_background).edit(3, make_background);
  auto& planes = base.neighbour("channels_first");
  for (std::size_t level = 0; level < 3; ++level) {
    planes.shape(2 + level, {576 >> 2 * level, kRawBoxChannels + 80})
        .layout(2 + level, Layout::transposed);
  }
}

}  // namespace
}  // namespace pluck::bench
