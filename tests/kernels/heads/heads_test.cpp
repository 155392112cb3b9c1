// SPDX-License-Identifier: Apache-2.0
// What the comparison with the reference does not show: scratch bounds, the names in refusals, and
// answers worked out by hand.
#include <pluck/pluck.h>

#include <cmath>
#include <string>
#include <vector>

#include "tests/support/catch.h"

namespace pluck {
namespace {

TensorView spec(const Shape& shape) { return TensorView::spec(Dtype::i8, shape); }

template <class T>
std::vector<T> elements(const Tensor& tensor) {
  return {tensor.data_as<T>(), tensor.data_as<T>() + tensor.count()};
}

using Ints = std::vector<std::int32_t>;
using Reals = std::vector<float>;

struct Bench {
  // Checks that the last call was refused so, with no output shaped.
  void refused(Error error, const std::string& argument) {
    CHECK(ctx.error() == error);
    if (!PLUCK_NO_MESSAGES) CHECK(ctx.failure().argument == argument);
    for (const Tensor* out : {&boxes, &scores, &places, &classes, &dropped}) {
      CHECK(out->shape() == Shape(0));
    }
    ctx.clear();
  }
  void refused(const std::string& argument) { refused(Error::invalid_argument, argument); }

  TensorView zeros(const Shape& shape) const { return TensorView(zero, {}).broadcast(shape); }

