// Non-maximum suppression, and the post-process of SSD models.
#include <algorithm>
#include <cstring>
#include <limits>
#include <string_view>

#include "integrations/tflm/node.h"

namespace pluck::tflm {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

// Turns TFLite's "at least `value`" into pluck's "above". No subnormal results, since some cores
// would read it as zero. `value` is not negative.
float just_below(float value) {
  constexpr float kLeast = std::numeric_limits<float>::min();
  if (value <= kLeast) return -kLeast;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  --bits;
  std::memcpy(&value, &bits, sizeof bits);
  return value;
}

bool is_fraction(float value) { return value >= 0 && value <= 1; }

bool is_one_float(const TensorView& view) {
  return view.dtype() == Dtype::f32 && view.count() == 1;
}

// NaN unless it is one float that is known by now.
float float_of(const TensorView& view) {
  return is_one_float(view) && view.data() != nullptr ? *view.data_as<float>() : kNan;
}

bool keep_scratch(Node& node, const ScratchSize& size) {
  if (!succeeded(size.error)) return false;
  const std::optional<Scratch> scratch = node.request(size.best);
  return scratch && node.keep(*scratch);
}

// V5 also gives the scores. Its soft form, with a sigma above 0, is not served.
template <bool kIsV5>
bool suppress(Node& node) {
  const TensorView boxes = node.input(0);
  const TensorView scores = node.input(1);
  const std::optional<int> most = integer_of(node.input(2));
  if (!most) return false;
  NmsOptions options;
  options.max_output = *most;
  constexpr int kCountOutput = kIsV5 ? 2 : 1;
  if (node.preparing()) {
    if (kIsV5 && (float_of(node.input(5)) != 0 || !node.declares(1, {*most}, Dtype::f32)))
      return false;
    return scores.dtype() == Dtype::f32 && is_one_float(node.input(3)) &&
           is_one_float(node.input(4)) && is_index_dtype(Dtype::i32) &&
           node.output_count() == kCountOutput + 1 && node.declares(0, {*most}, Dtype::i32) &&
           node.declares(kCountOutput, Shape(), Dtype::i32) &&
           keep_scratch(node, nms_scratch(boxes, scores, none, 0.5, options));
  }
  const float overlap = float_of(node.input(3));
  if (!is_fraction(overlap)) {
    node.ctx.fail({Error::invalid_argument, false, "nms", "iou_threshold", 0, 0, -1,
                   Cause::not_a_fraction, -1, overlap});
    return false;
  }
  options.score_threshold = float_of(node.input(4));
  node.lend(node.state<Scratch>());
  auto* indices = node.output(0).data_as<std::int32_t>();
  Tensor kept = Tensor::room(indices, static_cast<std::size_t>(*most));
  if (!succeeded(nms_out(node.ctx, boxes, scores, none, just_below(overlap), kept, options)))
    return false;
  std::fill(indices + kept.count(), indices + *most, 0);
  if (kIsV5) {
    auto* best = node.output(1).data_as<float>();
    for (int i = 0; i < *most; ++i)
      best[i] = i < kept.count() ? scores.data_as<float>()[indices[i]] : 0;
  }
  *node.output(kCountOutput).data_as<std::int32_t>() = static_cast<std::int32_t>(kept.count());
  return true;
}

// Reads numbers from a FlexBuffers map. Unlike that library's reader, it stays inside the bytes.
class FlexMap {
 public:
  FlexMap(const void* bytes, std::size_t size)
      : bytes_(static_cast<const unsigned char*>(bytes)), size_(size) {
    // The buffer ends with the offset of the root, its type and the width of that offset.
    const std::size_t root_width = read(size - 1, 1);
    const std::size_t root_type = read(size - 2, 1);
    if (root_type >> 2 != kMap) return;
    width_ = std::size_t{1} << (root_type & 3);
    values_ = follow(size - 2 - root_width, root_width);
    keys_ = follow(values_ - 3 * width_, width_);
    key_width_ = read(values_ - 2 * width_, width_);
    count_ = std::min(read(values_ - width_, width_), size);
  }

