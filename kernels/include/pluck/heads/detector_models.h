// SPDX-License-Identifier: Apache-2.0
/// @file
/// Presets that describe common detectors to `detect_objects_out`.
///
/// Each preset lists the tensors that it expects. C is the number of classes, and N the number of
/// anchors. If your model was exported differently, change the preset's fields:
///
/// - For a pose model, set the number of keypoints. For a segmentation model, set the number of
///   mask coefficients.
/// - For NCHW tensors, set `channels_first`.
/// - If a part of the predictions, such as the scores, has tensors of its own, set their number.
/// - These presets expect Ultralytics' decoded boxes to be fractions of the input size, as in a
///   TFLite export. An ONNX export has pixels, so clear `normalized` for it.
#pragma once

#include <pluck/heads/detect_objects.h>

namespace pluck {

/// Describes YOLOv8 with decoded boxes: one tensor of shape [4 + C, N].
/// @in_c
DetectorModel yolov8_model(int num_classes);
/// Describes YOLO11 with decoded boxes: one tensor of shape [4 + C, N].
/// @in_c
DetectorModel yolo11_model(int num_classes);

/// Describes YOLOv8 with raw boxes: a tensor of shape [H, W, 64 + C] for each of the strides 8, 16
/// and 32.
/// @in_c
DetectorModel yolov8_raw_model(int num_classes);
/// Describes YOLO11 with raw boxes: a tensor of shape [H, W, 64 + C] for each of the strides 8, 16
/// and 32.
/// @in_c
DetectorModel yolo11_raw_model(int num_classes);

/// Describes YOLO26 or YOLOv10 after the model's own top-k step: one tensor of shape [N, 6], which
/// needs no suppression.
/// @in_c
DetectorModel yolo26_model();

/// Describes the raw one-to-one output of YOLO26: a tensor of shape [H, W, 4 + C] for each of the
/// strides 8, 16 and 32.
/// @in_c
DetectorModel yolo26_raw_model(int num_classes);

/// Describes YOLOv5 with decoded boxes: one tensor of shape [N, 5 + C].
/// @in_c
DetectorModel yolov5_model(int num_classes);

/// Describes YOLOv5 with raw boxes: a tensor of shape [H, W, 3 * (5 + C)] for each of the strides
/// 8, 16 and 32. It uses the anchor sizes of the COCO models. For other sizes, set `anchor_tensors`
/// to 1, and end the list of tensors with one of shape [9, 2] that holds them.
/// @in_c
DetectorModel yolov5_raw_model(int num_classes);

/// Describes YOLOX with decoded boxes, in pixels: one tensor of shape [N, 5 + C].
/// @in_c
DetectorModel yolox_model(int num_classes);

/// Describes YOLOX as it is usually exported, with the sigmoids applied but with raw boxes. The
/// output is one tensor of shape [N, 5 + C], or a tensor of shape [H, W, 5 + C] for each of the
/// strides 8, 16 and 32.
/// @in_c
DetectorModel yolox_raw_model(int num_classes);

/// Describes MediaPipe's short-range face detector, for an input of 128 x 128. Pass the boxes, with
/// shape [896, 16] including 6 keypoints, and then the scores, with shape [896, 1].
/// @in_c
DetectorModel blazeface_model();

/// Describes MediaPipe's palm detector, for an input of 192 x 192. Pass the boxes, with shape
/// [2016, 18] including 7 keypoints, and then the scores, with shape [2016, 1].
/// @in_c
DetectorModel palm_model();

/// Describes the YuNet face detector, which has 12 tensors. Pass the boxes, with shape [n, 4], for
/// the strides 8, 16 and 32. Then pass, in the same way, the objectness and the scores, both with
/// shape [n, 1], and the keypoints, with shape [n, 10].
/// @in_c
DetectorModel yunet_model();

/// Describes SSD with the tensors of `detect_ssd_out`: offsets of shape [N, 4], scores of shape
/// [N, C] and anchors of shape [N, 4].
/// @in_c
DetectorModel ssd_model(int num_classes);

}  // namespace pluck
