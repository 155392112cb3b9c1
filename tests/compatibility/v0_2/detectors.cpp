// SPDX-License-Identifier: Apache-2.0
#include "calls.h"

namespace {

constexpr DetectorModel kDefaults;
static_assert(kDefaults.box.bins == 16 && !kDefaults.box.normalized);
static_assert(kDefaults.box.center_scale == 1 && kDefaults.box.size_scale == 1);
static_assert(kDefaults.grid.levels == 3 && kDefaults.grid.first_stride == 8);
static_assert(kDefaults.grid.anchors_per_cell == 1 && kDefaults.grid.last_anchors_per_cell == 0);
static_assert(kDefaults.grid.cell_center == 0.5F && kDefaults.keypoints.count == 0);
static_assert(!kDefaults.keypoints.scored && !kDefaults.keypoints.follow_box);
static_assert(kDefaults.num_classes == 1 && kDefaults.num_coefficients == 0);
static_assert(!kDefaults.class_column && !kDefaults.logits && !kDefaults.channels_first);
static_assert(kDefaults.score_threshold == 0.25F && kDefaults.iou_threshold == 0.45F);
static_assert(kDefaults.objectness == Objectness::absent && !kDefaults.multi_label);
static_assert(kDefaults.suppression == Suppression::hard && !kDefaults.clip);
static_assert(DetectObjectsOptions().max_candidates == 300);
static_assert(!DetectObjectsOptions().max_detections && !DetectObjectsOptions().class_agnostic);

// The setters that the calls below do not need.
constexpr auto kSet =
    DetectorModel()
        .set_grid(
            AnchorGrid().set_anchors_per_cell(2).set_last_anchors_per_cell(6).set_cell_center(0))
        .set_box(BoxFormat().set_center_scale(10).set_normalized(true))
        .set_keypoints(KeypointFormat().set_follow_box(true))
        .set_num_keypoints(17)
        .set_class_column(true)
        .set_logits(true)
        .set_channels_first(true)
        .set_multi_label(true)
        .set_clip(true)
        .set_objectness_tensors(1)
        .set_score_tensors(2)
        .set_keypoint_tensors(3)
        .set_coefficient_tensors(4)
        .set_anchor_tensors(5);
static_assert(kSet.grid.anchors_per_cell == 2 && kSet.grid.last_anchors_per_cell == 6);
static_assert(kSet.grid.cell_center == 0 && kSet.box.center_scale == 10 && kSet.box.normalized);
static_assert(kSet.keypoints.follow_box && kSet.keypoints.count == 17 && kSet.class_column);
static_assert(kSet.logits && kSet.channels_first && kSet.multi_label && kSet.clip);
static_assert(kSet.objectness_tensors == 1 && kSet.score_tensors == 2);
static_assert(kSet.keypoint_tensors == 3 && kSet.coefficient_tensors == 4);
static_assert(kSet.anchor_tensors == 5 && DetectorModel().set_normalized(true).box.normalized);

constexpr ImageGeometry square(int side) {
  return ImageGeometry().set_frame_size(side, side).set_model_size(side, side);
}

// Whether the best detection is `expected`: (x1, y1, x2, y2, score, class).
bool finds(const DetectorModel& model, int side, std::initializer_list<ModelOutput> tensors,
           std::initializer_list<double> expected) {
  const auto options = DetectObjectsOptions().set_max_candidates(1);
  KernelContext ctx = context_for(detect_objects_scratch(tensors, model, square(side), options));
  Result<float> best;
  detect_objects_out(ctx, tensors, model, square(side), best, none, none, none, options);
  return ctx.ok() && holds(best, expected);
}

// Whether `channels`, at the one anchor of an input of 8 x 8, give the square from `low` to `high`.
bool decodes(BoxFormat box, std::initializer_list<float> channels, double low, double high) {
  const auto model =
      DetectorModel().set_box(box).set_grid(AnchorGrid().set_levels(1).set_first_stride(8));
  const TensorView tensor({channels.begin(), channels.size()}, {1, channels.size()});
  return finds(model, 8, {tensor}, {low, low, high, high, 1, 0});
}

void use_box_codings() {
  const auto coded = [](BoxCoding coding) { return BoxFormat().set_coding(coding); };
  CHECK(decodes(coded(BoxCoding::center_size), {4, 4, 2, 2, 1}, 3, 5));
  CHECK(decodes(coded(BoxCoding::corners), {3, 3, 5, 5, 1}, 3, 5));
  CHECK(decodes(coded(BoxCoding::distances), {0.125F, 0.125F, 0.25F, 0.25F, 1}, 3, 6));
  CHECK(decodes(coded(BoxCoding::dfl).set_bins(2), {0, 0, 0, 0, 0, 0, 0, 0, 1}, 0, 8));
  CHECK(decodes(coded(BoxCoding::grid_offsets), {1, 1, 0, 0, 1}, 4, 12));
  CHECK(decodes(coded(BoxCoding::pixel_offsets), {1, 1, 2, 2, 1}, 4, 6));
  // A stored anchor follows the score.
  CHECK(decodes(coded(BoxCoding::linear_anchors).set_size_scale(2), {0, 0, 4, 4, 1, 4, 4, 2, 2}, 2,
                6));
  CHECK(decodes(coded(BoxCoding::exponential_anchors), {0, 0, 0, 0, 1, 4, 4, 2, 2}, 3, 5));

  const float channels[] = {0, 0, 0, 0, 1};
  const float anchor_size[] = {2, 4};
  const auto model = DetectorModel()
                         .set_box_coding(BoxCoding::grid_sigmoids)
                         .set_grid(AnchorGrid().set_levels(1))
                         .set_anchor_tensors(1);
  CHECK(finds(model, 8, {TensorView(channels, {1, 5}), TensorView(anchor_size, {1, 2})},
              {3, 2, 5, 6, 1, 0}));

  CHECK(kDefaults.box.coding == BoxCoding::center_size && BoxCoding::dfl != BoxCoding::corners);
  CHECK(BoxCoding::dfl.decoder == PLUCK_BOX_CODING_DFL);
}

void use_objectness() {
  const float channels[] = {4, 4, 2, 2, 1, 0.64F};
  const TensorView tensor(channels, {1, 6});
  CHECK(finds(DetectorModel().set_objectness(Objectness::product), 8, {tensor},
              {3, 3, 5, 5, 0.64, 0}));
  CHECK(finds(DetectorModel().set_objectness(Objectness::geometric_mean), 8, {tensor},
              {3, 3, 5, 5, 0.8, 0}));
}

void use_suppression() {
  // Two boxes that overlap, each with the scores of two classes and a scored keypoint.
  const float rows[2][9] = {{20, 20, 10, 10, 0.25F, 0, 18, 17, 0.5F},
                            {24, 20, 10, 10, 0, 0.75F, 22, 17, 0.5F}};
  const TensorView tensor(rows, {2, 9});
  auto model = DetectorModel()
                   .set_num_classes(2)
                   .set_keypoints(KeypointFormat().set_count(1).set_scored(true))
                   .set_score_threshold(0.125F)
                   .set_iou_threshold(0.3F);
  auto options = DetectObjectsOptions().set_class_agnostic(true);
  Result<float> detections;
  Result<std::int32_t> sources;
  Result<float> keypoints;
  Result<std::int32_t> dropped;
  const auto run = [&] {
    KernelContext ctx = context_for(detect_objects_scratch({tensor}, model, {}, options));
    return detect_objects_out(ctx, {tensor}, model, {}, detections, sources, keypoints, dropped,
                              options) == Error::ok;
  };

  CHECK(run() && holds(detections, {19, 15, 29, 25, 0.75, 1}) && holds(sources, {1}));
  CHECK(holds(keypoints, {22, 17, 0.5}) && holds(dropped, {0}));
  model.set_suppression(Suppression::weighted);
  CHECK(run() && holds(detections, {18, 15, 28, 25, 0.75, 1}) && holds(keypoints, {21, 17, 0.5}));
  model.set_suppression(Suppression::off);
  CHECK(run() && holds(sources, {1, 0}));
  options.set_max_detections(1);
  CHECK(run() && holds(sources, {1}) && holds(dropped, {1}));
  const auto shapes = detect_objects_shape({tensor}, model, {}, options);
  CHECK(shapes[0] == Shape(1, 6) && shapes[1] == Shape(1) && shapes[2] == Shape(1, 1, 3) &&
        shapes[3] == Shape());
}

void use_lists_of_outputs() {
  const std::int8_t stored[] = {18, 18, 14, 14, 12};
  const TensorView tensor(stored, {1, 5});
  const ModelOutput list[] = {{tensor, {0.5F, 10}}};
  CHECK(list[0].view == &tensor && list[0].quantization.zero_point == 10);
  CHECK(ModelOutputs(list).size() == 1 && ModelOutputs(list).view(0) == &tensor);
  CHECK(ModelOutputs(list).quantization(0).scale == 0.5F && ModelOutputs(list).scales() == nullptr);

  Result<float> found;
  KernelContext ctx(arena, sizeof arena);
  detect_objects_out(ctx, ModelOutputs::of(list, 1), {}, {}, found);
  CHECK(ctx.ok() && holds(found, {3, 3, 5, 5, 1, 0}));

  const float scale[] = {0.25F};
  const std::int32_t zero_point[] = {10};
  const TensorView scales = vector_of(scale);
  const TensorView zero_points = vector_of(zero_point);
  const TensorView* const views[] = {&tensor};
  CHECK(ModelOutputs::of(scales, zero_points, views, 1).zero_points() == &zero_points);
  detect_objects_out(ctx, ModelOutputs::of(scales, zero_points, views, 1), {}, {}, found);
  CHECK(ctx.ok() && holds(found, {1.5, 1.5, 2.5, 2.5, 0.5, 0}));
}

void use_masks() {
  // The box is the top half, and the mask is the first prototype less the second.
  const float channels[] = {4, 2, 8, 4, 1, 1, -1};
  const float planes[2][4] = {{1, 1, -1, 1}, {0, 3, 0, 0}};
  const std::int32_t sources[] = {0};
  const TensorView tensor(channels, {1, 7});
  const auto model = DetectorModel().set_num_coefficients(2);
  Result<std::uint8_t> masks;
  GIVES(instance_masks,
        (vector_of(sources), TensorView(planes, {2, 2, 2}), {tensor}, {}, model, square(8)), masks,
        1, 0, 0, 0);
}

// Each of these tensors holds the box from 12 to 20 of an input of 32 x 32.
void use_presets_of_decoded_outputs() {
  const float v8[] = {0.5F, 0.5F, 0.25F, 0.25F, 0, 0.75F};
  CHECK(finds(yolov8_model(2), 32, {TensorView(v8, {6, 1})}, {12, 12, 20, 20, 0.75, 1}));
  CHECK(finds(yolo11_model(2), 32, {TensorView(v8, {6, 1})}, {12, 12, 20, 20, 0.75, 1}));
  const float v26[] = {0.375F, 0.375F, 0.625F, 0.625F, 0.75F, 3};
  CHECK(finds(yolo26_model(), 32, {TensorView(v26, {1, 6})}, {12, 12, 20, 20, 0.75, 3}));
  const float v5[] = {0.5F, 0.5F, 0.25F, 0.25F, 0.5F, 0.75F};
  CHECK(finds(yolov5_model(1), 32, {TensorView(v5, {1, 6})}, {12, 12, 20, 20, 0.375, 0}));
  const float x[] = {16, 16, 8, 8, 0.5F, 0.75F};
  CHECK(finds(yolox_model(1), 32, {TensorView(x, {1, 6})}, {12, 12, 20, 20, 0.375, 0}));
  const float offsets[4] = {};
  const float score[] = {0.75F};
  CHECK(finds(ssd_model(1), 32,
              {TensorView(offsets, {1, 4}), TensorView(score, {1, 1}), TensorView(v8, {1, 4})},
              {12, 12, 20, 20, 0.75, 0}));
}

// `channels` at each of `anchors` anchors. Of their equal scores, the first wins.
template <std::size_t kLength>
TensorView at_each(int anchors, const float (&channels)[kLength]) {
  return vector_of(channels).broadcast({anchors, kLength});
}

// An input of 32 x 32 has levels of 16, 4 and 1 cells.
void use_presets_of_raw_outputs() {
  const float flat[65] = {};
  const TensorView v8[] = {at_each(16, flat), at_each(4, flat), at_each(1, flat)};
  CHECK(finds(yolov8_raw_model(1), 32, {v8[0], v8[1], v8[2]}, {0, 0, 32, 32, 0.5, 0}));
  CHECK(finds(yolo11_raw_model(1), 32, {v8[0], v8[1], v8[2]}, {0, 0, 32, 32, 0.5, 0}));
  const float v26[] = {0.5F, 0.5F, 0.5F, 0.5F, 0};
  CHECK(finds(yolo26_raw_model(1), 32, {at_each(16, v26), at_each(4, v26), at_each(1, v26)},
              {0, 0, 8, 8, 0.5, 0}));
  // The first anchor is 10 x 13, around (4, 4).
  const float v5[] = {0, 0, 0, 0, 0, 20};
  CHECK(finds(yolov5_raw_model(1), 32, {at_each(48, v5), at_each(12, v5), at_each(3, v5)},
              {0, 0, 9, 10.5, 0.5, 0}));
  const float x[] = {0.5F, 0.5F, 0, 0, 0.5F, 0.75F};
  CHECK(finds(yolox_raw_model(1), 32, {at_each(21, x)}, {0, 0, 8, 8, 0.375, 0}));

  const float face[16] = {0, 0, 8, 8};
  const float palm[18] = {0, 0, 8, 8};
  const float log_3[] = {1.098612F};
  CHECK(finds(blazeface_model(), 128, {at_each(896, face), at_each(896, log_3)},
              {0, 0, 8, 8, 0.75, 0}));
  CHECK(
      finds(palm_model(), 192, {at_each(2016, palm), at_each(2016, log_3)}, {0, 0, 8, 8, 0.75, 0}));

  const float box[] = {0.5F, 0.5F, 0, 0};
  const float one[] = {1};
  const float score[] = {0.64F};
  const float points[10] = {};
  CHECK(finds(yunet_model(), 32,
              {at_each(16, box), at_each(4, box), at_each(1, box), at_each(16, one),
               at_each(4, one), at_each(1, one), at_each(16, score), at_each(4, score),
               at_each(1, score), at_each(16, points), at_each(4, points), at_each(1, points)},
              {0, 0, 8, 8, 0.8, 0}));
}

// What `detect_out` gained: a stated number of classes, and the centre crop.
void use_detect() {
  const float prediction[] = {48, 48, 24, 24, 0.75F};
  const TensorView tensor(prediction, {5, 1});
  auto options = DetectOptions()
                     .set_fit(ImageFit::center_crop)
                     .set_model_size(96, 96)
                     .set_image_size(320, 240);
  CHECK(options.num_classes == 0);
  Result<float> boxes;
  Result<float> scores;
  Result<std::int32_t> classes;
  KernelContext ctx(arena, sizeof arena);
  detect_out(ctx, tensor, {}, YoloFormat::v8, boxes, scores, classes, none,
             options.set_num_classes(1));
  CHECK(ctx.ok() && holds(boxes, {130, 90, 190, 150}));
  detect_out(ctx, tensor, {}, YoloFormat::v8, boxes, scores, classes, none,
             options.set_num_classes(2));
  CHECK(ctx.error() == Error::shape_mismatch);
}

}  // namespace

void use_detectors() {
  use_box_codings();
  use_objectness();
  use_suppression();
  use_lists_of_outputs();
  use_masks();
  use_presets_of_decoded_outputs();
  use_presets_of_raw_outputs();
  use_detect();
}
