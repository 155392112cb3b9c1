// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/bench/sweep/plain_loops.h"
#include "tests/bench/sweep/sweep.h"
#include "tests/kernels/heads/detection/raw_yolo.h"

namespace pluck::bench {
namespace {

float logit(int8_t stored) {
  return static_cast<float>(stored - kRawLogits.zero_point) * kRawLogits.scale;
}

float plain_distance(const int8_t* bins) {
  const int peak = bins[plain_argmax<16, 1>(bins)];
  float total = 0, moment = 0;
  for (int i = 0; i < 16; ++i) {
    const float weight = std::exp(static_cast<float>(bins[i] - peak) * kRawLogits.scale);
    total += weight;
    moment += weight * static_cast<float>(i);
  }
  return moment / total;
}

// Thresholds on the stored integers, and decodes only the candidates.
template <int kSide, int kClasses>
void plain_raw_yolo(const int8_t* const (&levels)[3], float* rows) {
  constexpr int kChannels = kRawBoxChannels + kClasses;
  static PlainTopk<int8_t, 300> best;
  best.size = 0;
  for (int level = 0; level < 3; ++level) {
    const int side = kSide >> (3 + level);
    for (int cell = 0; cell < side * side; ++cell) {
      const int8_t* const scores = levels[level] + cell * kChannels + kRawBoxChannels;
      const int label = plain_argmax<kClasses, 1>(scores);
      if (scores[label] > kRawThreshold)
        best.offer(scores[label], (cell * 4 + level) * kClasses + label);
    }
  }
  int count = 0;
  for (int i = 0; i < best.size && count < kRawResults; ++i) {
    const int place = best.positions[i] / kClasses, level = place % 4, cell = place / 4;
    const int side = kSide >> (3 + level);
    float* const row = rows + 6 * count;
    const int x = cell % side, y = cell / side;
    const float centers[] = {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
    float box[4];
    for (int j = 0; j < 4; ++j) {
      const float center = centers[j % 2];
      const float distance = plain_distance(levels[level] + cell * kChannels + 16 * j);
      box[j] = (j < 2 ? center - distance : center + distance) * static_cast<float>(8 << level);
    }
    const auto label = static_cast<float>(best.positions[i] % kClasses);
    const float* other = rows;
    while (other != row && !(other[5] == label && plain_overlaps(other, box, 0.45F))) other += 6;
    if (other != row) continue;
    std::copy_n(box, 4, row);
    row[4] = 1 / (1 + std::exp(-logit(best.values[i])));
    row[5] = label;
    ++count;
  }
  for (float* row = rows; row != rows + 6 * count; row += 6) {
    for (int j = 0; j < 4; ++j) row[j] = std::clamp(2 * row[j], 0.0F, 2.0F * kSide);
  }
}

PLUCK_SWEEP(detect_objects) {
  constexpr int kSide = 32 * size(kDraw(1), {2, 3}, {4, 8}, {3, 7}, {6, 8});
  constexpr int kClasses = size(kDraw(2), {1, 2}, {1, 4}, {5, 21}, {80, 80});
  constexpr int kObjects = size(kDraw(3), {1, 1}, {1, 6}, {1, 4}, {2, 9});
  RawYolo<kSide, kClasses>::describe(row).exact_room().has_rounding_rival = true;
  row.edit(2, plant_raw_objects<kObjects / 2>).edit(3, plant_raw_objects<(kObjects + 1) / 2>);
  row.plain(loop([](In<float> /*scales*/, In<int32_t> /*zero_points*/, In<int8_t> fine,
                    In<int8_t> middle, In<int8_t> coarse, Out<float> rows) {
    plain_raw_yolo<kSide, kClasses>({fine, middle, coarse}, rows);
  }));
}

// Boxes of a decoded model, in pixels of an input that is as large as the prototypes.
template <int kSide>
void plant_boxes(Array& table) {
  test::Random random(2);
  for (Int i = 0; i < 4 * table.size(0); ++i) {
    const Int most = std::min<Int>(kSide * 16 / 5, 80);
    table.set_integer(i / 4 * table.size(1) + i % 4,
                      kRawLogits.zero_point + random.between(most / 3, most));
  }
}

constexpr int kMaskAnchors = 84;

PLUCK_SWEEP(instance_masks) {
  constexpr int kSide = size(kDraw(1), {16, 24}, {24, 40}, {25, 41}, {40, 64});
  constexpr int kDepth = kDraw.is(Kind::short_axis) ? one_of(kDraw(2), {4, 8}) : 32;
  constexpr int kMasks = size(kDraw(3), {1, 1}, {1, 4}, {1, 3}, {2, 6});
  constexpr bool kIsNhwc = either(kDraw(4));
  row.indices({kMasks}, kMaskAnchors).values(Type::i8, {kDepth, kSide, kSide});
  // Reversing the axes also swaps rows and columns, which costs neither side anything.
  if (kIsNhwc) row.layout(1, Layout::transposed);
  add_raw_quantizations(row, 1)
      .table(Type::i8, {kMaskAnchors, 5 + kDepth})
      .edit(4, plant_boxes<kSide>);
  set_quantization(row.set("num_coefficients", kDepth), kQuantized<int8_t>);
  for (const char* side : {"model_width", "model_height", "frame_width", "frame_height"})
    row.set(side, kSide);
  row.output(Type::u8).exact_room().scratch(ample_scratch).calling([](Arguments& a) {
    instance_masks_out(a.ctx, a.in[0], a.in[1], {{a.in[4], kRawLogits}}, kQuantized<int8_t>,
                       DetectorModel().set_num_coefficients(kDepth),
                       ImageGeometry().set_model_size(kSide, kSide).set_frame_size(kSide, kSide),
                       a.out[0]);
  });
  row.plain(loop([](In<Index> sources, In<int8_t> prototypes, In<float> /*scales*/,
                    In<int32_t> /*zero_points*/, In<int8_t> table, Out<uint8_t> masks) {
    std::fill_n(masks, kMasks * kSide * kSide, 0);
    for (int i = 0; i < kMasks && static_cast<std::uint32_t>(sources[i]) < kMaskAnchors; ++i) {
      const int8_t* const own = table + sources[i] * (5 + kDepth);
      const auto edge = [=](int axis, float half) {
        return std::clamp(
            static_cast<int>(std::ceil(logit(own[axis]) + half * logit(own[axis + 2]))), 0,
            int{kSide});
      };
      const int left = edge(0, -0.5F), right = edge(0, 0.5F), bottom = edge(1, 0.5F);
      for (int y = edge(1, -0.5F); y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
          int sum = 0;
          for (int k = 0; k < kDepth; ++k) {
            const int at = kIsNhwc ? (x * kSide + y) * kDepth + k : (k * kSide + y) * kSide + x;
            sum += (own[5 + k] - kRawLogits.zero_point) *
                   (prototypes[at] - kQuantized<int8_t>.zero_point);
          }
          masks[(i * kSide + y) * kSide + x] = sum > 0;
        }
      }
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
