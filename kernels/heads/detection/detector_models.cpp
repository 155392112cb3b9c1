// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/detector_models.h>

#include "platform/compiler.h"

namespace pluck {
namespace {

// Not inlined, so that no preset is a constant. Compilers pool those in one section, which would
// link the codings of all presets into a program that names one.
PLUCK_COLD DetectorModel model_with(BoxCoding coding, int num_classes = 1) {
  DetectorModel model;
  detail::keep_in_register(coding.decoder);
  model.box.coding = coding;
  model.num_classes = num_classes;
  return model;
}

// What the models of Ultralytics, and YOLOX, have in common.
DetectorModel yolo(BoxCoding coding, int num_classes) {
  return model_with(coding, num_classes).set_keypoints({0, true, false}).set_clip(true);
}

// Four layers: one of stride 8 and three of stride 16, each with two anchors in a cell.
DetectorModel mediapipe(int keypoints) {
  return model_with(BoxCoding::pixel_offsets)
      .set_grid({2, 8, 2, 6})
      .set_logits(true)
      .set_keypoints({keypoints, false, true})
      .set_score_tensors(1)
      .set_score_threshold(0.5F)
      .set_iou_threshold(0.3F)
      .set_suppression(Suppression::weighted);
}

}  // namespace

DetectorModel yolov8_model(int num_classes) {
  return yolo(BoxCoding::center_size, num_classes).set_normalized(true).set_channels_first(true);
}

DetectorModel yolo11_model(int num_classes) { return yolov8_model(num_classes); }

DetectorModel yolov8_raw_model(int num_classes) {
  return yolo(BoxCoding::dfl, num_classes).set_logits(true);
}

DetectorModel yolo11_raw_model(int num_classes) { return yolov8_raw_model(num_classes); }

DetectorModel yolo26_model() {
  return yolo(BoxCoding::corners, 1)
      .set_normalized(true)
      .set_class_column(true)
      .set_suppression(Suppression::off);
}

DetectorModel yolo26_raw_model(int num_classes) {
  return yolo(BoxCoding::distances, num_classes)
      .set_logits(true)
      .set_suppression(Suppression::off)
      .set_multi_label(true);
}

DetectorModel yolov5_model(int num_classes) {
  return yolox_model(num_classes).set_normalized(true);
}

DetectorModel yolov5_raw_model(int num_classes) {
  return yolox_model(num_classes)
      .set_box_coding(BoxCoding::grid_sigmoids)
      .set_grid({3, 8, 3})
      .set_logits(true);
}

DetectorModel yolox_model(int num_classes) {
  return yolo(BoxCoding::center_size, num_classes).set_objectness(Objectness::product);
}

DetectorModel yolox_raw_model(int num_classes) {
  return yolox_model(num_classes).set_box_coding(BoxCoding::grid_offsets);
}

DetectorModel blazeface_model() { return mediapipe(6); }

DetectorModel palm_model() { return mediapipe(7); }

DetectorModel yunet_model() {
  return model_with(BoxCoding::grid_offsets)
      .set_objectness(Objectness::geometric_mean)
      .set_num_keypoints(5)
      .set_objectness_tensors(3)
      .set_score_tensors(3)
      .set_keypoint_tensors(3)
      .set_score_threshold(0.6F)
      .set_iou_threshold(0.3F);
}

DetectorModel ssd_model(int num_classes) {
  DetectorModel model = model_with(BoxCoding::exponential_anchors, num_classes);
  model.box.center_scale = 10;
  model.box.size_scale = 5;
  return model.set_normalized(true).set_score_tensors(1).set_anchor_tensors(1).set_clip(true);
}

}  // namespace pluck
