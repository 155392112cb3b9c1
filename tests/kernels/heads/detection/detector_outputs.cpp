// SPDX-License-Identifier: Apache-2.0
#include "tests/kernels/heads/detection/detector_outputs.h"

#include <algorithm>
#include <cmath>

#include "kernels/elementwise/loops/exponential.h"
#include "tests/kernels/heads/random_scores.h"

namespace pluck::test {
namespace {

using Part = DetectorOutputs::Part;

constexpr std::initializer_list<const char*> kCodings = {
    "center_size",   "corners",        "distances",          "dfl", "grid_offsets", "grid_sigmoids",
    "pixel_offsets", "linear_anchors", "exponential_anchors"};
constexpr const char* kCountNames[] = {"",
                                       "objectness_tensors",
                                       "score_tensors",
                                       "keypoint_tensors",
                                       "coefficient_tensors",
                                       "anchor_tensors"};

bool has_stored_anchors(const std::string& coding) {
  return coding.find("_anchors") != std::string::npos;
}
bool has_grid(const std::string& coding) {
  return coding != "center_size" && coding != "corners" && !has_stored_anchors(coding);
}
Ints part_order(bool follow_box) {
  return follow_box ? Ints{0, 3, 1, 2, 4, 5} : Ints{0, 1, 2, 3, 4, 5};
}
Int cells(Int size, Int stride) { return (size + stride - 1) / stride; }
float real(Int number) { return static_cast<float>(number); }

Int ranged(Evaluation& e, const char* name, Int fallback, Int least, Int most) {
  const Int value = e.integer(name, fallback);
  require(value >= least && value <= most, kInvalidArgument);
  return value;
}

// The geometry has tests of its own, so this one is the library's.
ImageGeometry read_geometry(Evaluation& e) {
  const auto number = [&](const char* name) {
    return static_cast<int>(ranged(e, name, 0, 0, 65535));
  };
  const std::string fit = e.word("fit", {"letterbox", "corner", "stretch", "center_crop"});
  ImageGeometry geometry;
  geometry.set_frame_size(number("frame_width"), number("frame_height"))
      .set_model_size(number("model_width"), number("model_height"))
      .set_crop(number("crop_x"), number("crop_y"), number("crop_width"), number("crop_height"))
      .set_quarter_turns(number("quarter_turns"))
      .set_mirror(e.flag("mirror"));
  if (fit == "corner") geometry.fit = ImageFit::corner;
  if (fit == "stretch") geometry.fit = ImageFit::stretch;
  if (fit == "center_crop") geometry.fit = ImageFit::center_crop;
  require(!std::isnan(point_to_frame(geometry, {}).x), kInvalidArgument);
  return geometry;
}

// Whether the array has these sizes after axes of size 1.
bool has_sizes(const Array& array, const Ints& sizes) {
  const Int batch = array.rank() - static_cast<Int>(sizes.size());
  return batch >= 0 && array.shape == join(Ints(to_size(batch), 1), sizes);
}

}  // namespace

DetectorOutputs::DetectorOutputs(Evaluation& e, Int first_input)
    : geometry(read_geometry(e)),
      objectness(e.word("objectness", {"absent", "product", "geometric_mean"})),
      suppression(e.word("suppression", {"hard", "weighted", "off"})),
      keypoint_count(ranged(e, "keypoints_count", 0, 0, 65535)),
      score_threshold(single(e, "score_threshold", 0.25F)),
      iou_threshold(single(e, "iou_threshold", 0.45F)),
      normalized(e.flag("box_normalized")),
      class_column(e.flag("class_column")),
      multi_label(e.flag("multi_label")),
      clip(e.flag("clip")),
      coding_(e.word("box_coding", kCodings)),
      bins_(ranged(e, "box_bins", 16, 1, 32)),
      levels_(ranged(e, "grid_levels", 3, 1, 8)),
      first_stride_(ranged(e, "grid_first_stride", 8, 1, 65535)),
      per_cell_(ranged(e, "grid_anchors_per_cell", 1, 1, 64)),
      last_per_cell_(ranged(e, "grid_last_anchors_per_cell", 0, 0, 64)),
      center_scale_(require_scale(single(e, "box_center_scale", 1))),
      size_scale_(require_scale(single(e, "box_size_scale", 1))),
      cell_center_(single(e, "grid_cell_center", 0.5F)),
      logits_(e.flag("logits")),
      channels_first_(e.flag("channels_first")),
      follow_box_(e.flag("keypoints_follow_box")) {
  require(!passes(0, cell_center_) && cell_center_ <= 1, kInvalidArgument);
  require(!has_grid(coding_) || geometry.model_width != 0, kInvalidArgument);
  const Int classes = ranged(e, "num_classes", 1, 1, 1 << 24);
  channels_[kBox] = coding_ == "dfl" ? 4 * bins_ : 4;
  channels_[kObjectness] = objectness != "absent";
  channels_[kScores] = class_column ? 2 : classes;
  channels_[kKeypoints] = keypoint_count * (e.flag("keypoints_scored") ? 3 : 2);
  channels_[kCoefficients] = ranged(e, "num_coefficients", 0, 0, 4096);
  channels_[kStoredAnchor] = has_stored_anchors(coding_) ? 4 : 0;
  if (coding_ == "grid_sigmoids" && e.integer("anchor_tensors", 0) == 1)
    channels_[kStoredAnchor] = 2;

  tensors_[kBox] = e.input_count() - first_input - 2;
  for (int part = 1; part < kParts; ++part) {
    tensors_[part] = ranged(e, kCountNames[part], 0, 0, channels_[part] != 0 ? 8 : 0);
    tensors_[kBox] -= tensors_[part];
  }
  require(tensors_[kBox] >= 1 && tensors_[kBox] <= 8, kInvalidArgument);
  if (!has_grid(coding_)) levels_ = tensors_[kBox];
  for (const Int count : tensors_) require(count <= 1 || count == levels_, kInvalidArgument);
  read_tensors(e, first_input);
}

void DetectorOutputs::read_tensors(Evaluation& e, Int first_input) {
  const Array &scales = e.input(first_input), &zero_points = e.input(first_input + 1);
  require(scales.type == Type::f32 && zero_points.type == Type::i32, kInvalidDtype);
  require(
      scales.shape == Ints{e.input_count() - first_input - 2} && zero_points.shape == scales.shape,
      kShapeMismatch);
  const auto tensor = [&](Int i) -> const Array& { return e.input(first_input + 2 + i); };
  const bool is_grid = has_grid(coding_);

  // The parts that share each group of tensors.
  std::vector<Ints> groups;
  for (const Int part : part_order(follow_box_)) {
    if (tensors_[part] != 0) groups.emplace_back();
    groups.back().push_back(part);
  }
  const auto width_of_group = [&](const Ints& group) {
    Int width = 0;
    for (const Int part : group) width += channels_[part];
    return width;
  };
  const auto is_first = [&](const Array& array, Int width) {
    require(array.rank() >= 2, kShapeMismatch);
    const Int size[] = {array.size(array.rank() - 1), array.size(array.rank() - 2)};
    const bool turns =
        !is_grid && size[channels_first_] != width && size[!channels_first_] == width;
    return channels_first_ != turns;
  };

  // Each level's rows, columns and anchors in a cell.
  std::vector<Ints> grids;
  Int total = 0, all_slots = 0;
  for (Int level = 0; level < levels_; ++level) {
    const Int stride = first_stride_ << level;
    if (is_grid) {
      grids.push_back({cells(geometry.model_height, stride), cells(geometry.model_width, stride),
                       level == levels_ - 1 && last_per_cell_ != 0 ? last_per_cell_ : per_cell_});
    } else {
      const Array& boxes = tensor(level);
      grids.push_back(
          {1, 1, boxes.size(boxes.rank() - (is_first(boxes, width_of_group(groups[0])) ? 1 : 2))});
    }
    total += element_count(grids.back());
    all_slots += grids.back()[2];
  }
  require(coding_ != "grid_sigmoids" || tensors_[kStoredAnchor] == 1 || all_slots == 9,
          kInvalidArgument);

  Int slots_before = 0;
  for (Int level = 0; level < levels_; ++level) {
    const Ints& grid = grids[to_size(level)];
    const Int before = count(), own = element_count(grid);
    Int first_tensor = 0;
    for (const Ints& group : groups) {
      const Int number = first_tensor + (tensors_[group[0]] == 1 ? 0 : level),
                width = width_of_group(group);
      first_tensor += tensors_[group[0]];
      const Array& array = tensor(number);
      require(is_score(array.type), kInvalidDtype);
      const float scale = require_scale(single(scales, number));
      require(scale == 1 || !is_float(array.type), kInvalidArgument);
      const Int zero_point = require_zero_point(zero_points.integer(number), array.type);

      const bool by_slot = is_grid && group[0] == kStoredAnchor,
                 is_shared = tensors_[group[0]] != levels_;
      const bool first = !by_slot && is_first(array, width);
      const Int length = by_slot ? all_slots : (is_shared ? total : own);
      const bool is_matrix = has_sizes(array, first ? Ints{width, length} : Ints{length, width});
      const bool is_map = is_grid && !is_shared && !by_slot &&
                          (first ? has_sizes(array, {grid[2] * width, grid[0], grid[1]})
                                 : has_sizes(array, {grid[0], grid[1], grid[2] * width}) ||
                                       (grid[2] > 1 && has_sizes(array, join(grid, {width}))));
      require(is_matrix || is_map, kShapeMismatch);

      anchors_.resize(to_size(before + own));
      for (Int i = 0; i < own; ++i) {
        const Int cell = i / grid[2], slot = i % grid[2];
        Anchor& anchor = anchors_[to_size(before + i)];
        anchor.rows = grid[0], anchor.columns = grid[1];
        anchor.row = cell / grid[1], anchor.column = cell % grid[1];
        anchor.slot_of_all = slots_before + slot, anchor.stride = first_stride_ << level;
        const Int row = by_slot ? anchor.slot_of_all : (is_shared ? before + i : i);
        const Int step = !first ? 1 : (is_matrix ? length : grid[0] * grid[1]);
        Int index = !first ? row * width : (is_matrix ? row : slot * width * step + cell);
        for (const Int part : group) {
          anchor.first[part] = {&array, index, scale, zero_point};
          anchor.step[part] = step;
          index += channels_[part] * step;
        }
      }
    }
    slots_before += grid[2];
  }
}

float DetectorOutputs::Element::value() const {
  return is_float(array->type) ? single(*array, index)
                               : real(array->integer(index) - zero_point) * scale;
}

DetectorOutputs::Element DetectorOutputs::element(Int anchor, Part part, Int channel) const {
  Element found = anchors_[to_size(anchor)].first[part];
  found.index += channel * anchors_[to_size(anchor)].step[part];
  return found;
}

float DetectorOutputs::score(Int anchor, Part part, Int channel) const {
  return logits_ ? detail::sigmoid(value(anchor, part, channel)) : value(anchor, part, channel);
}

std::array<float, 2> DetectorOutputs::point(Int anchor, float first, float second) const {
  const Anchor& at = anchors_[to_size(anchor)];
  const auto along = [&](Int axis, float offset) {
    const float cell = real(axis == 0 ? at.column : at.row), stride = real(at.stride);
    if (coding_ == "distances") return (offset + (cell + cell_center_)) * stride;
    if (coding_ == "dfl") return (2 * offset + (cell + (cell_center_ - 0.5F))) * stride;
    if (coding_ == "grid_offsets") return (offset + cell) * stride;
    if (coding_ == "grid_sigmoids") return (2 * offset + (cell - 0.5F)) * stride;
    if (coding_ == "pixel_offsets") {
      return offset + (cell + cell_center_) * (axis == 0
                                                   ? real(geometry.model_width) / real(at.columns)
                                                   : real(geometry.model_height) / real(at.rows));
    }
    if (!has_stored_anchors(coding_)) return offset;
    return offset / center_scale_ * value(anchor, kStoredAnchor, axis + 2) +
           value(anchor, kStoredAnchor, axis);
  };
  if (coding_ == "exponential_anchors") return {along(1, second), along(0, first)};
  return {along(0, first), along(1, second)};
}

float DetectorOutputs::distance(Int anchor, Int side) const {
  if (coding_ != "dfl") return value(anchor, kBox, side);
  float peak = -INFINITY;
  double stored_peak = -INFINITY;
  for (Int bin = 0; bin < bins_; ++bin) {
    const Element logit = element(anchor, kBox, side * bins_ + bin);
    if (logit.value() > peak) peak = logit.value();
    stored_peak = std::fmax(stored_peak, logit.array->real(logit.index));
  }
  Int total = 0, moment = 0;
  for (Int bin = 0; bin < bins_; ++bin) {
    const Element logit = element(anchor, kBox, side * bins_ + bin);
    Int weight = std::llrint(detail::decay(peak - logit.value()) * 0x1p22F);
    if (width_of(logit.array->type) == 1) {
      // For bytes it is a power, in 31 bits, of the ratio between neighbouring values.
      const auto ratio = static_cast<Int>(detail::decay(logit.scale) * 0x1p31F);
      Int power = Int{1} << 31;
      for (double stored = logit.array->real(logit.index); stored < stored_peak; ++stored)
        power = power * ratio >> 31;
      weight = (power + 256) >> 9;
    }
    total += weight;
    moment += weight * bin;
  }
  return real(moment) / real(total);
}

Corners DetectorOutputs::box(Int anchor) const {
  const Anchor& at = anchors_[to_size(anchor)];
  Corners fields = {}, corners = {};
  for (std::size_t i = 0; i < 4; ++i) {
    fields[i] = distance(anchor, static_cast<Int>(i));
    if (coding_ == "grid_sigmoids") fields[i] = detail::sigmoid(fields[i]);
    const float origin = real(i % 2 == 0 ? at.column : at.row) + cell_center_;
    corners[i] = (i < 2 ? origin - fields[i] : origin + fields[i]) * real(at.stride);
  }
  if (coding_ == "corners") return fields;
  if (coding_ == "distances" || coding_ == "dfl") return corners;

  const auto size = [&](Int axis) {
    constexpr float kCoco[] = {10, 13, 16,  30,  33, 23,  30,  61,  62,
                               45, 59, 119, 116, 90, 156, 198, 373, 326};
    const float field = fields[to_size(2 + axis)];
    if (coding_ == "grid_offsets") return detail::exponential(field) * real(at.stride);
    if (coding_ == "grid_sigmoids") {
      return 4 * field * field *
             (channels_[kStoredAnchor] != 0 ? value(anchor, kStoredAnchor, axis)
                                            : kCoco[2 * at.slot_of_all + axis]);
    }
    if (!has_stored_anchors(coding_)) return field;
    const float ratio = field / size_scale_;
    return (coding_ == "linear_anchors" ? ratio : detail::exponential(ratio)) *
           value(anchor, kStoredAnchor, 2 + axis);
  };
  const auto [x, y] = point(anchor, fields[0], fields[1]);
  const Int x_axis = coding_ == "exponential_anchors" ? 1 : 0;
  const float half_width = size(x_axis) / 2, half_height = size(1 - x_axis) / 2;
  return {x - half_width, y - half_height, x + half_width, y + half_height};
}

namespace {

// Returns the model's width and height, which are 0 without a geometry.
Ints add_geometry(Generator& g, bool is_needed) {
  if (!is_needed && g.random.one_in(3)) return {0, 0};
  const Ints sides = {g.random.pick<Int>({16, 1, 9, 32, 40}), g.random.pick<Int>({16, 1, 9, 24})};
  g.call.set("model_width", sides[0]);
  g.call.set("model_height", sides[1]);
  g.call.set("frame_width", g.random.pick<Int>({64, 7, 321}));
  g.call.set("frame_height", g.random.pick<Int>({48, 7, 240}));
  g.word("fit", {"letterbox", "corner", "stretch", "center_crop"});
  maybe_count(g, "quarter_turns", {0, 1, 2, 3});
  maybe_count(g, "crop_x", {0, 3});
  g.flags({"mirror"});
  return sides;
}

// Sets the attribute, and returns it.
Int choose(Generator& g, const char* name, std::initializer_list<Int> choices) {
  const Int value = g.random.pick(choices);
  g.call.set(name, value);
  return value;
}

// Each level's rows, columns and anchors in a cell.
std::vector<Ints> add_levels(Generator& g, bool is_grid, const Ints& sides, Int anchors) {
  std::vector<Ints> grids(to_size(choose(g, "grid_levels", {1, 2, 3, 3})));
  const Int stride = choose(g, "grid_first_stride", {8, 8, 5, 16});
  const Int per_cell = choose(g, "grid_anchors_per_cell", {1, 1, 2, 3});
  const Int last = choose(g, "grid_last_anchors_per_cell", {0, 0, 0, 1, 4});
  for (std::size_t level = 0; level < grids.size(); ++level) {
    grids[level] = is_grid
                       ? Ints{cells(sides[1], stride << level), cells(sides[0], stride << level),
                              level + 1 == grids.size() && last != 0 ? last : per_cell}
                       : Ints{1, 1, anchors >> 2 * level};
  }
  return grids;
}

// One of the shapes that a tensor with `width` channels may have for these anchors.
Ints any_shape(Generator& g, const Ints& grid, Int width, bool may_be_map, bool is_first) {
  const Int length = element_count(grid);
  Ints shape = is_first ? Ints{width, length} : Ints{length, width};
  if (may_be_map && !g.random.one_in(3)) {
    shape = is_first ? Ints{grid[2] * width, grid[0], grid[1]}
                     : Ints{grid[0], grid[1], grid[2] * width};
    if (!is_first && grid[2] > 1 && g.random.one_in(2)) shape = join(grid, {width});
  }
  return g.random.one_in(4) ? join({1}, shape) : shape;
}

// Appends the inputs, and sets the threshold near one of the values of `tensors[scores]`.
void add_tensors(Generator& g, const std::vector<Array>& tensors, std::size_t scores) {
  const auto count = static_cast<Int>(tensors.size());
  Array scales(Type::f32, {count}), zero_points(Type::i32, {count});
  for (Int i = 0; i < count; ++i) {
    const Type type = tensors[to_size(i)].type;
    set_single(
        scales, i,
        is_float(type) ? 1 : g.random.pick({0.1F, 0.1F, 1.0F / 256, 0.013F, 0.5F, 1e-4F, 1e36F}));
    if (is_float(type) || g.random.one_in(3)) continue;
    zero_points.set_integer(i, to_integer(type, g.random.pick<Bits>({3, sign_bit(type), 77})));
  }
  g.input(scales);
  g.input(zero_points);
  for (const Array& tensor : tensors) g.input(tensor);

  const bool logits = choose(g, "logits", {0, 1}) == 1;
  const Array& array = tensors[scores];
  if (array.count() == 0 || g.random.one_in(3)) {
    return maybe_real(g, "score_threshold", {0, -0.0, 0.5, 0.9, 1, -1, -INFINITY, INFINITY});
  }
  const auto number = static_cast<Int>(scores);
  const double value = DetectorOutputs::Element{&array, g.random.below(array.count()),
                                                single(scales, number), zero_points.integer(number)}
                           .value();
  if (!std::isnan(value))
    g.call.set_real("score_threshold", logits ? 1 / (1 + std::exp(-value)) : value);
}

}  // namespace

RandomDetector add_detector(Generator& g, bool has_masks) {
  const std::string coding = g.random.one_in(5) ? "dfl" : g.random.pick(kCodings);
  g.call.set("box_coding", coding);
  const bool is_grid = has_grid(coding),
             is_normalized = choose(g, "box_normalized", {0, 0, 1}) == 1;
  const Ints sizes = g.shape(2, 2);
  const Ints sides = add_geometry(g, is_grid || (has_masks && !is_normalized));
  const std::vector<Ints> grids = add_levels(g, is_grid, sides, std::min<Int>(sizes[1], 400));
  const auto levels = static_cast<Int>(grids.size());
  Int anchors = 0, slots = 0;
  for (const Ints& grid : grids) anchors += element_count(grid), slots += grid[2];

  const std::string objectness = g.random.pick({"absent", "absent", "product", "geometric_mean"});
  g.call.set("objectness", objectness);
  const Int classes = choose(
      g, "num_classes", {1, std::clamp<Int>(sizes[0], 1, 40), std::clamp<Int>(sizes[0], 2, 40)});
  const Int channels[] = {
      coding == "dfl" ? 4 * choose(g, "box_bins", {16, 16, 8, 1, 5, 32}) : 4,
      objectness != "absent",
      choose(g, "class_column", {0, 0, 0, 0, 1}) == 1 ? 2 : classes,
      choose(g, "keypoints_count", {0, 0, 1, 3}) * (2 + choose(g, "keypoints_scored", {0, 1})),
      has_masks ? choose(g, "num_coefficients", {8, 1, 3, 16, 32})
                : choose(g, "num_coefficients", {0, 0, 2}),
      has_stored_anchors(coding)
          ? 4
          : (coding == "grid_sigmoids" && (slots != 9 || g.random.one_in(3)) ? 2 : 0)};
  Int counts[] = {is_grid && g.random.one_in(3) ? 1 : levels, 0, 0, 0, 0, 0};
  for (int part = 1; part < Part::kParts; ++part) {
    if (channels[part] == 0) continue;
    counts[part] = part == Part::kStoredAnchor && is_grid
                       ? choose(g, kCountNames[part], {1})
                       : choose(g, kCountNames[part], {0, 1, levels});
  }

  const bool is_first = choose(g, "channels_first", {0, 1}) == 1;
  const Ints order = part_order(choose(g, "keypoints_follow_box", {0, 1}) == 1);
  const Type usual = suitable_type(g, is_score);
  std::vector<Array> tensors;
  std::size_t scores = 0;
  for (auto part = order.begin(); part != order.end();) {
    const Int count = counts[*part];
    const bool by_slot = is_grid && *part == Part::kStoredAnchor;
    Int width = 0;
    do {
      if (*part == Part::kScores) scores = tensors.size();
      width += channels[*part];
    } while (++part != order.end() && counts[*part] == 0);
    for (Int i = 0; i < count; ++i) {
      const bool is_own = count == levels && !by_slot;
      const Ints grid = is_own ? grids[to_size(i)] : Ints{1, 1, by_slot ? slots : anchors};
      const bool turns = !is_grid && g.random.one_in(4);
      const Type type = g.random.one_in(4) ? suitable_type(g, is_score) : usual;
      tensors.push_back(g.data(
          type, any_shape(g, grid, width, is_grid && is_own, !by_slot && is_first != turns)));
    }
  }
  add_tensors(g, tensors, scores);
  maybe_real(g, "box_center_scale", {10, 128});
  maybe_real(g, "box_size_scale", {5, 128});
  maybe_real(g, "grid_cell_center", {0, 1});
  maybe_real(g, "iou_threshold", {0, 0.1, 0.7, 1, -1});
  g.word("suppression", {"hard", "weighted", "off"});
  g.flags({"multi_label", "clip"});
  return {anchors, classes, channels[Part::kCoefficients]};
}

}  // namespace pluck::test
