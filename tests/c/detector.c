// A detector's preset, changed field by field, and its list of tensors.
#include "tests/c/check.h"

void test_detector(void) {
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
