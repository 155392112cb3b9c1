// SPDX-License-Identifier: Apache-2.0
// What a call by name cannot show: the typed list of tensors, the presets, and the numbers in a
// refusal.
#include <pluck/pluck.h>

#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace pluck {
namespace {

constexpr auto kGeometry = ImageGeometry().set_model_size(64, 32).set_frame_size(128, 64);
constexpr Quantization kLogits{0.25F, 40};

// A raw YOLOv8 of 2 classes, whose 66 channels are padded to 80. One cell of each of two levels has
// an object.
struct RawModel {
  RawModel() {
    memory[(1 * 8 + 2) * 80 + 65] = 50;
    memory[(32 + 8 + 1) * 80 + 64] = 45;
  }
  TensorView level(int number) const {
    const std::ptrdiff_t height = 4 >> number, width = 8 >> number, before[] = {0, 32, 40};
    return TensorView(memory, {height, width, 66}, {80 * width, 80, 1}, 80 * before[number]);
  }
  Error detect(const DetectorModel& model, const ImageGeometry& geometry = kGeometry) {
    ctx.clear();
    return detect_objects_out(ctx, {{level(0), kLogits}, {level(1), kLogits}, {level(2), kLogits}},
                              model, geometry, detections, sources);
  }
  void check_failure(Error error, const std::string& argument, std::int64_t found,
                     std::int64_t expected) const {
    CHECK(ctx.error() == error);
    if (!PLUCK_NO_MESSAGES) CHECK(ctx.failure().argument == argument);
    CHECK(ctx.failure().value == found);
    CHECK(ctx.failure().limit == expected);
  }

