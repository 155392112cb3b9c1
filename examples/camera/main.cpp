// SPDX-License-Identifier: Apache-2.0
// From a camera's frame to a face and its keypoints, with no loop over pixels or anchors.
//
// The network's step is a recording. BlazeFace ran on a host, on this frame, and its outputs are
// played back here. With a path as its argument, the program also writes a picture of the result.
#include <pluck/pluck.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "../report.h"
#include "picture.h"

namespace {

#include "recording.inc"

// RGB565, as a sensor gives it. The build turns frame.bin into this list.
alignas(4) const std::uint8_t kFrame[kHeight * kWidth * 2] = {
#include "frame.bin.inc"
};

constexpr int kMostFaces = 4, kKeypoints = 6;
const char* const kKeypointNames[kKeypoints] = {"right eye", "left eye",  "nose",
                                                "mouth",     "right ear", "left ear"};

unsigned char scratch[12 * 1024];
std::int8_t input_memory[kSide * kSide * 3];
float face_memory[kMostFaces * 6];
float keypoint_memory[kMostFaces * kKeypoints * 2];

// Whether the input is that of the recording, by the mean of each block.
bool is_recorded_input() {
  constexpr int kBlocks = kSide / kBlock;
  int sums[kBlocks * kBlocks * 3] = {};
  for (int i = 0; i < kSide * kSide * 3; ++i) {
    const int y = i / 3 / kSide, x = i / 3 % kSide;
    sums[(y / kBlock * kBlocks + x / kBlock) * 3 + i % 3] += input_memory[i];
  }
  const std::int8_t* mean = kInputMeans;
  for (const int sum : sums) {
    if (std::abs(sum - *mean++ * kBlock * kBlock) > 2 * kBlock * kBlock) return false;
  }
  return true;
}

// Whether the first face is within 3 pixels of the one that MediaPipe finds.
bool is_makers_face() {
  bool is_near = std::abs(percent(face_memory[4]) - percent(kFaceScore)) <= 3;
  for (int i = 0; i < 4 + 2 * kKeypoints; ++i) {
    const float found = i < 4 ? face_memory[i] : keypoint_memory[i - 4];
    is_near = is_near && std::abs(static_cast<double>(found) - kFacePoints[i]) <= 3;
  }
  return is_near;
}

int pixel(float coordinate) { return static_cast<int>(coordinate); }

void show_face(const float* face, const float* point, Picture<kWidth, kHeight>& picture) {
  const int x1 = pixel(face[0]), y1 = pixel(face[1]), x2 = pixel(face[2]), y2 = pixel(face[3]);
  std::printf("   face %d%% from (%d, %d) to (%d, %d)\n", percent(face[4]), x1, y1, x2, y2);
  picture.outline(x1, y1, x2, y2, 0x00FF40);
  for (const char* name : kKeypointNames) {
    const int x = pixel(*point++), y = pixel(*point++);
    std::printf("     %-9s (%d, %d)\n", name, x, y);
    picture.fill(x - 2, y - 2, x + 2, y + 2, 0x000000);
    picture.fill(x - 1, y - 1, x + 1, y + 1, 0x00E0FF);
  }
}

}  // namespace

int main(int argc, char** argv) {
  pluck::KernelContext ctx(scratch, sizeof scratch);
  const auto geometry =
      pluck::ImageGeometry().set_frame_size(kWidth, kHeight).set_model_size(kSide, kSide);

  // The model takes [-1, 1].
  const pluck::TensorView frame(kFrame, {kHeight, kWidth, 2});
  const auto options = pluck::FrameOptions().set_mean(128).set_deviation(127.5F);
  auto input = pluck::Tensor::room(input_memory);
  report("1. 320x240 RGB565 frame to a 128x128 int8 input, letterboxed", ctx, [&] {
    pluck::frame_to_tensor_out(ctx, frame, pluck::PixelFormat::rgb565, geometry, {1 / 127.5F, 0},
                               input, options);
  });

  std::printf("2. BlazeFace: not run here. Its outputs for this frame are a recording.\n");
  const pluck::TensorView boxes(kBoxes, {kAnchors, 4 + 2 * kKeypoints});
  const pluck::TensorView scores(kScores, {kAnchors, 1});

  auto faces = pluck::Tensor::room(face_memory);
  auto keypoints = pluck::Tensor::room(keypoint_memory);
  report("3. 896 anchors to faces and keypoints, in frame pixels", ctx, [&] {
    pluck::detect_objects_out(ctx, {{boxes, kBoxesQuantization}, {scores, kScoresQuantization}},
                              pluck::blazeface_model(), geometry, faces, pluck::none, keypoints,
                              pluck::none,
                              pluck::DetectObjectsOptions().set_max_detections(kMostFaces));
  });
  if (!ctx.ok()) return 1;

  static Picture<kWidth, kHeight> picture;
  picture.read_rgb565(kFrame);
  for (std::ptrdiff_t i = 0; i < faces.size(0); ++i) {
    show_face(face_memory + 6 * i, keypoint_memory + i * 2 * kKeypoints, picture);
  }
  const bool is_right = is_recorded_input() && faces.size(0) == 1 && is_makers_face();
  std::printf("This %s what MediaPipe's own pipeline finds, within 3 pixels.\n",
              is_right ? "is" : "is NOT");
  if (argc > 1) {
    const bool is_written = picture.write_png(argv[1]);
    std::printf("%s %s\n", is_written ? "Wrote" : "Could not write", argv[1]);
    if (!is_written) return 1;
  }
  return is_right ? 0 : 1;
}
