// Presets for `detect_objects_out`. Each names the tensors that it expects; C is the number of
// classes. Change a preset's fields for another export of the model:
//
// - For a pose model, set the number of keypoints, and for a segmentation model that of the mask
//   coefficients.
// - For NCHW, set `channels_first`. If a part has tensors of its own, set their number.
// - Ultralytics' decoded outputs are fractions of the input in a TFLite export, as these presets
//   take them, and pixels in an ONNX export, for which `normalized` must be cleared.
#pragma once

#include <pluck/heads/detect_objects.h>

namespace pluck {

/// YOLOv8 and YOLO11, decoded: [4 + C, N].
/// @in_c
DetectorModel yolov8_model(int num_classes);
/// @in_c
DetectorModel yolo11_model(int num_classes);

/// YOLOv8 and YOLO11, raw: [H, W, 64 + C] for each of the strides 8, 16 and 32.
/// @in_c
DetectorModel yolov8_raw_model(int num_classes);
/// @in_c
DetectorModel yolo11_raw_model(int num_classes);

/// YOLO26 and YOLOv10, after their own top-k: [N, 6], which needs no suppression.
/// @in_c
DetectorModel yolo26_model();

/// YOLO26's one-to-one head, raw: [H, W, 4 + C] for each of the strides 8, 16 and 32.
/// @in_c
DetectorModel yolo26_raw_model(int num_classes);

/// YOLOv5, decoded: [N, 5 + C].
/// @in_c
DetectorModel yolov5_model(int num_classes);

/// YOLOv5, raw: [H, W, 3 (5 + C)] for each of the strides 8, 16 and 32. It has the anchor sizes of
/// the COCO models. For others, set `anchor_tensors` to 1 and end the list with their [9, 2].
/// @in_c
DetectorModel yolov5_raw_model(int num_classes);

/// YOLOX, decoded: [N, 5 + C], in pixels.
/// @in_c
DetectorModel yolox_model(int num_classes);

/// YOLOX as it is usually exported, with the sigmoids applied but boxes raw: [N, 5 + C], or [H, W,
/// 5 + C] for each of the strides 8, 16 and 32.
/// @in_c
DetectorModel yolox_raw_model(int num_classes);

/// MediaPipe's short-range face detector, at 128 x 128: boxes [896, 16] with 6 keypoints, then
/// scores [896, 1].
/// @in_c
DetectorModel blazeface_model();

/// MediaPipe's palm detector, at 192 x 192: boxes [2016, 18] with 7 keypoints, then scores [2016,
/// 1].
/// @in_c
DetectorModel palm_model();

/// YuNet: boxes [n, 4] for each of the strides 8, 16 and 32, and then likewise objectness [n, 1],
/// scores [n, 1] and keypoints [n, 10].
/// @in_c
DetectorModel yunet_model();

/// SSD, as for `detect_ssd_out`: offsets [N, 4], scores [N, C] and anchors [N, 4].
/// @in_c
DetectorModel ssd_model(int num_classes);

}  // namespace pluck
