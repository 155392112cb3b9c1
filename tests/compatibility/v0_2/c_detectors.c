// SPDX-License-Identifier: Apache-2.0
#include "c_calls.h"

// The tensors of one call, and their list.
static pluck_view views[12];
static pluck_model_output list[12];
static size_t length;

// Appends a tensor that has these channels at each of `anchors` anchors. Of their equal scores, the
// first wins.
static void add(int anchors, const float* channels, ptrdiff_t count) {
  views[length] = pluck_view_strided(channels, PLUCK_F32, (size_t)count,
                                     PLUCK_SHAPE(anchors, count), PLUCK_LIST(0, 1), 0);
  list[length].view = &views[length];
  list[length].quantization = UNSCALED;
  ++length;
}
#define ADD(anchors, channels) add(anchors, channels, PLUCK_LENGTH(channels))

// An input of 32 x 32 has levels of 16, 4 and 1 cells.
#define ADD_LEVELS(per_cell, channels) \
  (ADD(16 * (per_cell), channels), ADD(4 * (per_cell), channels), ADD(per_cell, channels))

// Puts the best detection of the added tensors in `floats`, as (x1, y1, x2, y2, score, class).
static bool detects(pluck_detector_model model, int side) {
  const pluck_image_geometry square = {
      .frame_width = side, .frame_height = side, .model_width = side, .model_height = side};
  const pluck_detect_objects_options options = PLUCK_DETECT_OBJECTS_OPTIONS(.max_candidates = 1);
  const pluck_model_outputs tensors = {.list = list, .length = length};
  length = 0;
  pluck_context ctx = context_for(pluck_detect_objects_scratch(tensors, &model, &square, &options));
  return options.has_max_candidates &&
         pluck_detect_objects_out(&ctx, tensors, &model, &square, &floats, NULL, NULL, NULL,
                                  &options) == PLUCK_OK;
}

// Whether `channels`, at the one anchor of an input of 8 x 8, give the square from `low` to `high`.
static bool decodes(pluck_box_coding coding, const float* channels, ptrdiff_t count, double low,
                    double high) {
  add(1, channels, count);
  const pluck_box_format box = PLUCK_BOX_FORMAT(.coding = coding, .bins = 2);
  const pluck_anchor_grid grid = PLUCK_ANCHOR_GRID(.levels = 1);
  return detects(PLUCK_DETECTOR_MODEL(.box = box, .grid = grid), 8) &&
         HOLDS(floats, low, low, high, high, 1, 0);
}

static void use_box_codings(void) {
  CHECK(decodes(PLUCK_BOX_CODING_CENTER_SIZE, (float[]){4, 4, 2, 2, 1}, 5, 3, 5));
  CHECK(decodes(PLUCK_BOX_CODING_CORNERS, (float[]){3, 3, 5, 5, 1}, 5, 3, 5));
  CHECK(decodes(PLUCK_BOX_CODING_DISTANCES, (float[]){0.125F, 0.125F, 0.25F, 0.25F, 1}, 5, 3, 6));
  CHECK(decodes(PLUCK_BOX_CODING_DFL, (float[]){0, 0, 0, 0, 0, 0, 0, 0, 1}, 9, 0, 8));
  CHECK(decodes(PLUCK_BOX_CODING_GRID_OFFSETS, (float[]){1, 1, 0, 0, 1}, 5, 4, 12));
  CHECK(decodes(PLUCK_BOX_CODING_PIXEL_OFFSETS, (float[]){1, 1, 2, 2, 1}, 5, 4, 6));
  // A stored anchor follows the score.
  CHECK(decodes(PLUCK_BOX_CODING_LINEAR_ANCHORS, (float[]){0, 0, 2, 2, 1, 4, 4, 2, 2}, 9, 2, 6));
  CHECK(
      decodes(PLUCK_BOX_CODING_EXPONENTIAL_ANCHORS, (float[]){0, 0, 0, 0, 1, 4, 4, 2, 2}, 9, 3, 5));
  CHECK(pluck_yolov5_raw_model(1).box.coding == PLUCK_BOX_CODING_GRID_SIGMOIDS);
}

static void use_defaults(void) {
  const pluck_box_format box = PLUCK_BOX_FORMAT_INIT;
  const pluck_anchor_grid grid = PLUCK_ANCHOR_GRID_INIT;
  const pluck_keypoint_format keypoints = PLUCK_KEYPOINT_FORMAT_INIT;
  const pluck_detector_model model = PLUCK_DETECTOR_MODEL_INIT;
  const pluck_objectness objectness = model.objectness;
  const pluck_suppression suppression = model.suppression;
  CHECK(!box.has_bins && !box.has_center_scale && !box.has_size_scale && !box.normalized);
  CHECK(!grid.has_levels && !grid.has_first_stride && !grid.has_anchors_per_cell);
  CHECK(!grid.has_cell_center && keypoints.count == 0);
  CHECK(!model.has_num_classes && !model.has_score_threshold && !model.has_iou_threshold);
  CHECK(objectness == PLUCK_OBJECTNESS_ABSENT && suppression == PLUCK_SUPPRESSION_HARD);
}

