// SPDX-License-Identifier: Apache-2.0
// All that a program does before and after three of MediaPipe's networks, for Python to call. Each
// function returns -1 if pluck refuses the call.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>

namespace {

// As MODELS in test_pipelines.py.
enum Model : std::uint8_t { kFace, kPalm, kSelfie };
constexpr pluck::ImageGeometry kGeometries[] = {
    pluck::ImageGeometry().set_frame_size(640, 480).set_model_size(128, 128),
    pluck::ImageGeometry().set_frame_size(576, 432).set_model_size(192, 192),
    pluck::ImageGeometry().set_frame_size(768, 768).set_model_size(256, 256)};

constexpr int kMostDetections = 8;

unsigned char scratch[64 * 1024];

int unless_refused(const pluck::KernelContext& ctx, std::ptrdiff_t result) {
  if (ctx.ok()) return static_cast<int>(result);
  char message[128];
  pluck::format_failure(ctx.failure(), message, sizeof message);
  std::puts(message);
  return -1;
}

}  // namespace

// Returns the side of the square input.
extern "C" [[gnu::visibility("default")]] int make_input(int model, bool is_yuyv,
                                                         const std::uint8_t* pixels, float* input,
                                                         int room) {
  pluck::KernelContext ctx(scratch, sizeof scratch);
  const pluck::ImageGeometry& geometry = kGeometries[model];
  const pluck::TensorView frame(pixels, {geometry.frame_height, geometry.frame_width, 2});
  auto tensor = pluck::Tensor::room(input, static_cast<std::size_t>(room));
  pluck::FrameOptions options;
  if (model == kFace) options.set_mean(127.5F).set_deviation(127.5F);
  pluck::frame_to_tensor_out(ctx, frame,
                             is_yuyv ? pluck::PixelFormat::yuyv : pluck::PixelFormat::rgb565,
                             geometry, {}, tensor, options);
  return unless_refused(ctx, tensor.size(0));
}

// Returns the number of detections.
extern "C" [[gnu::visibility("default")]] int find_objects(int model, const float* boxes,
                                                           const float* scores, int anchors,
                                                           int points, float* rows,
                                                           float* keypoints) {
  pluck::KernelContext ctx(scratch, sizeof scratch);
  auto found = pluck::Tensor::room(rows, std::size_t{6} * kMostDetections);
  pluck::detect_objects_out(
      ctx,
      {pluck::TensorView(boxes, {anchors, 4 + 2 * points}),
       pluck::TensorView(scores, {anchors, 1})},
      model == kFace ? pluck::blazeface_model() : pluck::palm_model(), kGeometries[model], found,
      pluck::none,
      pluck::Tensor::room(keypoints, static_cast<std::size_t>(points) * 2 * kMostDetections));
  return unless_refused(ctx, found.size(0));
}

extern "C" [[gnu::visibility("default")]] int find_person(const float* probabilities, bool* mask) {
  constexpr int kHeight = kGeometries[kSelfie].frame_height,
                kWidth = kGeometries[kSelfie].frame_width;
  static float memory[kHeight * kWidth];
  pluck::KernelContext ctx;
  auto resized = pluck::Tensor::room(memory);
  pluck::resize_out(ctx, pluck::TensorView(probabilities, {256, 256, 1}), kHeight, kWidth, resized);
  pluck::compare_scalar_out(ctx, resized, 0.5, pluck::Relation::greater,
                            pluck::Tensor::fixed(mask, {kHeight, kWidth, 1}));
  return unless_refused(ctx, 0);
}
