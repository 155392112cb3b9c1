// SPDX-License-Identifier: Apache-2.0
// Non-maximum suppression, and the post-process of SSD models.
#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "integrations/tflm/flex_map.h"
#include "integrations/tflm/node.h"

namespace pluck::tflm {
namespace {

// Turns TFLite's "at least `value`" into pluck's "above". The result is never subnormal, which some
// cores would read as zero. `value` is not negative.
float just_below(float value) {
  constexpr float kLeast = std::numeric_limits<float>::min();
  if (value <= kLeast) return -kLeast;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  --bits;
  std::memcpy(&value, &bits, sizeof bits);
  return value;
}

bool has_dtypes_for_boxes() { return is_data_dtype(Dtype::f32) && is_index_dtype(Dtype::i32); }

bool is_fraction(float value) { return value >= 0 && value <= 1; }

bool is_one_float(const TensorView& view) {
  return view.dtype() == Dtype::f32 && view.count() == 1;
}

// NaN unless it is one float that is known by now.
float float_of(const TensorView& view) {
  return is_one_float(view) && view.data() != nullptr ? *view.data_as<float>() : kNan;
}

bool reject_value(Node& node, const char* name, float value) {
  node.ctx.fail(
      {Error::invalid_argument, false, "nms", name, 0, 0, -1, Cause::bad_real, -1, value});
  return false;
}

// Of two boxes, each given by opposite corners.
float intersection_over_union(const float* a, const float* b) {
  float area_a = 1;
  float area_b = 1;
  float shared = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const auto [a_low, a_high] = std::minmax(a[axis], a[axis + 2]);
    const auto [b_low, b_high] = std::minmax(b[axis], b[axis + 2]);
    area_a *= a_high - a_low;
    area_b *= b_high - b_low;
    shared *= std::max(std::min(a_high, b_high) - std::max(a_low, b_low), 0.0F);
  }
  return shared > 0 ? shared / (area_a + area_b - shared) : 0;
}

struct Suppression {
  TensorView boxes;
  TensorView scores;
  int most;
  float overlap;
  float least_score;
  std::int32_t* kept_indices;
  // Null if they are not wanted.
  float* kept_scores;
};

// Each of these returns the number of boxes kept, and leaves any failure in `ctx`.
int suppress_hard(KernelContext& ctx, const Suppression& call) {
  Tensor kept = Tensor::room(call.kept_indices, static_cast<std::size_t>(call.most));
  nms_out(ctx, call.boxes, call.scores, none, just_below(call.overlap), kept,
          {call.least_score, call.most});
  for (std::ptrdiff_t i = 0; call.kept_scores != nullptr && i < kept.count(); ++i) {
    call.kept_scores[i] = call.scores.data_as<float>()[call.kept_indices[i]];
  }
  return static_cast<int>(kept.count());
}

// A kept box also lowers the other scores, by a Gaussian of the overlap. The scratch of `nms`
// holds the two floats that this needs for each box.
int suppress_softly(KernelContext& ctx, const Suppression& call, float sigma) {
  const auto* boxes = call.boxes.data_as<float>();
  const auto count = static_cast<std::size_t>(call.scores.count());
  if (count == 0 || call.most == 0) return 0;
  auto* scores =
      static_cast<float*>(ctx.scratch().allocate(2 * count * sizeof(float), alignof(float)));
  if (scores == nullptr) {
    ctx.fail({Error::scratch_too_small, false, "nms"});
    return 0;
  }
  float* factors = scores + count;
  Tensor all_factors = Tensor::fixed({factors, count}, {count});
  std::copy_n(call.scores.data_as<float>(), count, scores);
  int kept = 0;
  for (; kept < call.most; ++kept) {
    // A box that is out has a NaN.
    std::size_t best = count;
    for (std::size_t i = 0; i < count; ++i) {
      if (scores[i] > (best == count ? call.least_score : scores[best])) best = i;
    }
    if (best == count) break;
    call.kept_indices[kept] = static_cast<std::int32_t>(best);
    call.kept_scores[kept] = std::exchange(scores[best], kNan);
    for (std::size_t i = 0; i < count; ++i) {
      const float overlap = intersection_over_union(boxes + 4 * best, boxes + 4 * i);
      if (overlap >= call.overlap || scores[i] <= call.least_score) scores[i] = kNan;
      factors[i] = -0.5F / sigma * overlap * overlap;
    }
    exp_out(ctx, all_factors, all_factors);
    for (std::size_t i = 0; i < count; ++i) scores[i] *= factors[i];
  }
  return kept;
}

// V5 has a sigma, and also gives the scores.
template <bool kIsV5>
bool suppress(Node& node) {
  constexpr int kCountOutput = kIsV5 ? 2 : 1;
  const TensorView boxes = node.input(0);
  const TensorView scores = node.input(1);
  const int most = integer_of(node.input(2)).value_or(-1);
  const ScratchSize size = nms_scratch(boxes, scores, none, 0.5, {none, most});
  // Checked in each run too, since the outputs are written through pointers.
  if (!succeeded(size.error) || scores.dtype() != Dtype::f32 ||
      node.output_count() != kCountOutput + 1 || !node.declares(0, {most}, Dtype::i32) ||
      (kIsV5 && !node.declares(1, {most}, Dtype::f32)) ||
      !node.declares(kCountOutput, Shape(), Dtype::i32)) {
    return false;
  }
  if (node.preparing()) {
    if (!is_one_float(node.input(3)) || !is_one_float(node.input(4)) ||
        (kIsV5 && !is_one_float(node.input(5))) || !has_dtypes_for_boxes()) {
      return false;
    }
    const std::optional<Scratch> scratch = node.request(size.best);
    return scratch && node.keep(*scratch);
  }

  if (!check_output_memory(node, "nms")) return false;
  const Suppression call = {boxes,
                            scores,
                            most,
                            float_of(node.input(3)),
                            float_of(node.input(4)),
                            node.output(0).data_as<std::int32_t>(),
                            kIsV5 ? node.output(1).data_as<float>() : nullptr};
  const float sigma = kIsV5 ? float_of(node.input(5)) : 0;
  if (!is_fraction(call.overlap)) return reject_value(node, "iou_threshold", call.overlap);
  if (__builtin_isnan(call.least_score))
    return reject_value(node, "score_threshold", call.least_score);
  if (!(sigma >= 0)) return reject_value(node, "sigma", sigma);
  node.lend(node.state<Scratch>());
  const int kept =
      sigma > 0 ? suppress_softly(node.ctx, call, sigma) : suppress_hard(node.ctx, call);
  if (!node.ctx.ok()) return false;
  std::fill(call.kept_indices + kept, call.kept_indices + most, 0);
  if (kIsV5) std::fill(call.kept_scores + kept, call.kept_scores + most, 0.0F);
  *node.output(kCountOutput).data_as<std::int32_t>() = kept;
  return true;
}

struct Detection {
  DetectOptions options;
  SsdCoding coding;
  Scratch scratch;
};

// Only the usual form: the best class of each box, and one suppression over all classes.
std::optional<Detection> read_detection(const Node& node) {
  const FlexMap map(node.options.array, node.options.array_length);
  const float most = map.number("max_detections");
  const float classes = map.number("num_classes");
  const float least_score = map.number("nms_score_threshold");
  const auto is_count = [](float value) { return value >= 1 && value <= UINT16_MAX; };
  Detection detection = {};
  DetectOptions& options = detection.options;
  options.iou_threshold = map.number("nms_iou_threshold");
  detection.coding.center_scale = map.number("y_scale");
  detection.coding.size_scale = map.number("h_scale");
  if (map.number("use_regular_nms", 0) != 0 || map.number("max_classes_per_detection") != 1 ||
      map.number("x_scale") != detection.coding.center_scale ||
      map.number("w_scale") != detection.coding.size_scale || !is_count(most) ||
      !is_count(classes) || !is_fraction(least_score) || !is_fraction(options.iou_threshold) ||
      options.iou_threshold == 0) {
    return none;
  }
  options.score_threshold = just_below(least_score);
  options.max_candidates = node.input(0).size(1);
  options.max_detections = static_cast<std::ptrdiff_t>(most);
  options.num_classes = static_cast<std::ptrdiff_t>(classes);
  options.class_agnostic = true;
  return detection;
}

// Without the batch, and without any keypoints that follow a box.
TensorView offsets_of(const Node& node) { return node.input(0).squeeze(0).narrow(1, 0, 4); }

// Without the batch, and without the background class if there is one.
TensorView class_scores_of(const Node& node, std::ptrdiff_t classes) {
  const TensorView all = node.input(1).squeeze(0);
  return all.slice(1, all.size(1) > classes ? 1 : 0, none);
}

bool declares_detections(const Node& node, const DetectOptions& options) {
  const std::ptrdiff_t most = options.max_detections.value_or(0);
  return node.output_count() == 4 && node.declares(0, {1, most, 4}, Dtype::f32) &&
         node.declares(1, {1, most}, Dtype::f32) && node.declares(2, {1, most}, Dtype::f32) &&
         node.declares(3, {1}, Dtype::f32);
}

bool prepare_detection(Node& node) {
  std::optional<Detection> detection = read_detection(node);
  if (!detection || !declares_detections(node, detection->options) || !has_dtypes_for_boxes()) {
    return false;
  }
  for (int number = 0; number < 3; ++number) {
    if (node.input_dtype(number) != Dtype::f32) return false;
  }
  const ScratchSize size =
      detect_ssd_scratch(offsets_of(node), class_scores_of(node, detection->options.num_classes),
                         node.input(2), detection->coding, detection->options);
  const std::optional<Scratch> scratch = succeeded(size.error) ? node.request(size.best) : none;
  if (!scratch) return false;
  detection->scratch = *scratch;
  return node.keep(*detection);
}

bool detection_postprocess(Node& node) {
  if (node.preparing()) return prepare_detection(node);
  const auto& [options, coding, scratch] = node.state<Detection>();
  // Another node's `prepare` may have reshaped them since.
  if (!declares_detections(node, options) || !check_output_memory(node, "detect_ssd")) return false;
  const auto most = static_cast<std::size_t>(options.max_detections.value_or(0));
  auto* corners = node.output(0).data_as<float>();
  auto* labels = node.output(1).data_as<float>();
  auto* best = node.output(2).data_as<float>();
  Tensor boxes = Tensor::room(corners, 4 * most);
  Tensor scores = Tensor::room(best, most);
  // The classes come as integers, and become floats where they are.
  Tensor classes = Tensor::room(Buffer(labels, Dtype::i32, most));
  node.lend(scratch);
  if (!succeeded(detect_ssd_out(node.ctx, offsets_of(node),
                                class_scores_of(node, options.num_classes), node.input(2), coding,
                                boxes, scores, classes, none, options))) {
    return false;
  }
  const auto found = static_cast<std::size_t>(scores.count());
  for (std::size_t i = 0; i < found; ++i) {
    // TFLite puts y before x.
    std::swap(corners[4 * i], corners[4 * i + 1]);
    std::swap(corners[4 * i + 2], corners[4 * i + 3]);
    std::int32_t label = 0;
    std::memcpy(&label, labels + i, sizeof label);
    labels[i] = static_cast<float>(label);
  }
  std::fill(corners + 4 * found, corners + 4 * most, 0.0F);
  std::fill(labels + found, labels + most, 0.0F);
  std::fill(best + found, best + most, 0.0F);
  *node.output(3).data_as<float>() = static_cast<float>(found);
  return true;
}

}  // namespace

const Op kNonMaxSuppressionV4 = {120, 5, suppress<false>};
const Op kNonMaxSuppressionV5 = {121, 6, suppress<true>};
const Op kDetectionPostprocess = {32, 3, detection_postprocess};

}  // namespace pluck::tflm
