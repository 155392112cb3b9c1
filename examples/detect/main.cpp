// SPDX-License-Identifier: Apache-2.0
// Boxes in a 640 x 480 frame, from a synthetic int8 output of a 256 x 256 YOLOv8.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

#include "../report.h"

namespace {

constexpr int kAnchors = 1344;
constexpr int kFields = 4 + 80;
constexpr int kMost = 10;
constexpr pluck::Quantization kQuantization{1.0F / 256, -128};

struct Object {
  int box[4];  // Centre and size, in the model's pixels.
  int label;
};
constexpr Object kScene[] = {
    {{70, 130, 50, 140}, 0}, {{90, 170, 90, 70}, 1}, {{225, 110, 80, 50}, 2}};
const char* const kClassNames[] = {"person", "bicycle", "car"};

std::int8_t model_output[kFields][kAnchors];
unsigned char scratch[3072];
float box_memory[kMost * 4];
float score_memory[kMost];
std::uint8_t class_memory[kMost];

// Stands in for the NPU: faint noise, and five slightly different boxes for each object.
void run_model() {
  std::uint32_t noise = 1;
  for (auto& row : model_output) {
    for (std::int8_t& value : row) {
      value = static_cast<std::int8_t>(((noise = noise * 69069 + 1) >> 27) - 128);
    }
  }
  for (const Object& object : kScene) {
    for (int copy = 0; copy < 5; ++copy) {
      const int anchor = 400 * object.label + 31 * copy;
      for (int i = 0; i < 4; ++i) {
        model_output[i][anchor] = static_cast<std::int8_t>(object.box[i] + copy - 128);
      }
      model_output[4 + object.label][anchor] =
          static_cast<std::int8_t>(110 - 25 * object.label - 9 * copy);
    }
  }
}

}  // namespace

int main() {
  run_model();
  pluck::KernelContext ctx(scratch, sizeof scratch);
  const pluck::TensorView predictions({&model_output[0][0], kFields * kAnchors},
                                      {1, kFields, kAnchors});
  auto boxes = pluck::Tensor::room(box_memory);
  auto scores = pluck::Tensor::room(score_memory);
  auto classes = pluck::Tensor::room(class_memory);
  const auto options = pluck::DetectOptions()
                           .set_num_classes(kFields - 4)
                           .set_max_detections(kMost)
                           .set_normalized(true)
                           .set_model_size(256, 256)
                           .set_image_size(640, 480);
  const auto detect = [&] {
    pluck::detect_out(ctx, predictions, kQuantization, pluck::YoloFormat::v8, boxes, scores,
                      classes, pluck::none, options);
  };
  if (!report("detect", ctx, detect)) return 1;

  for (int i = 0; i < scores.count(); ++i) {
    std::printf("  %-8s %3d%%  at", kClassNames[class_memory[i]], percent(score_memory[i]));
    for (int j = 0; j < 4; ++j) std::printf(" %3d", static_cast<int>(box_memory[4 * i + j]));
    std::printf("\n");
  }
  return scores.count() == 3 ? 0 : 1;
}