static void use_fields_of_presets(void) {
  const pluck_detector_model palm = pluck_palm_model();
  CHECK(palm.grid.levels == 2 && palm.grid.first_stride == 8 && palm.grid.cell_center == 0.5F);
  CHECK(palm.grid.anchors_per_cell == 2 && palm.grid.last_anchors_per_cell == 6);
  CHECK(palm.keypoints.follow_box && palm.logits && !palm.clip);
  const pluck_detector_model yunet = pluck_yunet_model();
  CHECK(yunet.objectness == PLUCK_OBJECTNESS_GEOMETRIC_MEAN && yunet.objectness_tensors == 3);
  CHECK(yunet.score_tensors == 3 && yunet.keypoint_tensors == 3 && yunet.coefficient_tensors == 0);
  const pluck_detector_model ssd = pluck_ssd_model(90);
  CHECK(ssd.box.center_scale == 10 && ssd.box.size_scale == 5 && ssd.anchor_tensors == 1);
  CHECK(pluck_yolo26_model().class_column && pluck_yolo26_raw_model(80).multi_label);
  CHECK(pluck_yolov8_model(80).channels_first);
  CHECK(pluck_yolox_model(80).objectness == PLUCK_OBJECTNESS_PRODUCT);
}

static void use_suppression(void) {
  // Two boxes that overlap, each with the scores of two classes and a scored keypoint.
  const float rows[2][9] = {{20, 20, 10, 10, 0.25F, 0, 18, 17, 0.5F},
                            {24, 20, 10, 10, 0, 0.75F, 22, 17, 0.5F}};
  const pluck_view tensor = PLUCK_VIEW(rows, PLUCK_SHAPE(2, 9));
  const pluck_model_outputs tensors = PLUCK_MODEL_OUTPUTS({&tensor, {1, 0}});
  const pluck_keypoint_format one_point = PLUCK_KEYPOINT_FORMAT(.count = 1, .scored = true);
  pluck_detector_model model =
      PLUCK_DETECTOR_MODEL(.num_classes = 2, .keypoints = one_point, .score_threshold = 0.125F,
                           .iou_threshold = 0.3F);
  pluck_detect_objects_options options = PLUCK_DETECT_OBJECTS_OPTIONS_INIT;
  options.class_agnostic = true;
  pluck_context ctx = context_for(pluck_detect_objects_scratch(tensors, &model, NULL, &options));

  pluck_detect_objects_out(&ctx, tensors, &model, NULL, &floats, &integers, NULL, NULL, &options);
  CHECK(HOLDS(floats, 19, 15, 29, 25, 0.75, 1) && HOLDS(integers, 1));
  model.suppression = PLUCK_SUPPRESSION_WEIGHTED;
  pluck_detect_objects_out(&ctx, tensors, &model, NULL, &floats, NULL, &more_floats, NULL,
                           &options);
  CHECK(HOLDS(floats, 18, 15, 28, 25, 0.75, 1) && HOLDS(more_floats, 21, 17, 0.5));
  model.suppression = PLUCK_SUPPRESSION_OFF;
  options.has_max_detections = true;
  options.max_detections = 1;
  pluck_detect_objects_out(&ctx, tensors, &model, NULL, &floats, &integers, &more_floats,
                           &more_integers, &options);
  CHECK(pluck_context_error(&ctx) == PLUCK_OK && HOLDS(more_integers, 1));

  const pluck_detect_objects_shapes shapes =
      pluck_detect_objects_shape(tensors, &model, NULL, &options);
  CHECK(has_shape(&floats, shapes.detections) && has_shape(&integers, shapes.sources));
  CHECK(has_shape(&more_floats, shapes.keypoints) && has_shape(&more_integers, shapes.dropped));
}

static void use_masks(void) {
  // In halves: the box is the top half, and the mask is the first prototype less the second.
  const int8_t channels[] = {8, 4, 16, 8, 2, 2, -2};
  const int8_t planes[2][4] = {{1, 1, -1, 1}, {0, 3, 0, 0}};
  const int32_t first[] = {0};
  const pluck_view tensor = PLUCK_VIEW(channels, PLUCK_SHAPE(1, 7));
  const pluck_view prototypes = PLUCK_VIEW(planes, PLUCK_SHAPE(2, 2, 2));
  const pluck_view sources = VECTOR(first);
  const pluck_model_outputs tensors = PLUCK_MODEL_OUTPUTS({&tensor, {0.5F, 0}});
  const pluck_detector_model model = {.num_coefficients = 2};
  const pluck_image_geometry square = {
      .frame_width = 8, .frame_height = 8, .model_width = 8, .model_height = 8};
  GIVES(instance_masks, (&sources, &prototypes, tensors, UNSCALED, &model, &square), bytes, 1, 0, 0,
        0);
}

