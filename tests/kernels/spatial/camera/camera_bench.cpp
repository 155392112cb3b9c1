#include "tests/kernels/spatial/camera/camera_rows.h"

namespace pluck::bench {
namespace {

constexpr CameraCall kTo96{Pixels::rgb565, FrameFilter::bilinear, 320, 240, 96};
constexpr CameraCall kTo192{Pixels::rgb565, FrameFilter::bilinear, 320, 240, 192};

template <const CameraCall& kCall>
void add_camera(const char* name) {
  using Row = CameraRow<kCall>;
  Row::describe(add(name, "frame_to_tensor", Row::one_tensor)).plain(Row::plain_one_tensor);
}

PLUCK_WORKLOADS(camera) {
  add_camera<kTo96>("camera_96");
  add_camera<kTo192>("camera_192");
}

}  // namespace
}  // namespace pluck::bench
