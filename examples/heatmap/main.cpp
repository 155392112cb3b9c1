// SPDX-License-Identifier: Apache-2.0
// Where a network sees espresso, a cup and a tray in a photo: each map's peak, the best local
// maxima, and the connected regions.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

#include "../report.h"

namespace {

#include "../label_map/scores.inc"

constexpr int kMaps = 3;
constexpr int kMost = 6;

unsigned char scratch[640];
std::uint8_t place_memory[kMost * 4];
float score_memory[kMost];
std::uint8_t class_memory[kMost];

// Without `classes`, there is one result for each map.
void print(const pluck::TensorView& places, const std::uint8_t* classes) {
  const std::uint8_t* coordinate = place_memory;
  for (int i = 0; i < places.size(0); ++i) {
    std::printf("  %-9s %3d%%  at", kClassNames[classes != nullptr ? classes[i] : i],
                percent(score_memory[i]));
    for (int j = 0; j < places.size(1); ++j) std::printf(" %2d", *coordinate++);
    std::printf("\n");
  }
}

}  // namespace

int main() {
  pluck::KernelContext ctx(scratch, sizeof scratch);
  const auto maps = pluck::TensorView(kScores, {kRows, kColumns, kClasses}).narrow(2, 0, kMaps);
  const pluck::Quantization quantization{kScale, 0};
  const auto options = pluck::HeatmapOptions().set_logits(true).set_threshold(0.9F);
  auto places = pluck::Tensor::room(place_memory);
  auto scores = pluck::Tensor::room(score_memory);
  auto classes = pluck::Tensor::room(class_memory);

  report("keypoints (x, y)", ctx, [&] {
    pluck::heatmap_keypoints_out(ctx, maps, quantization, places, scores,
                                 pluck::KeypointOptions().set_logits(true));
  });
  print(places, nullptr);
  report("peaks (x, y)", ctx, [&] {
    pluck::heatmap_peaks_out(ctx, maps, quantization, kMost, places, scores, classes, pluck::none,
                             options);
  });
  print(places, class_memory);
  report("regions (x1, y1, x2, y2)", ctx, [&] {
    pluck::heatmap_regions_out(ctx, maps, quantization, kMost, places, scores, classes, pluck::none,
                               options);
  });
  print(places, class_memory);
  return ctx.ok() && scores.count() > 0 ? 0 : 1;
}