  const std::int8_t zero[1] = {};
  alignas(8) unsigned char scratch[3072] = {};
  float reals[2][32] = {};
  std::int32_t integers[3][32] = {};
  KernelContext ctx{scratch, sizeof scratch};
  Tensor boxes = Tensor::room(reals[0]), scores = Tensor::room(reals[1]);
  Tensor places = Tensor::room(integers[0]), classes = Tensor::room(integers[1]),
         dropped = Tensor::room(integers[2]);
};

TEST_CASE("the heads' scratch does not grow with the model", "[heads]") {
  CHECK(classify_scratch(spec({1001}), {}, 5).best == 47);
  CHECK(classify_scratch(spec({1001}), {}, 1001).least == 255);
  CHECK(detect_scratch(spec({84, 1344}), {}, YoloFormat::v8).best == 2807);
  CHECK(
      detect_scratch(spec({25200, 1208}), {}, YoloFormat::v5, DetectOptions().set_multi_label(true))
          .best == 2807);
  CHECK(detect_ssd_scratch(spec({1917, 4}), spec({1917, 90}), spec({1917, 4}), {}).best == 2807);
  CHECK(heatmap_peaks_scratch(spec({512, 512, 80}), {}, 100).best == 8 * 100 + 7);
  CHECK(heatmap_regions_scratch(spec({4000, 40, 300}), {}, 10).best == 20 * 40 + 8 * 10 + 7);
  CHECK(sample_scratch(spec({128256}), {}, 0).best == 8 * 64 + 15);
  CHECK(sample_scratch(spec({128256}), {}, 0, SampleOptions().set_temperature(0)).best == 15);
  for (const ScratchSize size :
       {heatmap_keypoints_scratch(spec({64, 48, 17}), {}), segment_scratch(spec({64, 64, 21}), 2),
        ctc_scratch(spec({1000, 5000}), none)}) {
    CHECK(size.error == Error::ok);
    CHECK(size.best == 0);
  }
}

TEST_CASE_METHOD(Bench, "detect keeps the best candidates, not the first, and counts the rest",
                 "[heads]") {
  const float rows[] = {10, 10,   4,  4,  0.3F, 20, 10,   4, 4, 0.4F, 30, 10,   4,
                        4,  0.8F, 30, 11, 4,    4,  0.9F, 0, 0, 1,    1,  0.25F};
  const auto options =
      DetectOptions().set_max_candidates(3).set_model_size(32, 32).set_image_size(64, 32);
  REQUIRE(detect_out(ctx, {rows, {5, 5}}, {}, YoloFormat::v8_transposed, boxes, scores, classes,
                     dropped, options) == Error::ok);
  CHECK(elements<float>(boxes) == Reals{56, 2, 64, 10, 36, 0, 44, 8});
  CHECK(elements<float>(scores) == Reals{0.9F, 0.4F});
  CHECK(elements<std::int32_t>(dropped) == Ints{1});
}

TEST_CASE_METHOD(Bench, "a pose model's keypoints are not taken for classes", "[heads]") {
  const TensorView pose = zeros({1, 56, 10});
  const auto person = DetectOptions().set_num_classes(1);
  detect_out(ctx, pose, {}, YoloFormat::v8, boxes, scores, classes, none, person);
  if (!PLUCK_NO_MESSAGES) {
    CHECK(ctx.failure().axis == 1);
    CHECK(ctx.failure().value == 56);
    CHECK(ctx.failure().limit == 5);
  }
  refused(Error::shape_mismatch, "predictions");
  CHECK(detect_out(ctx, pose.narrow(-2, 0, 5), {}, YoloFormat::v8, boxes, scores, classes, none,
                   person) == Error::ok);
}

TEST_CASE_METHOD(Bench, "the picture in a letterbox maps to the whole image", "[heads]") {
  // The rows that Ultralytics resizes the image to, and pads above it. The first two are ties.
  const auto [width, height, model, rows, above] = GENERATE(table<int, int, int, int, int>(
      {{640, 425, 320, 212, 54}, {640, 427, 320, 214, 53}, {752, 480, 96, 61, 17}}));
  const auto side = static_cast<float>(model);
  const auto inner = static_cast<float>(rows);
  // The middle half of the picture, so that clipping hides nothing.
  const float box[] = {side / 2, static_cast<float>(above) + inner / 2, side / 2, inner / 2, 1};
  detect_out(ctx, {box, {5, 1}}, {}, YoloFormat::v8, boxes, scores, classes, none,
             DetectOptions().set_model_size(model, model).set_image_size(width, height));
  REQUIRE(boxes.count() == 4);
  const double expected[] = {0.25 * width, 0.25 * height, 0.75 * width, 0.75 * height};
  for (int i = 0; i < 4; ++i) CHECK(std::abs(reals[0][i] - expected[i]) <= 0.001);
}

TEST_CASE_METHOD(Bench, "a threshold moves through the sigmoid exactly, for every int8",
                 "[heads]") {
  const auto logits = HeatmapOptions().set_logits(true);
  for (int q = -128; q <= 127; ++q) {
    const std::int8_t cell[] = {static_cast<std::int8_t>(q)};
    const auto peaks_above = [&](float threshold) {
      heatmap_peaks_out(ctx, {cell, {1, 1, 1}}, {0.09F, -7}, 1, places, scores, classes, none,
                        HeatmapOptions(logits).set_threshold(threshold));
      return scores.count();
    };
    REQUIRE(peaks_above(0) == 1);
    const float score = reals[1][0];
    REQUIRE(peaks_above(std::nextafter(score, 0.0F)) == 1);
    REQUIRE(peaks_above(score) == 0);
  }
}

TEST_CASE_METHOD(Bench, "the arms of a region may meet in a later row", "[heads]") {
  const std::int8_t map[] = {1, 0, 9, 0, 1, 0, 5,  //
                             1, 0, 1, 0, 1, 0, 0,  //
                             1, 1, 1, 1, 1, 0, 0,  //
                             0, 0, 0, 0, 0, 2, 0};
  heatmap_regions_out(ctx, {map, {4, 7, 1}}, {}, 8, places, scores, classes);
  CHECK(elements<std::int32_t>(places) == Ints{0, 0, 6, 4, 6, 0, 7, 1});
  heatmap_regions_out(ctx, {map, {4, 7, 1}}, {}, 8, places, scores, classes, none,
                      HeatmapOptions().set_diagonals(false));
  CHECK(elements<std::int32_t>(places) == Ints{0, 0, 5, 3, 6, 0, 7, 1, 5, 3, 6, 4});
  CHECK(elements<float>(scores) == Reals{9, 5, 2});
}

TEST_CASE_METHOD(Bench, "detect names what it refuses", "[heads]") {
  const auto with = [&](const DetectOptions& options) {
    detect_out(ctx, zeros({6, 9}), {}, YoloFormat::v8, boxes, scores, classes, dropped, options);
  };
  with(DetectOptions().set_score_threshold(NAN)), refused("score_threshold");
  with(DetectOptions().set_iou_threshold(NAN)), refused("iou_threshold");
  with(DetectOptions().set_max_candidates(0)), refused("max_candidates");
  with(DetectOptions().set_max_detections(-1)), refused("max_detections");
  with(DetectOptions().set_fit(ImageFit{4})), refused("fit");
  with(DetectOptions().set_image_size(4, 4)), refused("model_width");
  with(DetectOptions().set_model_size(4, 4).set_image_size(4, 65536)), refused("image_height");
  with(DetectOptions().set_score_threshold(-1)), refused(Error::output_too_small, "boxes");
  detect_out(ctx, zeros({6, 9}), {}, YoloFormat{3}, boxes, scores, classes), refused("format");
  detect_out(ctx, zeros({9, 5}), {}, YoloFormat::v5, boxes, scores, classes),
      refused(Error::shape_mismatch, "predictions");
  detect_out(ctx, zeros({2, 6, 9}), {}, YoloFormat::v8, boxes, scores, classes),
      refused(Error::shape_mismatch, "predictions");

  const auto ssd = [&](const Shape& class_scores, const Shape& anchors, const SsdCoding& coding) {
    detect_ssd_out(ctx, zeros({3, 4}), zeros(class_scores), zeros(anchors), coding, boxes, scores,
                   classes);
  };
  ssd({3, 0}, {3, 4}, {}), refused(Error::shape_mismatch, "class_scores");
  ssd({2, 2}, {3, 4}, {}), refused(Error::shape_mismatch, "class_scores");
  ssd({3, 2}, {3, 5}, {}), refused(Error::shape_mismatch, "anchors");
  ssd({3, 2}, {3, 4}, SsdCoding().set_offsets({0, 0})), refused("offsets_scale");
  ssd({3, 2}, {3, 4}, SsdCoding().set_anchors({1, 128})), refused("anchors_zero_point");
  ssd({3, 2}, {3, 4}, SsdCoding().set_center_scale(0)), refused("center_scale");
  ssd({3, 2}, {3, 4}, SsdCoding().set_size_scale(INFINITY)), refused("size_scale");
}

TEST_CASE_METHOD(Bench, "the other heads name what they refuse", "[heads]") {
  classify_out(ctx, zeros({4}), {}, 5, classes), refused("k");
  classify_out(ctx, zeros({4}), {}, 1, classes, none,
               ClassifyOptions().set_activation(Activation{3})),
      refused("activation");
  segment_out(ctx, zeros({4, 0}), 1, classes), refused("axis");
  ctc_out(ctx, zeros({4, 3}), none, classes, none, none, CtcOptions().set_blank(3)),
      refused("blank");
  const std::int32_t stale[] = {-1};
  ctc_out(ctx, zeros({4, 3}), TensorView(stale, {}), classes),
      refused(Error::index_out_of_range, "previous");
  heatmap_keypoints_out(ctx, zeros({0, 3, 2}), {}, places), refused("maps");
  heatmap_peaks_out(ctx, zeros({3, 3, 2}), {}, -1, places, scores, classes), refused("k");
  heatmap_peaks_out(ctx, zeros({3, 3, 2}), {}, 1, places, scores, classes, none,
                    HeatmapOptions().set_threshold(NAN)),
      refused("threshold");
  heatmap_regions_out(ctx, zeros({65536, 1, 1}), {}, 1, places, scores, classes),
      refused(Error::shape_mismatch, "maps");

  const auto sample = [&](float random, const SampleOptions& options) {
    sample_out(ctx, zeros({9}), {}, random, classes, dropped, options);
  };
  sample(1.5F, {}), refused("random");
  sample(NAN, {}), refused("random");
  sample(0, SampleOptions().set_temperature(-1)), refused("temperature");
  sample(0, SampleOptions().set_top_k(0)), refused("top_k");
  sample(0, SampleOptions().set_top_p(2)), refused("top_p");
  sample(0, SampleOptions().set_min_p(-1)), refused("min_p");
  sample(0, SampleOptions().set_max_candidates(0)), refused("max_candidates");
  const float masked[] = {-INFINITY, NAN};
  sample_out(ctx, {masked, {2}}, {}, 0, classes), refused("scores");
}

TEST_CASE_METHOD(Bench, "scratch that meets an output is refused before the search writes it",
                 "[heads]") {
  ctx.set_scratch(reals[1], sizeof reals[1]);
  const auto options = HeatmapOptions().set_threshold(-1);
  heatmap_peaks_out(ctx, zeros({2, 2, 1}), {}, 4, places, scores, classes, none, options);
  refused(Error::overlap, "scratch");
  CHECK(Reals(reals[1], reals[1] + 32) == Reals(32));
}

}  // namespace
}  // namespace pluck