// Each of these tensors holds the box from 12 to 20 of an input of 32 x 32.
static void use_presets_of_decoded_outputs(void) {
  const float v8[] = {0.5F, 0.5F, 0.25F, 0.25F, 0, 0.75F};
  ADD(1, v8);
  CHECK(detects(pluck_yolov8_model(2), 32) && HOLDS(floats, 12, 12, 20, 20, 0.75, 1));
  ADD(1, v8);
  CHECK(detects(pluck_yolo11_model(2), 32) && HOLDS(floats, 12, 12, 20, 20, 0.75, 1));

  const float v26[] = {0.375F, 0.375F, 0.625F, 0.625F, 0.75F, 3};
  ADD(1, v26);
  CHECK(detects(pluck_yolo26_model(), 32) && HOLDS(floats, 12, 12, 20, 20, 0.75, 3));

  const float v5[] = {0.5F, 0.5F, 0.25F, 0.25F, 0.5F, 0.75F};
  ADD(1, v5);
  CHECK(detects(pluck_yolov5_model(1), 32) && HOLDS(floats, 12, 12, 20, 20, 0.375, 0));

  const float x[] = {16, 16, 8, 8, 0.5F, 0.75F};
  ADD(1, x);
  CHECK(detects(pluck_yolox_model(1), 32) && HOLDS(floats, 12, 12, 20, 20, 0.375, 0));

  const float offsets[4] = {0};
  const float score[] = {0.75F};
  const float anchor[] = {0.5F, 0.5F, 0.25F, 0.25F};
  ADD(1, offsets);
  ADD(1, score);
  ADD(1, anchor);
  CHECK(detects(pluck_ssd_model(1), 32) && HOLDS(floats, 12, 12, 20, 20, 0.75, 0));
}

static void use_presets_of_raw_yolo(void) {
  const float flat[65] = {0};
  ADD_LEVELS(1, flat);
  CHECK(detects(pluck_yolov8_raw_model(1), 32) && HOLDS(floats, 0, 0, 32, 32, 0.5, 0));
  ADD_LEVELS(1, flat);
  CHECK(detects(pluck_yolo11_raw_model(1), 32) && HOLDS(floats, 0, 0, 32, 32, 0.5, 0));

  const float v26[] = {0.5F, 0.5F, 0.5F, 0.5F, 0};
  ADD_LEVELS(1, v26);
  CHECK(detects(pluck_yolo26_raw_model(1), 32) && HOLDS(floats, 0, 0, 8, 8, 0.5, 0));

  // The first anchor is 10 x 13, around (4, 4).
  const float v5[] = {0, 0, 0, 0, 0, 20};
  ADD_LEVELS(3, v5);
  CHECK(detects(pluck_yolov5_raw_model(1), 32) && HOLDS(floats, 0, 0, 9, 10.5, 0.5, 0));

  const float x[] = {0.5F, 0.5F, 0, 0, 0.5F, 0.75F};
  ADD_LEVELS(1, x);
  CHECK(detects(pluck_yolox_raw_model(1), 32) && HOLDS(floats, 0, 0, 8, 8, 0.375, 0));
}

static void use_presets_of_faces_and_hands(void) {
  const float face[16] = {0, 0, 8, 8};
  const float log_3[] = {1.098612F};
  ADD(896, face);
  ADD(896, log_3);
  CHECK(detects(pluck_blazeface_model(), 128) && HOLDS(floats, 0, 0, 8, 8, 0.75, 0));

  const float palm[18] = {0, 0, 4, 4};
  ADD(2016, palm);
  ADD(2016, log_3);
  CHECK(detects(pluck_palm_model(), 192) && HOLDS(floats, 2, 2, 6, 6, 0.75, 0));

  const float box[] = {0.5F, 0.5F, 0, 0};
  const float objectness[] = {1};
  const float score[] = {0.64F};
  const float points[10] = {0};
  ADD_LEVELS(1, box);
  ADD_LEVELS(1, objectness);
  ADD_LEVELS(1, score);
  ADD_LEVELS(1, points);
  CHECK(detects(pluck_yunet_model(), 32) && HOLDS(floats, 0, 0, 8, 8, 0.8, 0));
}

void use_detectors(void) {
  use_box_codings();
  use_defaults();
  use_fields_of_presets();
  use_suppression();
  use_masks();
  use_presets_of_decoded_outputs();
  use_presets_of_raw_yolo();
  use_presets_of_faces_and_hands();
}
