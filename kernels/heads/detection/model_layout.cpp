// SPDX-License-Identifier: Apache-2.0
// All of this runs a few times a call, whatever the model's size, so it is compiled for flash.
#include "kernels/heads/detection/model_layout.h"

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/running_address.h"
#include "kernels/heads/detection/box_decoder.h"
#include "kernels/spatial/camera/placement.h"

namespace pluck::detail {
namespace {

// Without `follow_box`, and with it.
constexpr std::uint8_t kPartOrder[2][kParts] = {{0, 1, 2, 3, 4, 5}, {0, 3, 1, 2, 4, 5}};

// A failure names the tensors of a part as the field that counts them does.
constexpr Name kTensorNames[kParts] = {"tensors",          "objectness_tensors",  "score_tensors",
                                       "keypoint_tensors", "coefficient_tensors", "anchor_tensors"};

// A level for each tensor of boxes: SSD has six.
constexpr std::int32_t kMostLevels = 8;

PLUCK_COLD bool check_size(Call& call, const TensorView& view, int axis, std::ptrdiff_t expected,
                           Name name) {
  return call.same_size(view.shape()[axis], expected, name, axis);
}

PLUCK_COLD bool check_batch_axes(Call& call, const TensorView& view, int count, Name name) {
  for (int axis = 0; axis < count; ++axis) {
    if (!check_size(call, view, axis, 1, name)) return false;
  }
  return true;
}

PLUCK_COLD bool fail_too_many(Call& call) { return call.fail(Error::shape_mismatch, "tensors"); }

std::int32_t cells_along(int size, std::int32_t stride) { return (size + stride - 1) / stride; }

}  // namespace

struct ModelLayout::Source {
  std::size_t index;
  const TensorView& view;
  Name name;
  // Of all its parts together.
  std::int32_t channels;
  Part first_part;
  // Whether it holds all levels, and whether this one is the last.
  bool is_shared;
  bool is_last;
};

float Anchor::value(Part part, std::ptrdiff_t channel) const {
  const Field& field = level[part];
  return field.value(first(part) + channel * field.axis[1].step);
}

float Anchor::score(Part part, std::ptrdiff_t channel) const {
  const Field& field = level[part];
  return field.score(first(part) + channel * field.axis[1].step);
}

ModelLayout::ModelLayout(const ModelOutputs& list,  // NOLINT(*-member-init)
                         const DetectorModel& given_model, const ImageGeometry& given_geometry)
    : model(given_model),
      geometry(given_geometry),
      decoder(model.box.coding.decoder != nullptr ? *model.box.coding.decoder : kCenterSizeDecoder),
      list_(list) {}

PLUCK_COLD bool ModelLayout::plan(Call& call, bool is_query) {
  is_query_ = is_query;
  return check_list(call) && check_optional_geometry(call, geometry) && check_model(call) &&
         count_tensors(call) && read_levels(call);
}

// The call takes the first tensor as an input, and so rejects it if the context holds a failure.
PLUCK_COLD bool ModelLayout::check_list(Call& call) const {
  const auto size = static_cast<std::ptrdiff_t>(list_.size());
  if (!check_range(call, size, 1, kParts * kMostLevels, "tensors")) return false;
  for (std::size_t i = 0; i < list_.size(); ++i) {
    if (list_.view(i) == nullptr)
      return call.fail({Error::invalid_tensor, Cause::unassigned}, "tensors");
  }
  const auto check_numbers = [&](const TensorView& view, Dtype dtype, Name name) {
    return call.input(view, exactly(dtype), name) && call.same_rank(view.rank(), 1, name) &&
           check_size(call, view, 0, size, name);
  };
  if (list_.scales() == nullptr) return call.input(*list_.view(0), kScores, "tensors");
  return check_numbers(*list_.scales(), Dtype::f32, "scales") &&
         check_numbers(*list_.zero_points(), Dtype::i32, "zero_points");
}

PLUCK_COLD bool ModelLayout::check_model(Call& call) {
  const AnchorGrid& grid = model.grid;
  if (!check_range(call, model.box.bins, 1, kMostBins, "box_bins") ||
      !check_scale(call, model.box.center_scale, "box_center_scale") ||
      !check_scale(call, model.box.size_scale, "box_size_scale") ||
      !check_range(call, grid.levels, 1, kMostLevels, "grid_levels") ||
      !check_range(call, grid.first_stride, 1, UINT16_MAX, "grid_first_stride") ||
      !check_range(call, grid.anchors_per_cell, 1, 64, "grid_anchors_per_cell") ||
      !check_range(call, grid.last_anchors_per_cell, 0, 64, "grid_last_anchors_per_cell") ||
      !check_fraction(call, grid.cell_center, "grid_cell_center") ||
      !check_range(call, model.num_classes, 1, 1 << 24, "num_classes") ||
      !check_range(call, static_cast<int>(model.objectness), 0,
                   static_cast<int>(Objectness::geometric_mean), "objectness") ||
      !check_range(call, model.keypoints.count, 0, UINT16_MAX, "keypoints_count") ||
      !check_range(call, model.num_coefficients, 0, 4096, "num_coefficients") ||
      !check_not_nan(call, model.score_threshold, "score_threshold") ||
      !check_not_nan(call, model.iou_threshold, "iou_threshold") ||
      !check_range(call, static_cast<int>(model.suppression), 0, static_cast<int>(Suppression::off),
                   "suppression") ||
      (decoder.has_grid &&
       !check_range(call, geometry.model_width, 1, UINT16_MAX, "model_width"))) {
    return false;
  }
  std::int32_t* next = channels_;
  *next++ = decoder.has_bins ? 4 * model.box.bins : 4;
  *next++ = model.objectness != Objectness::absent ? 1 : 0;
  *next++ = model.class_column ? 2 : model.num_classes;
  *next++ = model.keypoints.count * (model.keypoints.scored ? 3 : 2);
  *next++ = model.num_coefficients;
  *next = decoder.has_grid && model.anchor_tensors == 0 ? 0 : decoder.anchor_channels;
  return true;
}

PLUCK_COLD bool ModelLayout::count_tensors(Call& call) {
  int counts[kParts] = {
      static_cast<int>(list_.size()), model.objectness_tensors,  model.score_tensors,
      model.keypoint_tensors,         model.coefficient_tensors, model.anchor_tensors};
  for (int part = 1; part < kParts; ++part) {
    const int most =
        channels_[part] == 0 ? 0 : (part == kParts - 1 && decoder.has_grid ? 1 : kMostLevels);
    if (!check_range(call, counts[part], 0, most, kTensorNames[part])) return false;
    counts[0] -= counts[part];
  }
  // The failure has the length of the list, and the nearest that would do.
  const int others = static_cast<int>(list_.size()) - counts[0];
  level_count_ =
      decoder.has_grid ? model.grid.levels : greater(lesser<int>(counts[0], kMostLevels), 1);
  if (counts[0] != 1 && counts[0] != level_count_) {
    return call.fail(Error::invalid_argument, "tensors", counts[0] + others,
                     (counts[0] < 1 ? 1 : level_count_) + others);
  }
  for (int part = 0; part < kParts; ++part) {
    if (counts[part] > 1 &&
        !check_range(call, counts[part], level_count_, level_count_, kTensorNames[part])) {
      return false;
    }
    tensors_[part] = static_cast<std::uint8_t>(counts[part]);
  }
  return true;
}

// Checks the tensors, and fills the table if there is one.
PLUCK_COLD bool ModelLayout::read_levels(Call& call) {
  Level::Grid grid = {1, 1, 0, 0, 0, 0};
  for (std::int32_t level = 0; level < level_count_; ++level) {
    if (decoder.has_grid) {
      const int last = level == level_count_ - 1 ? model.grid.last_anchors_per_cell : 0;
      grid.slots = last != 0 ? last : model.grid.anchors_per_cell;
      grid.stride = model.grid.first_stride << level;
      grid.rows = cells_along(geometry.model_height, grid.stride);
      grid.columns = cells_along(geometry.model_width, grid.stride);
      if (grid.rows > (INT32_MAX - grid.first_anchor) / (grid.columns * grid.slots))
        return fail_too_many(call);
    }
    if (!read_level(call, level, grid)) return false;
    if (levels_ != nullptr) levels_[level].grid = grid;
    grid.first_anchor += grid.rows * grid.columns * grid.slots;
    grid.first_slot += grid.slots;
  }
  anchors_ = grid.first_anchor;
  if (decoder.anchor_channels != 0 && channels(Part::stored_anchor) == 0 &&
      grid.first_slot != kCocoAnchors) {
    return call.fail(Error::invalid_argument, "anchor_tensors", 0, 1);
  }
  return anchors_ <= INT32_MAX / channels(Part::scores) || fail_too_many(call);
}

PLUCK_COLD bool ModelLayout::read_level(Call& call, std::int32_t level, Level::Grid& grid) const {
  const std::uint8_t* const order = kPartOrder[model.keypoints.follow_box ? 1 : 0];
  std::size_t first_tensor = 0;
  for (const std::uint8_t* part = order; part != order + kParts;) {
    std::int32_t channels = 0;
    const std::uint8_t* end = part;
    do {
      channels += channels_[*end];
    } while (++end != order + kParts && tensors_[*end] == 0);
    const std::uint8_t count = tensors_[*part];
    const std::size_t index = first_tensor + static_cast<std::size_t>(count == 1 ? 0 : level);
    first_tensor += count;
    Field field;
    const Source source = {index,
                           *list_.view(index),
                           kTensorNames[*part],
                           channels,
                           static_cast<Part>(*part),
                           count != level_count_,
                           level == level_count_ - 1};
    if (!read_source(call, source, grid, field)) return false;
    for (; levels_ != nullptr && part != end; ++part) {
      if (channels_[*part] == 0) continue;
      field.axis[1].size = channels_[*part];
      levels_[level].fields[*part] = field;
      field.first = advanced(field.first, channels_[*part] * field.axis[1].step);
    }
    part = end;
  }
  return true;
}

PLUCK_COLD bool ModelLayout::read_source(Call& call, const Source& source, Level::Grid& grid,
                                         Field& field) const {
  if (!read_element_type(call, source, field)) return false;
  const TensorView& view = source.view;
  const int rank = view.rank();
  if (rank < 2) return call.fail_rank(source.name, rank, 2);
  if (!decoder.has_grid || source.is_shared || source.first_part == Part::stored_anchor ||
      rank == 2) {
    return read_matrix(call, source, grid, field);
  }
  // Behind a batch axis, a matrix has the rank of a grid.
  const int rows_axis = rank - (model.channels_first ? 2 : 3);
  const bool is_grid =
      view.count() != view.shape()[rank - 2] * view.shape()[rank - 1] ||
      (view.shape()[rows_axis] == grid.rows && view.shape()[rows_axis + 1] == grid.columns);
  return is_grid ? read_grid(call, source, grid, field) : read_matrix(call, source, grid, field);
}

// The call gets only a tensor that it will reject.
PLUCK_COLD bool ModelLayout::read_element_type(Call& call, const Source& source,
                                               Field& field) const {
  const TensorView& view = source.view;
  const bool suits = is_query_ ? view.ok() && width_of(view) != 0 &&
                                     is_among(view.dtype(), suitable_dtypes(kScores))
                               : (Access::usable(view) & static_cast<DtypeSet>(kScores)) != 0;
  if (!suits) return call.input(view, kScores, "tensors");
  field.first = bytes_of(view);
  field.dtype = view.dtype();
  field.logits = model.logits;
  const auto i = static_cast<std::ptrdiff_t>(source.index);
  if (list_.scales() == nullptr) {
    field.quantization = list_.quantization(source.index);
  } else if (!is_query_) {
    const TensorView &scales = *list_.scales(), &zero_points = *list_.zero_points();
    field.quantization = {load<float>(bytes_of(scales) + i * step_of(scales, 0)),
                          load<std::int32_t>(bytes_of(zero_points) + i * step_of(zero_points, 0))};
  }
  return check_quantization(call, field.quantization, field.dtype, "scales", "zero_points");
}

PLUCK_COLD bool ModelLayout::read_matrix(Call& call, const Source& source, Level::Grid& grid,
                                         Field& field) const {
  const TensorView& view = source.view;
  const int rank = view.rank();
  // The sizes of a grid's anchors have a row for each slot, which all cells share.
  const bool is_by_slot = decoder.has_grid && source.first_part == Part::stored_anchor;
  const auto other = [&](int axis) { return 2 * rank - 3 - axis; };
  int across = rank - (model.channels_first && !is_by_slot ? 2 : 1);
  if (!decoder.has_grid && view.shape()[across] != source.channels &&
      view.shape()[other(across)] == source.channels) {
    across = other(across);
  }
  const int along = other(across);
  if (!check_batch_axes(call, view, rank - 2, source.name) ||
      !check_size(call, view, across, source.channels, source.name)) {
    return false;
  }
  if (!decoder.has_grid && source.first_part == Part::box) {
    if (view.shape()[along] > INT32_MAX - grid.first_anchor) return fail_too_many(call);
    grid.slots = static_cast<std::int32_t>(view.shape()[along]);
  }
  const std::ptrdiff_t before =
      !source.is_shared ? 0 : (is_by_slot ? grid.first_slot : grid.first_anchor);
  const std::ptrdiff_t own = is_by_slot ? grid.slots : grid.rows * grid.columns * grid.slots;
  if (levels_ == nullptr) {
    return (source.is_shared && !source.is_last) ||
           check_size(call, view, along, before + own, source.name);
  }
  const std::ptrdiff_t step = step_of(view, along);
  field.first = advanced(field.first, before * step);
  field.axis[0].step = step;
  field.axis[1].step = step_of(view, across);
  field.column_step = is_by_slot ? 0 : grid.slots * step;
  field.row_step = grid.columns * field.column_step;
  return true;
}

PLUCK_COLD bool ModelLayout::read_grid(Call& call, const Source& source, const Level::Grid& grid,
                                       Field& field) const {
  const TensorView& view = source.view;
  const int last = view.rank() - 1;
  const bool has_slot_axis =
      !model.channels_first && grid.slots > 1 && last >= 3 && view.shape()[last] == source.channels;
  const int leading = last - (has_slot_axis ? 3 : 2);
  const int rows = leading + (model.channels_first ? 1 : 0);
  const int across = model.channels_first ? leading : last;
  if (!check_batch_axes(call, view, leading, source.name) ||
      !check_size(call, view, rows, grid.rows, source.name) ||
      !check_size(call, view, rows + 1, grid.columns, source.name) ||
      !(has_slot_axis
            ? check_size(call, view, last - 1, grid.slots, source.name)
            : check_size(call, view, across, grid.slots * source.channels, source.name))) {
    return false;
  }
  field.row_step = step_of(view, rows);
  field.column_step = step_of(view, rows + 1);
  field.axis[1].step = step_of(view, across);
  field.axis[0].step = has_slot_axis    ? step_of(view, last - 1)
                       : grid.slots > 1 ? source.channels * field.axis[1].step
                                        : field.column_step;
  return true;
}

PLUCK_COLD void ModelLayout::add_scratch(ScratchLayout& scratch) const {
  scratch.add(level_count_, kLevelBytes + (decoder.has_bins ? sizeof(BinWeights) : 0));
}

PLUCK_COLD void ModelLayout::locate(Call& call, ScratchArena& granted) {
  // Only the fields that are read get set.
  levels_ = take<Level>(granted, level_count_);
  for (std::int32_t level = 0; decoder.has_bins && level < level_count_; ++level) {
    levels_[level].bin_weights = take<BinWeights>(granted, 1);
    levels_[level].bin_weights->clear();
  }
  read_levels(call);
}

bool ModelLayout::check_apart(Call& call, const Footprint& claimed, Name name) const {
  for (std::size_t i = 0; i < list_.size(); ++i) {
    if (collide(claimed, footprint_of(*list_.view(i)))) return call.fail(Error::overlap, name);
  }
  return true;
}

PLUCK_COLD bool ModelLayout::check_apart(Call& call, const Tensor& out, const Shape& shape,
                                         Name name) const {
  return check_apart(call, result_footprint(out, shape.count()), name);
}

PLUCK_COLD bool ModelLayout::check_apart(Call& call, const ScratchArena& granted) const {
  const std::uintptr_t begin = address_of(Access::buffer(granted));
  return check_apart(call, {nullptr, begin, begin + granted.available()}, "scratch");
}

Anchor ModelLayout::anchor(std::ptrdiff_t number) const {
  const Level* level = levels_ + level_count_ - 1;
  while (level->grid.first_anchor > number) --level;
  const Level::Grid& grid = level->grid;
  const auto own = static_cast<std::int32_t>(number) - grid.first_anchor;
  const std::int32_t cell = own / grid.slots;
  return {*this, *level, cell / grid.columns, cell % grid.columns, own % grid.slots};
}

}  // namespace pluck::detail
