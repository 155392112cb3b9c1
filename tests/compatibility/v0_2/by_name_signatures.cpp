// SPDX-License-Identifier: Apache-2.0
// The names that the registry has for tensors, attributes and words. A later release may add more.
#include <cstring>

#include "calls.h"

namespace {

using Names = std::initializer_list<const char*>;

bool equal(const char* a, const char* b) { return std::strcmp(a, b) == 0; }

template <class Info>
bool begins_with(Span<const Info> declared, Names names) {
  bool same = declared.size() >= names.size();
  for (std::size_t i = 0; same && i < names.size(); ++i)
    same = equal(declared[i].name, names.begin()[i]);
  return same;
}

// A blank one if there is no such attribute.
AttributeInfo attribute(const char* kernel, const char* name) {
  const KernelInfo* const info = find_kernel(kernel);
  if (info == nullptr) return {};
  for (const AttributeInfo& each : info->attributes()) {
    if (equal(each.name, name)) return each;
  }
  return {};
}

bool have_attributes(Names kernels, Names names) {
  bool found = true;
  for (const char* kernel : kernels) {
    for (const char* name : names) found = found && equal(attribute(kernel, name).name, name);
  }
  return found;
}

bool have_tensors(Names kernels, Names inputs, Names outputs = {"out"}) {
  bool found = true;
  for (const char* kernel : kernels) {
    const KernelInfo* const info = find_kernel(kernel);
    found = found && info != nullptr && begins_with(info->inputs(), inputs) &&
            begins_with(info->outputs(), outputs);
  }
  return found;
}

bool has_words(const char* kernel, const char* name, Names words) {
  std::size_t found = 0;
  for (const char* declared : attribute(kernel, name).words) {
    for (const char* word : words) found += equal(declared, word) ? 1 : 0;
  }
  return found == words.size();
}

void check_tensors() {
  CHECK(have_tensors({"add", "sub", "mul", "div", "floor_div", "floor_mod", "squared_difference",
                      "minimum", "maximum", "pow", "logical_and", "logical_or", "add_quantized",
                      "sub_quantized", "mul_quantized", "squared_difference_quantized"},
                     {"a", "b"}));
  CHECK(
      have_tensors({"clamp", "neg", "abs", "logical_not", "floor", "ceil", "round", "sqrt", "rsqrt",
                    "exp", "log", "sigmoid", "tanh", "silu", "hard_swish", "gelu", "leaky_relu"},
                   {"data"}));
  CHECK(have_tensors({"sum", "prod", "mean", "amax", "amin", "any", "all", "l2_normalize",
                      "log_softmax", "concat", "tile", "resize", "max_pool", "average_pool"},
                     {"data"}));
  CHECK(have_tensors({"requantize", "mean_quantized", "sum_quantized", "softmax_quantized"},
                     {"data"}));
  CHECK(have_tensors({"prelu", "prelu_quantized"}, {"data", "slope"}));
  CHECK(have_tensors({"lookup"}, {"data", "table"}));
  CHECK(have_tensors({"activation_table"}, {}, {"table"}));
  CHECK(have_tensors({"layer_norm"}, {"data", "weight", "bias"}));
  CHECK(have_tensors({"rms_norm"}, {"data", "weight"}));
  CHECK(have_tensors({"pad"}, {"data", "value"}));
  CHECK(have_tensors({"slide"}, {"window", "items"}));
  CHECK(have_tensors({"frame_to_tensor"}, {"frame"}));
  CHECK(have_tensors({"planes_to_tensor"}, {"luma", "chroma"}));
  CHECK(have_tensors({"detect_objects"}, {"scales", "zero_points", "tensors"},
                     {"detections", "sources", "keypoints", "dropped"}));
  CHECK(have_tensors({"instance_masks"},
                     {"sources", "prototypes", "scales", "zero_points", "tensors"}, {"masks"}));
  CHECK(have_tensors({"pose"}, {"maps", "offsets"}, {"points", "scores"}));
  CHECK(have_tensors({"movenet"}, {"center", "maps", "regressions", "offsets"},
                     {"points", "scores", "cells", "center_cell"}));
  CHECK(have_tensors({"segment_resized"}, {"scores"}, {"labels", "counts"}));
  CHECK(have_tensors({"ctc_confidence"}, {"scores", "frames"}, {"confidences"}));
  CHECK(have_tensors({"sample_penalized"}, {"scores", "history"}, {"token", "truncated"}));
}

void check_attributes_of_arithmetic() {
  CHECK(have_attributes({"clamp", "add_quantized", "sub_quantized", "mul_quantized"},
                        {"low", "high"}));
  CHECK(have_attributes({"gelu"}, {"approximate"}));
  CHECK(have_attributes({"leaky_relu", "activation_table"}, {"alpha"}));
  CHECK(have_attributes(
      {"add_quantized", "sub_quantized", "mul_quantized", "squared_difference_quantized"},
      {"a_scale", "a_zero_point", "b_scale", "b_zero_point", "out_scale", "out_zero_point"}));
  CHECK(have_attributes(
      {"prelu_quantized", "requantize", "mean_quantized", "sum_quantized", "activation_table"},
      {"data_scale", "data_zero_point", "out_scale", "out_zero_point"}));
  CHECK(have_attributes({"prelu_quantized"}, {"slope_scale", "slope_zero_point"}));
  CHECK(have_attributes({"softmax_quantized"}, {"data_scale", "data_zero_point", "beta"}));
  CHECK(have_attributes(
      {"sum", "prod", "mean", "amax", "amin", "any", "all", "mean_quantized", "sum_quantized"},
      {"axes", "keepdims"}));
  CHECK(have_attributes({"layer_norm", "rms_norm", "l2_normalize"}, {"epsilon"}));
  CHECK(have_attributes({"l2_normalize", "log_softmax", "concat", "slide"}, {"axis"}));
  CHECK(have_attributes({"pad", "max_pool", "average_pool"}, {"before", "after"}));
  CHECK(have_attributes({"max_pool", "average_pool"}, {"window", "stride"}));
  CHECK(have_attributes({"tile"}, {"repeats"}));
  CHECK(have_attributes({"resize"}, {"height", "width", "half_pixel", "align_corners"}));
  CHECK(attribute("resize", "height").is_size && !attribute("concat", "axis").is_size);
}

void check_attributes_of_vision_and_tokens() {
  CHECK(have_attributes(
      {"frame_to_tensor", "planes_to_tensor", "detect_objects", "instance_masks", "pose",
       "movenet"},
      {"frame_width", "frame_height", "model_width", "model_height", "fit", "crop_x", "crop_y",
       "crop_width", "crop_height", "quarter_turns", "mirror"}));
  CHECK(have_attributes({"frame_to_tensor", "planes_to_tensor", "instance_masks", "pose", "movenet",
                         "ctc_confidence", "sample_penalized"},
                        {"scale", "zero_point"}));
  CHECK(have_attributes({"frame_to_tensor", "planes_to_tensor"},
                        {"format", "filter", "colors", "channels_first", "yuv", "padding", "mean_0",
                         "mean_1", "mean_2", "deviation_0", "deviation_1", "deviation_2",
                         "first_row", "row_count", "first_column", "column_count", "frame_row"}));

  const Names detectors = {"detect_objects", "instance_masks"};
  CHECK(have_attributes(detectors, {"box_coding", "box_bins", "box_center_scale", "box_size_scale",
                                    "box_normalized"}));
  CHECK(have_attributes(detectors, {"grid_levels", "grid_first_stride", "grid_anchors_per_cell",
                                    "grid_last_anchors_per_cell", "grid_cell_center"}));
  CHECK(
      have_attributes(detectors, {"keypoints_count", "keypoints_scored", "keypoints_follow_box"}));
  CHECK(have_attributes(detectors, {"num_classes", "class_column", "objectness", "logits",
                                    "num_coefficients", "channels_first"}));
  CHECK(have_attributes(detectors, {"objectness_tensors", "score_tensors", "keypoint_tensors",
                                    "coefficient_tensors", "anchor_tensors"}));
  CHECK(have_attributes(
      detectors, {"score_threshold", "iou_threshold", "suppression", "multi_label", "clip"}));
  CHECK(
      have_attributes({"detect_objects"}, {"max_candidates", "max_detections", "class_agnostic"}));
  CHECK(have_attributes({"detect", "detect_ssd"}, {"num_classes"}));

  CHECK(have_attributes({"pose", "movenet"}, {"offsets_scale", "offsets_zero_point"}));
  CHECK(have_attributes({"pose"}, {"logits", "offsets_in_pixels", "stride"}));
  CHECK(have_attributes({"movenet"}, {"center_scale", "center_zero_point", "regressions_scale",
                                      "regressions_zero_point"}));
  CHECK(have_attributes({"segment_resized"}, {"height", "width", "align_corners"}));
  CHECK(have_attributes(
      {"sample_penalized"},
      {"random", "repetition_penalty", "frequency_penalty", "presence_penalty", "temperature_last",
       "temperature", "top_k", "top_p", "min_p", "max_candidates"}));
}

void check_words() {
  CHECK(has_words("quantize", "rounding", {"half_even", "half_away"}));
  CHECK(has_words("quantize_per_axis", "rounding", {"half_even", "half_away"}));
  CHECK(has_words("activation_table", "function",
                  {"sigmoid", "tanh", "silu", "gelu", "hard_swish", "leaky_relu", "exp"}));
  CHECK(has_words("pad", "mode", {"constant", "reflect", "symmetric", "edge"}));
  CHECK(has_words("resize", "filter", {"bilinear", "nearest"}));
  CHECK(has_words("frame_to_tensor", "format",
                  {"gray", "rgb", "bgr", "rgba", "bgra", "rgb565", "rgb565_be", "yuyv", "uyvy",
                   "nv12", "nv21", "bayer_rggb", "bayer_bggr", "bayer_grbg", "bayer_gbrg"}));
  CHECK(has_words("frame_to_tensor", "fit", {"letterbox", "corner", "stretch", "center_crop"}));
  CHECK(has_words("frame_to_tensor", "filter", {"bilinear", "nearest", "area"}));
  CHECK(has_words("frame_to_tensor", "colors", {"rgb", "bgr", "gray"}));
  CHECK(has_words("frame_to_tensor", "yuv", {"bt601", "bt601_full", "bt709", "bt709_full"}));
  CHECK(has_words("detect", "fit", {"center_crop"}));
  CHECK(has_words("detect_objects", "box_coding",
                  {"center_size", "corners", "distances", "dfl", "grid_offsets", "grid_sigmoids",
                   "pixel_offsets", "linear_anchors", "exponential_anchors"}));
  CHECK(has_words("detect_objects", "objectness", {"absent", "product", "geometric_mean"}));
  CHECK(has_words("detect_objects", "suppression", {"hard", "weighted", "off"}));
  CHECK(has_words("pose", "offset_layout", {"xy", "yx", "y_then_x"}));
  CHECK(has_words("ctc_confidence", "activation", {"softmax", "sigmoid", "identity"}));
}

}  // namespace

void use_signatures_by_name() {
  check_tensors();
  check_attributes_of_arithmetic();
  check_attributes_of_vision_and_tokens();
  check_words();
}