  std::int8_t memory[42 * 80] = {};
  float rows[4][6] = {};
  std::int32_t anchors[4] = {};
  std::vector<unsigned char> scratch = std::vector<unsigned char>(8192);
  KernelContext ctx{scratch.data(), scratch.size()};
  Tensor detections = Tensor::room(&rows[0][0], 24), sources = Tensor::room(anchors);
};

TEST_CASE_METHOD(RawModel, "a preset reads padded levels", "[heads][detect_objects]") {
  REQUIRE(detect(yolo11_raw_model(2)) == Error::ok);
  CHECK(detections.shape() == Shape{2, 6});
  CHECK((anchors[0] == 10 && anchors[1] == 41 && rows[0][5] == 1 && rows[1][5] == 0));
  // Equal bins put each side 7.5 cells away, which the frame clips.
  CHECK((rows[0][0] == 0 && rows[0][2] == 128));
  REQUIRE(detect(yolov8_raw_model(2).set_clip(false)) == Error::ok);
  CHECK((rows[0][0] == -80 && rows[0][1] == -96 && rows[0][2] == 160 && rows[0][3] == 144));
}

TEST_CASE_METHOD(RawModel, "a misfit is refused with both sizes", "[heads][detect_objects]") {
  detect(yolov8_raw_model(80));
  check_failure(Error::shape_mismatch, "tensors", 66, 144);
  detect(yolov8_raw_model(2), ImageGeometry(kGeometry).set_model_size(32, 64));
  check_failure(Error::shape_mismatch, "tensors", 4, 8);
  detect(yolov8_raw_model(2).set_grid({4}));
  check_failure(Error::invalid_argument, "tensors", 3, 4);
  detect(yolov8_raw_model(2).set_score_tensors(3));
  check_failure(Error::invalid_argument, "tensors", 3, 4);
  detect(yolov8_raw_model(2).set_score_tensors(2));
  check_failure(Error::invalid_argument, "score_tensors", 2, 3);
  detect(yolov8_raw_model(2).set_objectness(static_cast<Objectness>(3)));
  check_failure(Error::invalid_argument, "objectness", 3, 2);
  detect(yolov8_raw_model(2).set_suppression(static_cast<Suppression>(3)));
  check_failure(Error::invalid_argument, "suppression", 3, 2);
  CHECK(detections.count() == 0);
}

TEST_CASE_METHOD(RawModel, "every tensor of a list is checked", "[heads][detect_objects]") {
  const TensorView fine = level(0), middle = level(1), coarse = level(2);
  const DetectorModel model = yolov8_raw_model(2);
  ModelOutput list[] = {{fine, kLogits}, {middle, kLogits}, {coarse, kLogits}};
  const auto detect_into = [&](Tensor anchors_out) {
    ctx.clear();
    return detect_objects_out(ctx, list, model, kGeometry, detections, anchors_out);
  };
  CHECK(detect_into(Tensor::room(memory + 41 * 80, 4)) == Error::overlap);
  // The padding is no part of a tensor.
  CHECK(detect_into(Tensor::room(memory + 40 * 80 + 70, 4)) == Error::ok);
  CHECK(detect_objects_out(ctx, ModelOutputs::of(nullptr, 3), model, kGeometry, detections) ==
        Error::invalid_argument);
  const TensorView no_data = TensorView::spec(Dtype::i8, coarse.shape());
  list[2].view = &no_data;
  CHECK(detect_into(sources) == Error::invalid_tensor);
  CHECK(detect_objects_shape(list, model, kGeometry)[0] == Shape{42, 6});
  list[2].view = nullptr;
  CHECK(detect_into(sources) == Error::invalid_tensor);

  list[2].view = &coarse;
  const TensorView in_scratch(ConstBuffer(reinterpret_cast<std::int8_t*>(scratch.data()), 132),
                              coarse.shape());
  CHECK(detect_into(sources) == Error::ok);
  list[2].view = &in_scratch;
  CHECK(detect_into(sources) == Error::overlap);
}

TEST_CASE_METHOD(RawModel, "a detector's outputs keep clear of its scratch",
                 "[heads][detect_objects]") {
  sources = Tensor::room(reinterpret_cast<std::int8_t*>(scratch.data()) + 64, 4);
  CHECK(detect(yolov8_raw_model(2)) == Error::overlap);
}

TEST_CASE_METHOD(RawModel, "masks keep clear of the model's tensors", "[heads][instance_masks]") {
  const DetectorModel model = yolov8_raw_model(1).set_num_coefficients(1);
  const std::int8_t prototype[] = {1, -1, 0, 2};
  std::uint8_t cells[4] = {};
  const auto masks_into = [&](Tensor masks, const TensorView& coarse) {
    ctx.clear();
    return instance_masks_out(ctx, TensorView(anchors, {1}), TensorView(prototype, {1, 2, 2}),
                              {{level(0), kLogits}, {level(1), kLogits}, {coarse, kLogits}}, {},
                              model, kGeometry, masks);
  };
  anchors[0] = 10;
  REQUIRE(masks_into(Tensor::room(cells), level(2)) == Error::ok);
  CHECK((cells[0] == 1 && cells[1] == 0 && cells[2] == 0 && cells[3] == 1));
  CHECK(masks_into(Tensor::room(memory + 41 * 80, 4), level(2)) == Error::overlap);
  const TensorView in_scratch(ConstBuffer(reinterpret_cast<std::int8_t*>(scratch.data()), 132),
                              level(2).shape());
  CHECK(masks_into(Tensor::room(cells), in_scratch) == Error::overlap);
}

TEST_CASE("a detector's scratch does not grow with its anchors", "[heads][detect_objects]") {
  for (const int side : {192, 640, 1280}) {
    const auto level = [&](int stride) {
      return TensorView::spec(Dtype::i8, {side / stride, side / stride, 144});
    };
    const auto geometry = ImageGeometry().set_model_size(side, side).set_frame_size(640, 480);
    CHECK(detect_objects_scratch({level(8), level(16), level(32)}, yolov8_raw_model(80), geometry)
              .best == 28 * 300 + 3 * 1600 + 423);
  }
  const TensorView endless = TensorView::spec(Dtype::i8, {84, 1}).broadcast({84, INT32_MAX / 84});
  CHECK(detect_objects_scratch({endless}, yolov8_model(80), {}).error == Error::ok);
  CHECK(detect_objects_scratch({endless, endless}, yolov8_model(80), {}).error ==
        Error::shape_mismatch);
  const TensorView longest = TensorView::spec(Dtype::i8, {1, 4}).broadcast({INT32_MAX / 4, 4});
  const TensorView scores = TensorView::spec(Dtype::i8, {1, 1});
  CHECK(detect_objects_scratch({longest, longest, longest, longest, longest, scores},
                               DetectorModel().set_score_tensors(1), {})
            .error == Error::shape_mismatch);
}

}  // namespace
}  // namespace pluck
