// SPDX-License-Identifier: Apache-2.0
// The detectors' presets, as they are and changed field by field, and their lists of tensors.
#include "tests/c/check.h"

static bool is_near(float found, float expected) {
  return found > expected - 0.002F && found < expected + 0.002F;
}

// Each preset on tensors of its documented sizes for a 32 x 32 input. All elements are 0.75, so
// the first anchor wins, and its box and score follow from the coding's formula.
static void test_presets(void) {
  const struct {
    pluck_detector_model model;
    float x1, x2, score;
    int sizes[12][2];
  } presets[] = {{pluck_yolov8_model(2), 12, 32, 0.75F, {{6, 21}}},
                 {pluck_yolo11_model(3), 12, 32, 0.75F, {{7, 21}}},
                 {pluck_yolov8_raw_model(2), 0, 32, 0.679F, {{16, 66}, {4, 66}, {1, 66}}},
                 {pluck_yolo11_raw_model(1), 0, 32, 0.679F, {{16, 65}, {4, 65}, {1, 65}}},
                 {pluck_yolo26_model(), 24, 24, 0.75F, {{30, 6}}},
                 {pluck_yolo26_raw_model(2), 0, 10, 0.679F, {{16, 6}, {4, 6}, {1, 6}}},
                 {pluck_yolov5_model(2), 12, 32, 0.5625F, {{63, 7}}},
                 {pluck_yolov5_raw_model(2), 0, 16.093F, 0.461F, {{48, 7}, {12, 7}, {3, 7}}},
                 {pluck_yolox_model(2), 0.375F, 1.125F, 0.5625F, {{21, 7}}},
                 {pluck_yolox_raw_model(2), 0, 14.468F, 0.5625F, {{21, 7}}},
                 {pluck_blazeface_model(), 4.375F, 5.125F, 0.679F, {{56, 16}, {56, 1}}},
                 {pluck_palm_model(), 4.375F, 5.125F, 0.679F, {{56, 18}, {56, 1}}},
                 {pluck_yunet_model(),
                  -2.468F,
                  14.468F,
                  0.75F,
                  {{16, 4},
                   {4, 4},
                   {1, 4},
                   {16, 1},
                   {4, 1},
                   {1, 1},
                   {16, 1},
                   {4, 1},
                   {1, 1},
                   {16, 10},
                   {4, 10},
                   {1, 10}}},
                 {pluck_ssd_model(2), 11.858F, 32, 0.75F, {{9, 4}, {9, 2}, {9, 4}}}};
  const pluck_image_geometry geometry = PLUCK_IMAGE_GEOMETRY(.frame_width = 32, .frame_height = 32,
                                                             .model_width = 32, .model_height = 32);
  const pluck_detect_objects_options only_one = PLUCK_DETECT_OBJECTS_OPTIONS(.max_candidates = 1);
  static int8_t threes[16 * 66];
  static unsigned char scratch[6 * 1024];
  memset(threes, 3, sizeof threes);

  for (size_t i = 0; i < PLUCK_LENGTH(presets); ++i) {
    pluck_view views[12];
    pluck_model_output list[12];
    size_t n = 0;
    for (; n < 12 && presets[i].sizes[n][0] != 0; ++n) {
      views[n] = PLUCK_VIEW(threes, PLUCK_SHAPE(presets[i].sizes[n][0], presets[i].sizes[n][1]));
      list[n] = (pluck_model_output){&views[n], {0.25F, 0}};
    }
    float row[6] = {0};
    pluck_context ctx = PLUCK_CONTEXT(scratch);
    pluck_tensor found = PLUCK_ROOM(row);
    const pluck_error error =
        pluck_detect_objects_out(&ctx, (pluck_model_outputs){list, n}, &presets[i].model, &geometry,
                                 &found, NULL, NULL, NULL, &only_one);
    if (error == PLUCK_ERROR_DTYPE_NOT_BUILT) return;
    CHECK(error == PLUCK_OK);
    CHECK(is_near(row[0], presets[i].x1) && is_near(row[2], presets[i].x2));
    CHECK(is_near(row[4], presets[i].score));
  }
}

static void test_changed_preset(void) {
  // Two anchors of a pose model with one keypoint, whose scores have a tensor of their own.
  static const int8_t boxes[4][2] = {{20, 21}, {20, 20}, {10, 10}, {10, 10}};
  static const int8_t others[2][4] = {{2, 72, 68, 4}, {3, 76, 64, 1}};
  static unsigned char scratch[1280];
  float rows[2][6], points[2][3];
  pluck_context ctx = PLUCK_CONTEXT(scratch);
  const pluck_view first = PLUCK_VIEW(boxes, PLUCK_SHAPE(4, 2));
  const pluck_view second = PLUCK_VIEW(others, PLUCK_SHAPE(2, 4));
  pluck_tensor detections = PLUCK_ROOM(rows), keypoints = PLUCK_ROOM(points);

  pluck_detector_model model = pluck_yolo11_model(1);
  model.keypoints.count = 1;
  model.score_tensors = 1;
  const pluck_model_outputs outputs = PLUCK_MODEL_OUTPUTS({&first, {1, 0}}, {&second, {0.25F, 0}});
  const pluck_error error = pluck_detect_objects_out(&ctx, outputs, &model, NULL, &detections, NULL,
                                                     &keypoints, NULL, NULL);
  if (error == PLUCK_ERROR_DTYPE_NOT_BUILT || PLUCK_MAX_RANK < 3) return;
  CHECK(error == PLUCK_OK &&
        pluck_detect_objects_scratch(outputs, &model, NULL, NULL).least < sizeof scratch);
  CHECK(rows[0][0] == 16 && rows[0][3] == 25 && rows[0][4] == 0.75F && rows[0][5] == 0);
  CHECK(points[0][0] == 19 && points[0][1] == 16 && points[0][2] == 0.25F);

  // A zero in a preset's field counts, though the default is another number.
  model.num_classes = 0;
  CHECK(pluck_detect_objects_scratch(outputs, &model, NULL, NULL).error ==
        PLUCK_ERROR_INVALID_ARGUMENT);
  CHECK(pluck_yolov8_raw_model(80).box.coding == PLUCK_BOX_CODING_DFL);
}

void test_detector(void) {
  test_presets();
  test_changed_preset();
}
