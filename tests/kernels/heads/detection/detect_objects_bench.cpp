#include "tests/kernels/heads/detection/raw_yolo.h"

namespace pluck::bench {
namespace {

PLUCK_WORKLOADS(detect_objects) {
  // A synthetic scene like a real YOLOv8n's at 192 x 192: 756 anchors, 24 of them candidates.
  using Model = RawYolo<192, 80>;
  auto& base = Model::describe(add("detect_objects_dfl", "detect_objects", Model::call));
  base.edit(2, plant_raw_objects<1>).edit(3, plant_raw_objects<5>).exact_room();
  base.neighbour("empty").edit(2, make_background).edit(3, make_background);
  base.neighbour("padded").padded(2, 16).padded(3, 16).padded(4, 16);
  base.neighbour("transposed")
      .layout(2, Layout::transposed)
      .layout(3, Layout::transposed)
      .layout(4, Layout::transposed);
}

}  // namespace
}  // namespace pluck::bench
