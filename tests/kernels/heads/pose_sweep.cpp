// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/bench/sweep/plain_loops.h"
#include "tests/bench/sweep/sweep.h"

namespace pluck::bench {
namespace {

template <const Draw& kDraw>
struct Pose {
  using T = OneOf<kDraw(1), int8_t, int8_t, uint8_t, float>;
  static constexpr int kSide = size(kDraw(2), {4, 8}, {16, 32}, {9, 33}, {32, 48});
  static constexpr int kPoints = size(kDraw(3), {1, 3}, {2, 6}, {5, 21}, {17, 17});
  // A frame of twice the model's size, at a stride of 4.
  static constexpr ImageGeometry kGeometry = {8 * kSide, 8 * kSide, 4 * kSide, 4 * kSide};

  static void add_input(Workload& row, int channels, const char* prefix) {
    set_quantization(row.values(type_of<T>(), {kSide, kSide, channels}), kQuantized<T>, prefix);
  }
  static void add_outputs(Workload& row) {
    row.set("frame_width", 8 * kSide).set("frame_height", 8 * kSide);
    row.set("model_width", 4 * kSide).set("model_height", 4 * kSide);
    row.output(Type::f32).output(Type::f32).has_rounding_rival = true;
  }
  static float value(T element) {
    return (static_cast<float>(element) - kQuantized<T>.zero_point) * kQuantized<T>.scale;
  }
  // Writes the point of `cell`, given its offsets (y, x).
  static void write(int cell, const T* offsets, float* point) {
    const int y = cell / kSide;
    point[0] = (static_cast<float>(cell % kSide) + value(offsets[1])) * 8;
    point[1] = (static_cast<float>(y) + value(offsets[0])) * 8;
  }

  template <int kStep>
  static int nearest(const T* map, float guess_x, float guess_y) {
    float best = 0;
    int cell = 0;
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const float score = value(map[(y * kSide + x) * kStep]);
        if (score <= 1.79F * best) continue;
        const float dx = static_cast<float>(x) - guess_x, dy = static_cast<float>(y) - guess_y;
        const float weight = score / (1.8F + std::sqrt(dx * dx + dy * dy));
        if (weight > best) best = weight, cell = y * kSide + x;
      }
    }
    return cell;
  }
};

PLUCK_SWEEP(pose) {
  using P = Pose<kDraw>;
  using T = typename P::T;
  P::add_input(row, P::kPoints, "");
  P::add_input(row, 2 * P::kPoints, "offsets_");
  P::add_outputs(row.set("offset_layout", "yx"));
  row.calling([](Arguments& a) {
    pose_out(a.ctx, a.in[0], a.in[1], kQuantized<T>, kQuantized<T>, P::kGeometry, a.out[0],
             a.out[1], PoseOptions().set_offset_layout(OffsetLayout::yx));
  });
  row.plain(loop([](In<T> maps, In<T> offsets, Out<float> points, Out<float> scores) {
    for (int k = 0; k < P::kPoints; ++k) {
      const int cell = plain_argmax<P::kSide * P::kSide, P::kPoints>(maps + k);
      P::write(cell, offsets + 2 * (cell * P::kPoints + k), points + 2 * k);
      scores[k] = P::value(maps[cell * P::kPoints + k]);
    }
  }));
}

PLUCK_SWEEP(movenet) {
  using P = Pose<kDraw>;
  using T = typename P::T;
  P::add_input(row, 1, "center_");
  P::add_input(row, P::kPoints, "");
  P::add_input(row, 2 * P::kPoints, "regressions_");
  P::add_input(row, 2 * P::kPoints, "offsets_");
  P::add_outputs(row);
  row.no_output().no_output().calling([](Arguments& a) {
    movenet_out(a.ctx, a.in[0], a.in[1], a.in[2], a.in[3], kQuantized<T>, kQuantized<T>,
                kQuantized<T>, kQuantized<T>, P::kGeometry, a.out[0], a.out[1]);
  });
  row.plain(loop([](In<T> center, In<T> maps, In<T> regressions, In<T> offsets, Out<float> points,
                    Out<float> scores) {
    constexpr int kMiddle = P::kSide / 2;
    const int person = P::template nearest<1>(center, kMiddle, kMiddle), y = person / P::kSide;
    for (int k = 0; k < P::kPoints; ++k) {
      const T* const step = regressions + 2 * (person * P::kPoints + k);
      const int cell = P::template nearest<P::kPoints>(
          maps + k, static_cast<float>(person % P::kSide) + P::value(step[1]),
          static_cast<float>(y) + P::value(step[0]));
      P::write(cell, offsets + 2 * (cell * P::kPoints + k), points + 2 * k);
      scores[k] = P::value(maps[cell * P::kPoints + k]);
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
