// SPDX-License-Identifier: Apache-2.0
#include <string>
#include <utility>

#include "tests/kernels/spatial/camera/camera_rows.h"

namespace pluck::bench {
namespace {

constexpr CameraCall kTo96{Pixels::rgb565, FrameFilter::bilinear, 320, 240, 96};
constexpr CameraCall kTo192{Pixels::rgb565, FrameFilter::bilinear, 320, 240, 192};

template <const CameraCall& kCall>
void add_camera(const std::string& name) {
  using Row = CameraRow<kCall>;
  Row::describe(add(name, "frame_to_tensor", Row::one_tensor)).plain(Row::plain_one_tensor);
}

// Each kind of format with each filter.
template <int kNumber>
constexpr CameraCall kPairing{static_cast<Pixels>(kNumber / 3),
                              static_cast<FrameFilter>(kNumber % 3), 208, 160, 64};

template <int... kNumber>
void add_pairings(std::integer_sequence<int, kNumber...> /*numbers*/) {
  const auto name = [](int number) {
    return std::string("frame_") + kFormatNames[number / 3] + "_" + kFilterNames[number % 3];
  };
  (add_camera<kPairing<kNumber>>(name(kNumber)), ...);
}

PLUCK_WORKLOADS(camera) {
  add_camera<kTo96>("camera_96");
  add_camera<kTo192>("camera_192");
  add_pairings(std::make_integer_sequence<int, 3 * std::size(kFormatNames)>());
}

}  // namespace
}  // namespace pluck::bench