  /// The integer, bool or float at `key`; `absent` without such a key, and NaN for another type.
  float number(std::string_view key, float absent = kNan) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (!has_text(follow(keys_ + i * key_width_, key_width_), key)) continue;
      const std::size_t type = read(values_ + count_ * width_ + i, 1) >> 2;
      const std::size_t at = values_ + i * width_;
      if (!holds(at, width_)) return kNan;
      if (type == kFloat && width_ == sizeof(float)) return load<float>(at);
      if (type == kFloat && width_ == sizeof(double)) return static_cast<float>(load<double>(at));
      // No option is negative.
      const bool is_whole = type == kUnsigned || type == kBool ||
                            (type == kSigned && read(at + width_ - 1, 1) <= INT8_MAX);
      return is_whole ? static_cast<float>(read(at, width_)) : kNan;
    }
    return absent;
  }

 private:
  enum Type : std::size_t { kSigned = 1, kUnsigned = 2, kFloat = 3, kMap = 9, kBool = 26 };

  bool holds(std::size_t at, std::size_t width) const { return at <= size_ && width <= size_ - at; }

  // SIZE_MAX if it lies outside the buffer, or is too great.
  std::size_t read(std::size_t at, std::size_t width) const {
    if (width > sizeof(std::uint64_t) || !holds(at, width)) return SIZE_MAX;
    std::uint64_t value = 0;
    std::memcpy(&value, bytes_ + at, width);
    return static_cast<std::size_t>(std::min<std::uint64_t>(value, SIZE_MAX));
  }

  template <class T>
  T load(std::size_t at) const {
    T value = 0;
    std::memcpy(&value, bytes_ + at, sizeof value);
    return value;
  }

  std::size_t follow(std::size_t at, std::size_t width) const { return at - read(at, width); }

  bool has_text(std::size_t at, std::string_view text) const {
    return holds(at, text.size() + 1) && bytes_[at + text.size()] == 0 &&
           std::memcmp(bytes_ + at, text.data(), text.size()) == 0;
  }

  const unsigned char* bytes_;
  std::size_t size_;
  std::size_t values_ = 0, width_ = 0, keys_ = 0, key_width_ = 0, count_ = 0;
};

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

// Without the batch, and without the background class if there is one.
TensorView class_scores_of(const Node& node, std::ptrdiff_t classes) {
  const TensorView all = node.input(1).squeeze(0);
  return all.slice(1, all.size(1) > classes ? 1 : 0, none);
}

bool prepare_detection(Node& node) {
  std::optional<Detection> detection = read_detection(node);
  if (!detection || node.output_count() != 4 || !is_index_dtype(Dtype::i32)) return false;
  const std::ptrdiff_t most = detection->options.max_detections.value_or(0);
  const Shape shapes[] = {{1, most, 4}, {1, most}, {1, most}, {1}};
  for (int number = 0; number < 4; ++number) {
    if (!node.declares(number, shapes[number], Dtype::f32)) return false;
    if (number < 3 && node.input_dtype(number) != Dtype::f32) return false;
  }
  const ScratchSize size = detect_ssd_scratch(node.input(0).squeeze(0),
                                              class_scores_of(node, detection->options.num_classes),
                                              node.input(2), detection->coding, detection->options);
  const std::optional<Scratch> scratch = succeeded(size.error) ? node.request(size.best) : none;
  if (!scratch) return false;
  detection->scratch = *scratch;
  return node.keep(*detection);
}

bool detection_postprocess(Node& node) {
  if (node.preparing()) return prepare_detection(node);
  const auto& [options, coding, scratch] = node.state<Detection>();
  const auto most = static_cast<std::size_t>(options.max_detections.value_or(0));
  auto* corners = node.output(0).data_as<float>();
  auto* labels = node.output(1).data_as<float>();
  auto* best = node.output(2).data_as<float>();
  Tensor boxes = Tensor::room(corners, 4 * most);
  Tensor scores = Tensor::room(best, most);
  // The classes come as integers, and become floats where they are.
  Tensor classes = Tensor::room(Buffer(labels, Dtype::i32, most));
  node.lend(scratch);
  if (!succeeded(detect_ssd_out(node.ctx, node.input(0).squeeze(0),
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

const Op kNonMaxSuppressionV4 = {120, suppress<false>};
const Op kNonMaxSuppressionV5 = {121, suppress<true>};
const Op kDetectionPostprocess = {32, detection_postprocess};

}  // namespace pluck::tflm
