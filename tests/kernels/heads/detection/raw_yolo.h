// SPDX-License-Identifier: Apache-2.0
// Benchmark rows of YOLOv8's raw int8 outputs: one [H, W, 64 + C] for each of three strides.
#pragma once

#include <cmath>

#include "tests/bench/harness/workload.h"
#include "tests/support/random.h"

namespace pluck::bench {

inline constexpr Quantization kRawLogits{0.3125F, 47};
inline constexpr int kRawBoxChannels = 64, kRawResults = 20;
// The greatest stored logit whose sigmoid is not above 0.25.
inline constexpr int kRawThreshold = 43;

/// Appends the inputs `scales` and `zero_points` for `count` tensors of `kRawLogits`.
inline Workload& add_raw_quantizations(Workload& row, Int count) {
  const std::size_t first = row.inputs.size();
  row.table(Type::f32, {count}).edit(first, [](Array& scales) {
    for (Int i = 0; i < scales.count(); ++i)
      scales.set(i, test::from_real(Type::f32, kRawLogits.scale));
  });
  return row.table(Type::i32, {count}).edit(first + 1, [](Array& zeros) {
    for (Int i = 0; i < zeros.count(); ++i) zeros.set_integer(i, kRawLogits.zero_point);
  });
}

/// As in a real model: each side's logits fall away from a peak, and no class is near the
/// threshold.
inline void make_background(Array& level) {
  test::Random random(1);
  const Int channels = level.shape.back();
  for (Int i = 0; i < level.count(); ++i) {
    const Int channel = i % channels, away = channel % 16 - 2 - channel / 16 % 2;
    const Int noise = static_cast<Int>(random.bits() % 32);
    level.set_integer(
        i, channel < kRawBoxChannels ? 66 - 3 * (away < 0 ? -away : away) + noise / 8 : noise - 20);
  }
}

/// Adds objects to that, each of which lights 2 x 2 cells.
template <int kObjects>
void plant_raw_objects(Array& level) {
  make_background(level);
  test::Random random(2);
  const Int channels = level.shape.back(), side = std::llround(std::sqrt(level.count() / channels));
  for (Int object = 0; object < kObjects; ++object) {
    const Int x = random.below(side - 1), y = random.below(side - 1);
    const Int channel = random.between(kRawBoxChannels, channels - 1);
    for (Int i = 0; i < 4; ++i) {
      level.set_integer(((y + i / 2) * side + x + i % 2) * channels + channel,
                        random.between(kRawThreshold + 1, 56));
    }
  }
}

/// A square model of `kSide` pixels, whose frame is twice as large.
template <int kSide, int kClasses>
struct RawYolo {
  static constexpr auto kGeometry =
      ImageGeometry().set_model_size(kSide, kSide).set_frame_size(2 * kSide, 2 * kSide);

  static void call(Arguments& a) {
    detect_objects_out(a.ctx, {{a.in[2], kRawLogits}, {a.in[3], kRawLogits}, {a.in[4], kRawLogits}},
                       yolov8_raw_model(kClasses), kGeometry, a.out[0], none, none, none,
                       DetectObjectsOptions().set_max_detections(kRawResults));
  }

  /// The levels are the inputs 2, 3 and 4.
  static Workload& describe(Workload& row) {
    add_raw_quantizations(row, 3);
    for (const Int stride : {8, 16, 32}) {
      row.values(Type::i8, {kSide / stride, kSide / stride, kRawBoxChannels + kClasses});
      row.edit(row.inputs.size() - 1, make_background);
    }
    row.set("box_coding", "dfl").set("num_classes", kClasses).set("logits", 1).set("clip", 1);
    row.set("model_width", kSide).set("model_height", kSide);
    row.set("frame_width", 2 * kSide)
        .set("frame_height", 2 * kSide)
        .set("max_detections", kRawResults);
    row.output(Type::f32).no_output().no_output().no_output().calling(call);
    return row.scratch([](Arguments& /*a*/) { return std::size_t{14 * 1024}; });
  }
};

}  // namespace pluck::bench
